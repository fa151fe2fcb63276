import pytest

from paramatch.cli.main import main
from paramatch.metrics import get_metric
from tests.metrics.needs import english_parser, training
from tests.similarity.corpus import bitexts, write_tsv


def train(tmp_path, kind, *flags, units=80):
    memory = write_tsv(tmp_path / "memory.tsv", bitexts(80)[:units])
    where = ["--tm", memory, "--source-lang", "en", "--target-lang", "fr"]
    return main(["train", kind, *where, "--queries", "9", "--candidates", "8", *flags])


def test_tune_prints_a_name_that_can_be_used(tmp_path, capsys):
    assert train(tmp_path, "tune", "--metric", "meteor:stages=exact,delta=0.5") == 0
    assert get_metric(capsys.readouterr().out.split()[-1]).tuning.delta == 0.5


@training
def test_forest_writes_a_model_that_can_be_used(tmp_path):
    model = str(tmp_path / "forest.npz")
    flags = "--metric", "lev", "--metric", "ngp", "--trees", "30", "--output", model
    assert train(tmp_path, "forest", *flags) == 0
    same, other = get_metric(model).scores("badar kefen ligis", ["badar kefen ligis", "molot"])
    assert same > other


@training
@english_parser
def test_svm_reports_on_the_test_pairs(tmp_path, capsys):
    rows = [("A dog runs", "A dog runs", 5), ("A dog runs", "Nobody is singing here", 1)]
    pairs = write_tsv(tmp_path / "pairs.tsv", rows)
    assert main(["train", "svm", pairs, "--test", pairs, "--output", str(tmp_path / "m.npz")]) == 0
    assert "Pearson's r on 2 test pairs: 1.0000" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("output", "units", "message"),
    [
        ("model.pkl", 80, "must end in .npz"),
        ("absent/model.npz", 80, "there is no such folder"),
        ("model.npz", 1, "too small to learn from"),
    ],
)
def test_slips(tmp_path, capsys, output, units, message):
    assert train(tmp_path, "forest", "--output", str(tmp_path / output), units=units) != 0
    assert message in capsys.readouterr().err


def test_a_score_that_is_no_number_is_named(tmp_path, capsys):
    pairs = write_tsv(tmp_path / "pairs.tsv", [("a", "b", 1), ("a", "c", "3,5")])
    assert main(["train", "svm", pairs, "--output", str(tmp_path / "m.npz")]) == 1
    assert "line 2: the score '3,5' is not a number" in capsys.readouterr().err
