import shlex
import sys

import pytest

from paramatch import installing


@pytest.fixture
def installed(monkeypatch):
    def install(system, python, has_pip):
        monkeypatch.setattr(sys, "platform", system)
        monkeypatch.setattr(sys, "executable", python)
        monkeypatch.setattr(installing.importlib.util, "find_spec", lambda name: has_pip)

    return install


def test_an_extra_is_installed_by_its_libraries_names_into_this_python(installed):
    installed("linux", "python of mine", has_pip=True)
    python, *words = shlex.split(installing.extra_command("train"))
    assert python == "python of mine"
    assert words == ["-m", "pip", "install", "scikit-learn>=1.4", "gensim>=4.3"]


def test_a_tool_that_uv_installed_has_no_pip(installed):
    installed("darwin", "python", has_pip=False)
    assert installing.extra_command("studies") == "uv pip install --python python 'scipy>=1.11'"


def test_the_daemon_on_windows_names_the_python_that_shows_its_output(installed):
    installed("win32", "pythonw.exe", has_pip=True)
    assert installing.extra_command("parse") == 'python.exe -m pip install "spacy>=3.8"'
