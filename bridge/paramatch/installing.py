"""Commands that add to this very installation, however it was made."""

import importlib.util
import re
import shlex
import sys
from importlib.metadata import requires
from pathlib import Path


def extra_command(extra: str) -> str:
    """It names the extra's libraries: the name paramatch, in a registry, may be a stranger's."""
    declared = (line.partition(";") for line in requires("paramatch") or ())
    libraries = [
        library.strip()
        for library, _, marker in declared
        if extra in re.findall(r"""extra == ["'](.+?)["']""", marker)
    ]
    if importlib.util.find_spec("pip"):
        return python_command("-m", "pip", "install", *libraries)
    return _typed("uv", "pip", "install", "--python", _python(), *libraries)  # uv leaves pip out


def python_command(*arguments: str) -> str:
    return _typed(_python(), *arguments)


def _python() -> str:
    python = Path(sys.executable)
    return str(python.with_name("python.exe") if python.name == "pythonw.exe" else python)


def _typed(*words: str) -> str:
    """As typed at a shell or, on Windows, at the Command Prompt."""
    if sys.platform == "win32":
        return " ".join(
            word if re.fullmatch(r"[\w.:\\-]+", word) else f'"{word}"' for word in words
        )
    return shlex.join(words)
