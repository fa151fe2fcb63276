"""An XDG autostart entry, which desktops run at a graphical login."""

import os
import re
from pathlib import Path

from paramatch.system.login.launcher import config_folder, delete, write

KIND = "XDG autostart entry"

_ESCAPES = str.maketrans({"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r", "%": "%%"})


def render(command: list[str]) -> bytes:
    # An argument is quoted as for a shell, and the line is then escaped as any value is.
    words = " ".join('"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"' for word in command)
    # GLib looks for the program before it reads %% as %, so the program is `env`.
    return os.fsencode(
        "[Desktop Entry]\n"
        "Type=Application\n"
        "Name=paramatch\n"
        "Comment=Translation memory\n"
        f"Exec=env {words.translate(_ESCAPES)}\n"
        "Terminal=false\n"
    )


def is_available() -> bool:
    return True


def place() -> str:
    return str(_path())


def install(command: list[str]) -> None:
    write(_path(), render(command))


def start_now() -> bool:
    return False


def remove() -> bool:
    return delete(_path())


def is_installed() -> bool:
    return _path().exists()


def runs(command: list[str]) -> bool:
    return _path().read_bytes() == render(command)


def _path() -> Path:
    return config_folder() / "autostart" / "paramatch.desktop"
