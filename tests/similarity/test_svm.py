from statistics import correlation

import pytest

from paramatch.errors import FileError
from paramatch.metrics import Setup, get_metric
from paramatch.metrics.pairs import read_pairs
from paramatch.similarity.svm import train_svm
from paramatch.similarity.svm_features import FEATURES, SvmFeatures
from paramatch.similarity.verbs import read_verb_classes
from tests.metrics.needs import english_parser, training

SETUP = Setup(mask_numbers=False)


def features(a, b, tables=()):
    classes = {"follow": ["rule"], "obey": ["rule"], "pour": ["liquid"]}
    extractor = SvmFeatures(SETUP, tables, classes)
    values = extractor.compare(extractor.analyse(a), extractor.analyse(b))
    return dict(zip(FEATURES, values, strict=True))


@english_parser
def test_the_papers_example(tmp_path):
    pair = "the kids are playing outdoors", "the students are playing outdoors"
    found = features(*pair)
    assert found["surface"] == found["lemma"] == 4 / 6
    assert found["dependencies"] == 3 / 7
    assert found["relations"] == found["pos"] == found["negation"] == found["verb_pattern"] == 1
    assert found["bleu_pos"] == pytest.approx(1)
    assert found["bleu_surface"] == pytest.approx((4 / 5 * 2 / 4 * 1 / 3 * 1 / 4) ** 0.25)
    assert found["paraphrases"] == 7 / 23
    (tmp_path / "table.tsv").write_text("kids\tstudents\n", encoding="utf-8")
    assert features(*pair, [str(tmp_path / "table.tsv")])["paraphrases"] == 9 / 23


@english_parser
@pytest.mark.parametrize(
    ("a", "b", "feature", "expected"),
    [
        ("They follow the rule", "They obey the rule", "verb_pattern", 1),
        ("They follow the rule", "They eat the cake", "verb_pattern", 0),
        ("They sing a song", "They eat the cake", "verb_pattern", 0.5),
        ("They don't sing", "They sing", "negation", 0),
        ("They don't sing", "They never dance", "negation", 1),
        ("She left France for Spain", "She left France", "entities", 1 / 2),
        ("A dog met a dog and a cat", "A cat slept", "coreference", 1 / 2),
        ("", "", "surface", 1),
    ],
)
def test_features(a, b, feature, expected):
    assert features(a, b)[feature] == expected


@english_parser
@training
def test_a_tenth_of_sick_teaches_most_of_it(shared_data, tmp_path):
    folder = shared_data / "language"
    pairs = list(read_pairs(folder / "sick/SICK_trial.txt", scored=True))
    tests = list(read_pairs(folder / "sick/SICK_test_annotated.txt", scored=True))[::20]
    verbs = read_verb_classes(folder / "verbnet-3.4-members.tsv.gz")
    train_svm(pairs, SETUP, ["builtin"], verbs).save(tmp_path / "svm.npz")
    svm = get_metric(str(tmp_path / "svm.npz"))
    predicted = [svm.score(pair.query, pair.stored) for pair in tests]
    assert correlation(predicted, [pair.score for pair in tests]) > 0.6
    errors = [abs(1 + 4 * x - pair.score) for x, pair in zip(predicted, tests, strict=True)]
    assert sum(errors) / len(errors) < 0.7


def test_verbnets_own_files_and_a_table_give_the_same_classes(tmp_path):
    (tmp_path / "pour-9.5.xml").write_text(
        '<!DOCTYPE VNCLASS SYSTEM "vn_class-3.dtd"><VNCLASS><MEMBER name="pour"/>'
        '<SUBCLASSES><VNSUBCLASS><MEMBER name="Drip"/></VNSUBCLASS></SUBCLASSES></VNCLASS>'
    )
    table = tmp_path / "verbs.tsv"
    table.write_text("verb\tclass\npour\tpour-9.5\n\ndrip\tpour-9.5\n")
    expected = {"pour": ["pour-9.5"], "drip": ["pour-9.5"]}
    assert read_verb_classes(tmp_path) == read_verb_classes(table) == expected
    table.write_text("pour\n")
    with pytest.raises(FileError, match="line 1: needs a verb, a tab"):
        read_verb_classes(table)
