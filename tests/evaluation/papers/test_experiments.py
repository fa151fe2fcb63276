import pytest

from paramatch.errors import InvalidValueError
from paramatch.evaluation.papers.metric_comparison import (
    Choice,
    cells,
    comparison_tables,
    nearest_kept,
)
from paramatch.evaluation.papers.paraphrase_retrieval import paraphrase_tables
from paramatch.evaluation.papers.sample import Sample, divide
from paramatch.evaluation.papers.semantic_retrieval import semantic_table
from paramatch.evaluation.papers.tables import Table
from paramatch.metrics import get_metric
from paramatch.similarity.trials import Bitext, Prefilter
from paramatch.units import Unit

TRANSLATION = "les règles fixées dans cette annexe"


def rows(table):
    return [dict(zip(table.header, row, strict=True)) for row in table.rows]


@pytest.fixture(scope="module")
def gupta(tmp_path_factory):
    """One query of each kind: a changed rank, a kept rank, a changed number and an exact match."""
    table = tmp_path_factory.mktemp("table") / "table.tsv"
    table.write_text("laid down\tset out\nbuy\tpurchase\n", encoding="utf-8")
    units = [
        Bitext("the rules set out in this annex apply to them", TRANSLATION),
        Bitext("the rules laid down in this annex apply to us", "tout autre chose ici"),
        Bitext("we purchase five red apples", "pommes"),
        Bitext("see page 4 of it", "page"),
        Bitext("nothing has changed here today", "rien"),
    ]
    queries = [
        Bitext("the rules laid down in this annex apply to them", TRANSLATION),
        Bitext("we buy five red apples", "pommes"),
        Bitext("see page 9 of it .", "page"),
        units[-1],
    ]
    sample = Sample("en", "fr", units, queries)
    return paraphrase_tables(sample, {"paraphrases": (str(table),)}, guards=False)


@pytest.mark.parametrize("algorithm", ["greedy", "exact"])
@pytest.mark.parametrize(
    ("number", "band", "expected"),
    [
        (4, "100", [1, 2, 200, 1]),
        (4, "90", [2, 1, 50, 1]),
        (4, "80", [3, 0, 0, 1]),
        (5, "100", [1, 1, 100, 0]),
        (6, "100", [2, 2, 100, 1]),
        (7, "100", [2, 1, 50, 0]),
        (8, "[85, 100)", [1, 0, 0, 0]),
        (8, "[55, 70)", [1, 0, 0, 0]),
    ],
)
def test_guptas_counts(gupta, algorithm, number, band, expected):
    [row] = [r for r in rows(gupta[number - 4]) if (r["TH"], r["algorithm"]) == (band, algorithm)]
    assert [row[key] for key in ("EDR", "+PPR", "Imp", "RC")] == expected


def test_guptas_quality_is_of_the_queries_whose_rank_changed(gupta):
    row = rows(gupta[0])[0]
    assert [row[key] for key in ("BED", "BPP", "MED", "MPP")] == pytest.approx([0, 100, 0, 100])
    assert rows(gupta[1])[0]["BED"] is None


REORDERED = Sample(
    "en",
    "ja",
    [Bitext("a b c d e f g x", "wrong in every word"), Bitext("e f g h a b c d", TRANSLATION)],
    [Bitext("a b c d e f g h", TRANSLATION), Bitext("a b q r s", "wrong in every word")],
)


def test_table_17_takes_only_the_queries_that_edit_distance_retrieves():
    row = rows(semantic_table(REORDERED, get_metric("pm"), 50))[0]
    assert (row["count"], row["METEOR-ED"], row["METEOR-SS"]) == (1, 0, 100)


def test_the_thesis_divides_queries_by_the_baseline_and_judges_each_metrics_own_choice():
    trials = Prefilter(REORDERED.units, REORDERED.setup).trials(REORDERED.queries)
    upper, lower = comparison_tables(REORDERED, trials, {"pm": get_metric("pm")})
    means = [[row[f"{key}_T mean"] for key in ("METEOR", "NGP", "TER")] for row in rows(upper)]
    assert means == [["0.0000", "0.0000", "1.0000"], ["1.0000", "1.0000", "0.0000"]]
    assert rows(lower)[0]["METEOR_T mean"] == "1.0000"
    assert "SPS_T is left out" in lower.notes[-1]


def test_it_counts_the_queries_whose_nearest_unit_the_prefilter_lost():
    for n_best, kept in [(1, 1), (2, 2)]:
        trials = Prefilter(REORDERED.units[::-1], REORDERED.setup, n_best).trials(REORDERED.queries)
        assert nearest_kept(REORDERED, trials) == kept


def test_significance_knows_that_lower_ter_is_better():
    def choices(shift):
        return [Choice(x, {"ngp_t": x + shift, "ter_t": 1 - x + shift}) for x in (0.2, 0.4, 0.6)]

    assert cells(choices(0.1), choices(0)) == ["1.0000", "0.5000 ↑", "1.0000", "0.7000 ↓"]
    mixed = [Choice(x, {"ngp_t": y}) for x, y in [(1, 0.1), (2, 0.7), (3, 0.4)]]
    assert cells(mixed, choices(0)) == ["(0.5000)", "0.4000"]


def test_whole_documents_are_held_out():
    corpus = [
        Unit(f"line {line} of document d{n}", "x", properties={"column 3": f"d{n}"})
        for n in range(200)
        for line in range(3)
    ]
    sample = divide(corpus, "en", "fr", units=100, queries=1000)
    assert (len(sample.units), len(sample.queries)) == (100, 75)
    assert not {u.source.split()[-1] for u in sample.units} & {
        query.source.split()[-1] for query in sample.queries
    }
    with pytest.raises(InvalidValueError, match="too small"):
        divide(corpus[:3], "en", "fr", None, 10)


def test_markdown():
    assert Table("T", ["a", "b"], [["x", 1.239], ["y", None]], ["Note."]).markdown() == (
        "## T\n\n| a   |    b |\n| --- | ---: |\n| x   | 1.24 |\n| y   |    – |\n\nNote."
    )
