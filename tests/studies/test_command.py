import json

import pytest

from paramatch.cli.main import main
from paramatch.studies.study import load_study


@pytest.fixture
def make(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [f"filler {'x' * n}\tremplissage" for n in range(1, 6)]
    rows += [
        "please buy the blue paint prior to the summer\tachetez la peinture bleue avant l'été",
        "please purchase the blue paint before the winter\tachetez-la avant l'hiver",
        "please purchase the blue paint before the summer\theld out",
    ]
    (tmp_path / "memory.tsv").write_text("\n".join(rows) + "\n", "utf-8")
    command = "study make two-way memory.tsv --source-lang en --target-lang fr"
    return lambda: main([*command.split(), "--paraphrases", "builtin"])


def test_make_then_read(make, tmp_path, capsys):
    assert make() == 0
    assert "only 1 of the 30" in capsys.readouterr().err
    assert "held out" not in (tmp_path / "study.html").read_text("utf-8")
    study = load_study(tmp_path / "study.key.json")
    answers = [{"question": 0, "seconds": 2, "choice": "second"}]
    sheet = {"study": study.id, "participant": "p", "answers": answers}
    (tmp_path / "answers-p.json").write_text(json.dumps(sheet))

    assert main(["study", "read", "study.key.json", ".", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["tables"][0]["rows"][-1]["ours"] == 1
    assert main(["study", "read", "study.key.json", "answers-p.json"]) == 0
    assert "Preferences" in capsys.readouterr().out


def test_a_key_is_never_overwritten(make, capsys):
    assert (make(), make()) == (0, 1)
    assert "choose another --output" in capsys.readouterr().err
