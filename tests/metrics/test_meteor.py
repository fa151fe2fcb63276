import csv
import os

import pytest

from paramatch.errors import FileError, MissingResourceError
from paramatch.metrics import Setup, get_metric
from paramatch.metrics.resources.function_words import frequent_words, read_function_words
from paramatch.metrics.resources.places import wordnet_folder

NO_LIST = frozenset()


def differences(shared_data, column, stages, **setup):
    folder = shared_data / "language"
    listed = read_function_words(folder / "meteor/function-english.txt")
    name = f"meteor:stages={stages}"
    metric = get_metric(name, tokenizer="whitespace", function_words=listed, **setup)
    with (folder / "meteor-reference.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert len(rows) == 200
    return [abs(metric.score(r["hypothesis"], r["reference"]) - float(r[column])) for r in rows]


@pytest.mark.parametrize("stages", ["exact", "exact+stem"])
def test_it_equals_the_official_program(shared_data, stages):
    assert max(differences(shared_data, f"score_{stages.replace('+', '_')}", stages)) < 1e-6


def test_synonyms_equal_the_official_programs_but_for_its_one_false_match(shared_data):
    if not wordnet_folder(Setup()):
        pytest.skip("needs WordNet: apt install wordnet-base")
    found = differences(shared_data, "score_exact_stem_syn", "exact+stem+synonym")
    assert sum(difference > 1e-6 for difference in found) == 1


def test_all_four_stages_against_the_official_program(shared_data):
    if not (table := os.environ.get("METEOR_TABLE")) or not wordnet_folder(Setup()):
        pytest.skip("needs WordNet, and the path of METEOR's paraphrase-en.gz in METEOR_TABLE")
    stages = "exact+stem+synonym+paraphrase"
    found = differences(shared_data, "score_full", stages, paraphrases=(table,))
    assert sum(difference > 1e-6 for difference in found) <= 1


def test_a_worked_example_with_a_stem_a_function_word_and_two_chunks():
    metric = get_metric("meteor:stages=exact+stem", function_words=frozenset(["the"]))
    matched = 0.25 + 0.6 * 0.75 + 0.75
    precision, recall = matched / (0.25 + 3 * 0.75), matched / (0.25 + 2 * 0.75)
    mean = precision * recall / (0.85 * precision + 0.15 * recall)
    expected = mean * (1 - 0.6 * (2 / 3) ** 0.2)
    assert metric.score("the cats never sleep", "the cat sleep") == pytest.approx(expected)


def test_a_paraphrase_joins_spans_of_different_lengths(tmp_path):
    table = tmp_path / "table.tsv"
    table.write_text("afin de\tdans le but de\n", encoding="utf-8")
    metric = get_metric("meteor", "fr", paraphrases=(str(table),), function_words=NO_LIST)
    precision, recall = (1 + 0.4 * 2) / 3, (1 + 0.4 * 4) / 5
    expected = precision * recall / (0.9 * precision + 0.1 * recall)
    assert metric.score("afin de voter", "dans le but de voter") == pytest.approx(expected)


def test_it_uses_the_resources_in_the_data_folder_and_says_which(private_home):
    assert "stages=exact|" in get_metric("meteor", "ja").signature
    (private_home / "resources").mkdir()
    (private_home / "resources/paraphrase-nl.tsv").write_text("auto\twagen\n", encoding="utf-8")
    (private_home / "resources/function-nl.txt").write_text("\ufeffDe\r\nhet\r\n", encoding="utf-8")
    metric = get_metric("meteor", "nl-BE")
    assert metric.stages == ["exact", "stem", "paraphrase"]
    assert metric.signature.endswith("function-words:2 listed")
    assert metric.score("de auto", "de wagen") == pytest.approx(0.8)


def test_a_stage_that_is_asked_for_and_absent_is_an_error(tmp_path):
    with pytest.raises(MissingResourceError, match="name a table with --paraphrases"):
        get_metric("meteor:stages=exact+paraphrase")
    with pytest.raises(FileError, match=r"index\.noun"):
        get_metric("meteor", wordnet=str(tmp_path)).score("a", "b")


def test_one_word_said_many_times_is_still_aligned_in_one_chunk():
    metric = get_metric("meteor:stages=exact,gamma=1,beta=1,alpha=1", function_words=NO_LIST)
    assert metric.score("a " * 60 + "b", "a " * 60) == pytest.approx(1 - 1 / 60)


def test_function_words_are_those_above_one_in_a_thousand():
    assert frequent_words([["the", "the"], *([f"w{n}"] for n in range(1500))]) == {"the"}
