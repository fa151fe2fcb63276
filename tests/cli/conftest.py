import shlex
from contextlib import nullcontext
from pathlib import Path

import pytest

from paramatch.cli.main import main
from tests.server.running import listening


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line, checks its exit code, and gives all that it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    Path("a.tsv").write_text("Open the red door.\tOuvrez la porte rouge.\n", encoding="utf-8")
    Path("broken.tmx").write_text("<tmx>\n<body>\n<tu>R&D</tu>", encoding="utf-8")

    def run(line, code=0):
        assert main(shlex.split(line)) == code
        return "".join(capsys.readouterr())

    return run


@pytest.fixture(params=["alone", "beside a daemon"])
def either_way(request, private_home):
    with nullcontext() if request.param == "alone" else listening(private_home):
        yield
