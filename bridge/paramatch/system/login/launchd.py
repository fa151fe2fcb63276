"""A launchd agent, which also restarts the daemon after a crash."""

import plistlib
from pathlib import Path

from paramatch.system.login.launcher import delete, run_tool, write

KIND = "launchd agent"
LABEL = "paramatch.daemon"


def render(command: list[str]) -> bytes:
    return plistlib.dumps(
        {
            "Label": LABEL,
            "ProgramArguments": command,
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ProcessType": "Interactive",  # launchd throttles any other kind
        }
    )


def is_available() -> bool:
    return True


def place() -> str:
    return str(_path())


def install(command: list[str]) -> None:
    write(_path(), render(command))


def start_now() -> bool:
    domain = f"gui/{_path().stat().st_uid}"
    run_tool("launchctl", "bootout", f"{domain}/{LABEL}")  # an older entry may be loaded
    return run_tool("launchctl", "bootstrap", domain, place()) is not None


def remove() -> bool:
    return delete(_path())


def is_installed() -> bool:
    return _path().exists()


def runs(command: list[str]) -> bool:
    return _path().read_bytes() == render(command)


def _path() -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{LABEL}.plist"
