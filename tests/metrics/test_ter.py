import gzip

from hypothesis import given, settings
from hypothesis import strategies as st
from sacrebleu.metrics.lib_ter import translation_edit_rate

from paramatch.metrics import get_metric
from paramatch.metrics.ter import ter_edits

words = st.lists(st.sampled_from("abcdef"), max_size=14)


@settings(max_examples=300)
@given(words, words)
def test_edits_are_sacrebleus(hypothesis, reference):
    assert ter_edits(hypothesis, reference) == translation_edit_rate(hypothesis, reference)[0]


def test_edits_are_sacrebleus_on_real_text(shared_data):
    with gzip.open(shared_data / "corpora/dgt-sample.en-fr.tsv.gz", "rt", encoding="utf-8") as rows:
        targets = sorted({row.split("\t")[1] for row in rows})
    segments = [text.split() for text in targets if 10 < len(text.split()) < 25]
    for a, b in zip(segments[:200:2], segments[1:200:2], strict=True):
        assert ter_edits(a, b) == translation_edit_rate(a, b)[0]


def test_the_example_of_snover_et_al():
    rate = get_metric("ter").rate(
        "this week the saudis denied information published in the new york times",
        "saudi arabia denied this week information published in the american new york times",
    )
    assert rate == 4 / 13
