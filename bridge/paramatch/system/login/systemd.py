"""A systemd user unit, which also restarts the daemon after a crash."""

import os
from pathlib import Path

from paramatch.errors import FileError
from paramatch.system.login.launcher import config_folder, delete, run_tool, write

KIND = "systemd user unit"
UNIT = "paramatch.service"

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "%": "%%", "$": "$$"})


def render(command: list[str]) -> bytes:
    # systemd refuses a program whose path holds a quote, but takes any argument for `env`.
    words = " ".join(f'"{word.translate(_ESCAPES)}"' for word in command)
    return os.fsencode(
        "[Unit]\n"
        "Description=paramatch translation memory\n\n"
        "[Service]\n"
        f"ExecStart=/usr/bin/env {words}\n"
        "Restart=on-failure\n"
        "RestartSec=2\n\n"
        "[Install]\n"
        "WantedBy=default.target\n"
    )


def is_available() -> bool:
    return _systemctl("show-environment")


def place() -> str:
    return str(_path())


def install(command: list[str]) -> None:
    write(_path(), render(command))
    if not _systemctl("enable", UNIT):
        delete(_path())
        raise FileError(_path(), "systemd would not enable it")


def start_now() -> bool:
    return _systemctl("daemon-reload") and _systemctl("start", UNIT)


def remove() -> bool:
    if not _path().exists():
        return False
    _systemctl("disable", UNIT)
    _link().unlink(missing_ok=True)  # systemctl may be out of reach, as under su
    return delete(_path())


def is_installed() -> bool:
    return _link().exists()


def runs(command: list[str]) -> bool:
    return _link().read_bytes() == render(command)


def _path() -> Path:
    return config_folder() / "systemd" / "user" / UNIT


def _link() -> Path:
    return _path().parent / "default.target.wants" / UNIT


def _systemctl(*arguments: str) -> bool:
    return run_tool("systemctl", "--user", *arguments) is not None
