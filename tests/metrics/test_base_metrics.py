import math
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paramatch.errors import InvalidValueError, LimitError, MissingResourceError
from paramatch.matches import MatchOptions
from paramatch.memory import Memory, match
from paramatch.metrics import BASE_METRICS, get_metric
from paramatch.metrics.extras import require
from paramatch.units import Unit

WORDS = ["the", "cat", "cats", "sat", "on", "a", "mat", ",", "É", "猫", "7", "<x1/>"]
segments = st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join)
NAMES = [*(name for name in BASE_METRICS if name != "meteor"), "meteor:stages=exact+stem", "aqc"]


@pytest.mark.parametrize("name", [*NAMES, "ngp_t", "ngp:z=1", "lev:size=3"])
@given(segments, segments)
def test_scores_run_from_0_to_1_and_equal_segments_get_1(name, a, b):
    metric = get_metric(name)
    assert 0 <= metric.score(a, b) <= 1
    assert metric.score(a, a) == 1


@pytest.mark.parametrize("name", NAMES)
def test_nothing_is_unlike_something(name):
    every_word_edited = 1 - math.log(2) / 3 if name == "ter" else 0
    assert get_metric(name).score("", "a cat") == pytest.approx(every_word_edited)
    assert get_metric(name).score("a cat", "") == 0


@pytest.mark.parametrize(
    ("name", "query", "stored", "expected"),
    [
        ("lev", "a b c d", "a x c d e", 3 / 5),
        ("lev", "Article 5 <x1/>", "ARTICLE 12", 1),
        ("lev:size=2", "a b c", "a x c", 2 / 4),
        ("lev:size=2,sizes=up-to", "a b c", "a x c", (2 / 3 + 2 / 4) / 2),
        ("pm", "a b b c", "x c y a z", 2 / 3),
        ("aqc", "a b b c", "b c x", 2 / 4),
        ("ngp", "a b c d", "a b c x y", (3 / 4.7 + 2 / 3.7 + 1 / 2.7 + 0) / 4),
        ("ngp:n=1,z=0", "a b", "a b c d", 2 / 4),
        ("ngp:n=1,z=1", "a b", "a b c d", 1),
        ("ter", "c d a b", "a b c d", 1 - math.log(1 + 1 / 4) / 3),
        ("ter", "a b c d", "a b", 1 - math.log(1 + 2 / 2) / 3),
    ],
)
def test_worked_examples(name, query, stored, expected):
    assert get_metric(name).score(query, stored) == pytest.approx(expected)


def test_lev_is_plain_similarity_and_a_metric_orders_matches_apart_from_score():
    query = "the council shall adopt 3 new rules"
    near, reordered = "the council may adopt 12 old rules", "3 new rules the council shall adopt"
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.add([Unit(near, "un"), Unit(reordered, "deux")])
        by_lev = match([memory], query, MatchOptions(min_similarity=0.1, metric="lev"))
        by_ter = match([memory], query, MatchOptions(min_similarity=0.1, metric="ter"))
    assert [m.metric for m in by_lev] == pytest.approx([m.plain_similarity for m in by_lev])
    assert [m.source for m in by_ter] == [reordered, near]
    assert [m.score for m in by_ter] == [m.score for m in reversed(by_lev)]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("bleu", "'bleu' is none of lev, pm"),
        ("os:system=1", "is none of"),
        ("lev:n=2", "lev has no parameter 'n'; it has item, size"),
        ("ngp:n=2.5", "n of ngp must be a whole number from 1 to 8, not '2.5'"),
        ("ngp:z=nan", "z of ngp must be a number from 0 to 1"),
        ("pm:item=letter", "one of word, lemma, pos, prufer"),
        ("meteor:stages=exact+magic", "some of exact"),
    ],
)
def test_a_bad_name_says_what_is_allowed(name, message):
    with pytest.raises(InvalidValueError, match=message):
        get_metric(name)


def test_all_the_names_of_a_metric_give_one_object():
    assert get_metric("NGP_T") is get_metric("ngp: z=0, sizes=up-to, size=2, n=4")
    assert get_metric("ngp_t").name == "ngp:size=2,sizes=up-to,z=0.0"


@pytest.mark.parametrize("name", ["ter", "meteor:stages=exact", "beer"])
def test_quadratic_metrics_refuse_long_segments(name):
    with pytest.raises(LimitError, match="up to 1,000 tokens, and one has 1,001"):
        get_metric(name).score("a " * 1001, "a")


def test_a_missing_library_gives_its_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(MissingResourceError, match=r"pip install .*spacy"):
        require("spacy", "parse")
    with pytest.raises(MissingResourceError, match=r"pip install .*spacy"):
        get_metric("sps", "de")


def test_the_base_metrics_import_no_extra():
    code = (
        "import sys, paramatch.metrics as m\n"
        "for name in m.BASE_METRICS: m.get_metric(name, 'fr').score('a b', 'a c')\n"
        "print({'spacy', 'sklearn', 'gensim', 'onnxruntime', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
