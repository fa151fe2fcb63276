import json
import random

import pytest
import sacrebleu

from paramatch.cli.main import main
from paramatch.evaluation.bootstrap import change_interval
from paramatch.evaluation.edits import EditCounter
from paramatch.evaluation.measures import measures_for
from paramatch.evaluation.split import divide, held_out
from paramatch.units import Unit

LANGUAGES = ["--source-lang", "en", "--target-lang", "fr"]


def test_edits_count_numbers_and_marks_but_not_case():
    assert EditCounter("fr")("Voir la page 3", "voir la page 4.") == 2
    assert EditCounter("fr")("l’acte\xa0et l’avis", "L’acte et l'avis") == 1


def test_whole_documents_are_held_out_where_there_are_enough():
    documents = [row // 3 for row in range(600)]
    assert {d for d, out in zip(documents, held_out(documents), strict=True) if out} == set(
        range(7, 200, 8)
    )


def test_blocks_are_held_out_where_there_are_few_documents():
    assert [row for row, out in enumerate(held_out(["a"] * 800)) if out] == [
        *range(350, 400),
        *range(750, 800),
    ]


def test_no_query_is_in_the_memory():
    corpus = [Unit(f"this is segment number {row % 370} here", "x") for row in range(800)]
    division = divide([*corpus[:355], Unit("a new one of six words", "y"), *corpus], "en", 99)
    assert [division.held[row].source for row in division.queries] == ["a new one of six words"]
    assert "a new one of six words" not in {unit.source for unit in division.kept}
    assert len(division.job) == 99


def test_tuning_never_sees_the_held_out_rows():
    corpus = [Unit(f"this is segment number {row} here", "x") for row in range(1600)]
    test, tuning = (divide(corpus, "en", 9, eighth=4, tuning=flag) for flag in (False, True))
    assert test.held[0].source == corpus[150].source
    assert sorted(u.source for u in tuning.kept + tuning.held) == sorted(
        u.source for u in test.kept
    )


def test_the_bootstrap_is_paired():
    before = [random.Random(seed).randrange(1, 99) * 2 for seed in range(50)]
    assert change_interval(before, [count // 2 for count in before]) == (-50, -50)


def test_sums_of_counts_give_sacrebleus_scores():
    suggestions = ["le chat dort sur le lit .", "un chien mange la soupe chaude"]
    translations = ["le chat dort sous le lit .", "le chien mange la soupe chaude ici"]
    whole = {
        "TER": sacrebleu.corpus_ter,
        "chrF": sacrebleu.corpus_chrf,
        "BLEU": sacrebleu.corpus_bleu,
    }
    for name, measure in measures_for("fr").items():
        sums = [a + b for a, b in zip(*map(measure.counts, suggestions, translations), strict=True)]
        assert measure.score(sums) == pytest.approx(whole[name](suggestions, [translations]).score)


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "memory.tsv"
    rows = (
        f"Go <b> to page {n} of the book.\tAllez <b> à la page {n} du livre.\n" for n in range(80)
    )
    path.write_text("".join(rows), encoding="utf-8")
    return str(path)


def test_the_report_gives_each_steps_share(corpus, tmp_path, capsys):
    page = tmp_path / "report.html"
    assert (
        main(
            ["evaluate", corpus, *LANGUAGES, "--paraphrases", "none", "--json", "--html", str(page)]
        )
        == 0
    )
    report = json.loads(capsys.readouterr().out)
    assert (report["units"], report["queries"]) == (70, 10)
    assert [band["matches"] for band in report["bands"]] == [10, 10, 0, 0]
    steps = report["bands"][0]["steps"]
    assert [step["edits"]["value"] for step in steps] == [10, 10, 0, 0, 0]
    assert report["whole_job"] == {"segments": 10, "plain": 10, "suggested": 0, "worse": 0}
    assert report["trust"]["suggestions"] == report["trust"]["saved"] == 10
    caught = {one["kind"]: (one["found"], one["pairs"]) for one in report["check"]}
    assert (caught["value changed"], caught["none: real translations"]) == ((10, 10), (0, 10))
    typed = report["typing"]["whole_job"]
    assert typed["predicted"]["segments"] == 10
    assert typed["predicted"]["keys"] < typed["commonest_word"]["keys"]
    assert steps[-1]["scores"]["BLEU"]["value"] == pytest.approx(100)
    assert "paraphrases:none" in report["signature"]["paramatch"]
    html = page.read_text(encoding="utf-8")
    assert "Go &lt;b&gt; to page" in html
    assert "<b>" not in html


def test_the_text_report_adds_a_metric(corpus, capsys):
    assert (
        main(
            [
                "evaluate",
                corpus,
                *LANGUAGES,
                "--paraphrases",
                "none",
                "--edits-only",
                "--metric",
                "ter",
            ]
        )
        == 0
    )
    text = capsys.readouterr().out
    assert "100.0% fewer edits" in text
    assert "ranked by ter" in text
    assert "a simulated typist enters the whole job in 0." in text
    assert "chrF" not in text


def test_a_memory_too_small_to_measure_says_so(tmp_path, capsys):
    (tmp_path / "one.tsv").write_text("Open\tOuvrir\n", encoding="utf-8")
    assert main(["evaluate", str(tmp_path / "one.tsv"), *LANGUAGES]) == 2
    assert "too small" in capsys.readouterr().err
