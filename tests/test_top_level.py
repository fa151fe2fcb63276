import subprocess
import sys

import paramatch


def test_the_top_level_names_are_the_engines():
    for name in paramatch.__all__:
        assert getattr(paramatch, name).__name__ == name
    assert not hasattr(paramatch, "nothing")


def test_the_command_line_starts_without_the_engine():
    code = "import sys, paramatch.cli.main; print(*(m for m in sys.modules if 'paramatch' in m))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert sorted(loaded) == [
        "paramatch",
        "paramatch.cli",
        "paramatch.cli.main",
        "paramatch.errors",
        "paramatch.lazy",
    ]
