"""The download for Linux or macOS, opened by a new user who has only the system's own tools."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.downloads import building
from tests.downloads.building import CORPUS, QUERY, REPAIRED

pytestmark = pytest.mark.archive

TOOLS = ["cat", "cp", "dirname", "env", "id", "mkdir", "mktemp", "rm", "rmdir", "uname", "xattr"]


def test_it_installs_upgrades_and_uninstalls(tmp_path):
    archive = building.download("linux", ".tar.gz")
    user, tools = tmp_path / "Zoé Müller", tmp_path / "tools"
    for folder in (user, tools):
        folder.mkdir()
    for tool in filter(None, map(shutil.which, TOOLS)):
        (tools / Path(tool).name).symlink_to(tool)
    subprocess.run(["tar", "-xzf", archive, "-C", user], check=True)
    [unpacked] = user.iterdir()
    [script] = (path for path in unpacked.iterdir() if path.is_file())
    root = user / ("Applications" if sys.platform == "darwin" else ".local/lib") / "paramatch"
    command = user / ".local" / "bin" / "paramatch"

    def run(*words, code=0):
        # Variables that are meant for another Python must not reach this one.
        variables = {"HOME": str(user), "PATH": str(tools), "PYTHONHOME": str(tmp_path)}
        done = subprocess.run(words, env=variables, capture_output=True, encoding="utf-8")
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    assert "No OmegaT was found" in run(script)
    try:
        run(command, "memory", "create", "mine", "--source-lang=en", "--target-lang=fr")
        run(command, "memory", "import", "mine", building.write_corpus(user / "Mémoire.tsv"))
        run(command, "memory", "learn", "mine")
        [first] = root.glob("version-*")
        run(script)
        [second] = root.glob("version-*")
        assert second != first

        [kernel] = unpacked.rglob("_kernel.so")
        kernel.rename(tmp_path / kernel.name)
        assert "was not installed" in run(script, code=1)
        assert list(root.glob("version-*")) == [second]
        assert "All is well" in run(command, "doctor")
        assert REPAIRED in run(command, "match", "--memory", "mine", "--json", QUERY)

        [uninstaller] = (path for path in root.iterdir() if path.is_file())
        assert "memories are kept" in run(uninstaller)
        assert not root.exists()
        assert not command.exists()

        (tmp_path / kernel.name).rename(kernel)
        run(script)
        run(command, "memory", "export", "mine", user / "kept.tsv")
        assert building.read_corpus(user / "kept.tsv") == CORPUS
    finally:
        if command.exists():
            run(command, "setup", "--undo")
