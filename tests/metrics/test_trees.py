import pytest
from hypothesis import given
from hypothesis import strategies as st

from paramatch.errors import MissingResourceError
from paramatch.metrics import THESIS_METRICS, get_metric
from paramatch.metrics.names import ALIASES
from paramatch.metrics.parses import ROOT, Node, parser_for
from paramatch.metrics.prufer import prufer_sequence
from paramatch.metrics.sps import shared_subtrees, tree_of
from tests.metrics.needs import english_parser


def parse(text):
    """Nodes are written lemma/POS/relation/head."""
    fields = (node.split("/") for node in text.split())
    return tuple(Node(lemma, lemma, pos, link, int(head)) for lemma, pos, link, head in fields)


def sps(a, b):
    return shared_subtrees(tree_of(a, 0.5), tree_of(b, 0.5), lexical=0.5, single=0.5)


@st.composite
def parses(draw):
    label = st.sampled_from(["NOUN", "DET", "VERB"])
    return tuple(
        Node("", draw(label), draw(label), draw(label), draw(st.integers(ROOT, at - 1)))
        for at in range(draw(st.integers(0, 8)))
    )


CAT = parse("the/DET/det/1 cat/NOUN/subj/2 eat/VERB/root/-1 fish/NOUN/obj/2")


def test_a_prufer_sequence_is_each_node_with_its_parent_in_post_order():
    assert prufer_sequence(CAT) == [
        ("the", "DET", "det", "NOUN"),
        ("cat", "NOUN", "subj", "VERB"),
        ("fish", "NOUN", "obj", "VERB"),
        ("eat", "VERB", "root", ""),
    ]


@pytest.mark.parametrize(
    ("other", "shared", "larger"),
    [
        ("the/DET/det/1 dog/NOUN/subj/2 eat/VERB/root/-1 fish/NOUN/obj/2", 3, 3.5),
        ("the/DET/det/1 cat/NOUN/root/-1", 0.5 + 0.75, 3.5),
        ("oh/INTJ/root/-1 fish/NOUN/obj/0", 0.5, 3.5),
        ("oh/INTJ/root/-1", 0, 3.5),
    ],
)
def test_worked_subtrees(other, shared, larger):
    assert sps(CAT, parse(other)) == pytest.approx(shared / larger)


@given(parses(), parses())
def test_subtrees_score_1_for_the_same_tree_and_never_more(a, b):
    assert 0 <= sps(a, b) <= 1
    assert sps(a, tuple(node._replace(word="spelled otherwise") for node in a)) == pytest.approx(1)


@english_parser
@pytest.mark.parametrize("name", sorted({*THESIS_METRICS, *ALIASES}))
def test_every_row_of_the_appendix_runs(name):
    query = "The Commission shall adopt the rules laid down in this Annex."
    same, near, far = get_metric(name).scores(
        query, [query, query.replace("this Annex", "that Article too"), "Why me?"]
    )
    assert same == pytest.approx(1)
    assert same > near > far or (name.startswith("pm_pos") and near > far)


@english_parser
def test_lemmas_tags_and_prufer_weights_each_forgive_more():
    query = "The cats chased a mouse."
    assert get_metric("lev:item=lemma").score(query, "The <b0>cat</b0>  chases a mouse.") == 1
    other = "The dogs found a bone."
    assert get_metric("lev:item=pos").score(query, other) == 1
    assert get_metric("lev:item=prufer").score(query, other) == pytest.approx(0.5)
    assert get_metric("lev:item=prufer,weighting=prufer").score(query, other) == pytest.approx(0.75)


@english_parser
def test_parses_are_cached_up_to_a_limit(monkeypatch):
    parser = parser_for("en-GB")
    first = parser.parse("A first one.")
    assert parser.parse("A first one.") is first
    monkeypatch.setattr("paramatch.metrics.parses.CACHED_PARSES", 1)
    assert [len(p) for p in parser.parse_all(["Two words", "", "Now three words"])] == [2, 0, 3]
    assert parser.parse("A first one.") is not first


@english_parser
def test_a_missing_model_gives_its_command():
    with pytest.raises(MissingResourceError, match="-m spacy download lt_core_news_sm"):
        get_metric("sps", "lt")
