"""A value under the user's Run key in the Windows registry."""

import importlib
import subprocess
from typing import Any

from paramatch.errors import LimitError

KIND = "Windows Run key"
KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
NAME = "paramatch"
MAX_CHARS = 260


def render(command: list[str]) -> str:
    return subprocess.list2cmdline(command)


def is_available() -> bool:
    return True


def place() -> str:
    return rf"HKEY_CURRENT_USER\{KEY}\{NAME}"


def install(command: list[str]) -> None:
    line = render(command)
    if len(line) > MAX_CHARS:
        raise LimitError(
            f"Windows runs no command over {MAX_CHARS} characters at login; "
            f"install paramatch in a folder with a shorter path: {line}"
        )
    winreg = _winreg()
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, KEY) as key:
        winreg.SetValueEx(key, NAME, 0, winreg.REG_SZ, line)


def start_now() -> bool:
    return False


def remove() -> bool:
    if not is_installed():
        return False
    winreg = _winreg()
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, KEY) as key:
        winreg.DeleteValue(key, NAME)
    return True


def is_installed() -> bool:
    return _value() is not None


def runs(command: list[str]) -> bool:
    return _value() == render(command)


def _value() -> str | None:
    winreg = _winreg()
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, KEY) as key:
            return str(winreg.QueryValueEx(key, NAME)[0])
    except FileNotFoundError:
        return None


def _winreg() -> Any:
    return importlib.import_module("winreg")  # only Windows has it
