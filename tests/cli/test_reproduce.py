import json

import pytest

from paramatch.cli.main import main
from paramatch.memory import Library
from paramatch.units import Unit
from tests.metrics.needs import training
from tests.similarity.corpus import bitexts, write_tsv


@pytest.fixture
def where(tmp_path):
    memory = write_tsv(tmp_path / "memory.tsv", bitexts(100))
    return ["--tm", memory, "--source-lang", "en", "--target-lang", "ja", "--queries", "8"]


def test_a_stored_memory_gives_what_its_file_gives(where, private_home, capsys):
    assert main(["reproduce", "paraphrases", *where]) == 0
    from_file = capsys.readouterr().out
    assert [f"## Gupta's Table {n}" in from_file for n in range(4, 9)] == [True] * 5
    with Library(private_home) as library:
        library.open("stored", "en", "ja").add(Unit(*unit) for unit in bitexts(100))
    assert main(["reproduce", "paraphrases", "--memory", "stored", "--queries", "8"]) == 0
    assert capsys.readouterr().out == from_file


def test_edit_distance_never_differs_from_itself(where, capsys):
    assert main(["reproduce", "svm", *where, "--model", "lev", "--json"]) == 0
    retrieved, differing = json.loads(capsys.readouterr().out)["tables"][0]["rows"]
    assert retrieved[1] > 0 == differing[1]


@training
def test_the_forest_joins_the_comparison(where, capsys):
    flags = ["--metric", "pm", "--forest", "5", "--trees", "5", "--candidates", "5", "--json"]
    assert main(["reproduce", "metrics", *where, *flags]) == 0
    for table in json.loads(capsys.readouterr().out)["tables"]:
        assert [row[0] for row in table["rows"]] == ["baseline", "pm", "all"]
