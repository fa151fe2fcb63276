"""What `autostart` asks of each launcher, and what launchers share."""

import os
import subprocess
from pathlib import Path
from typing import Protocol

from paramatch.atomic import replacing
from paramatch.errors import FileError

_TOOL_SECONDS = 30


class Launcher(Protocol):
    KIND: str

    def is_available(self) -> bool: ...

    def place(self) -> str: ...

    def install(self, command: list[str]) -> None: ...

    def start_now(self) -> bool:
        """Have the system run the entry, if it can do so before the next login."""

    def remove(self) -> bool:
        """Say whether there was an entry."""

    def is_installed(self) -> bool: ...

    def runs(self, command: list[str]) -> bool: ...


def config_folder() -> Path:
    chosen = Path(os.environ.get("XDG_CONFIG_HOME", ""))
    return chosen if chosen.is_absolute() else Path.home() / ".config"


def write(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(path, f"cannot be written: {error.strerror}") from error
    with replacing(path) as file:
        file.write(content)


def delete(path: Path) -> bool:
    existed = path.exists()
    path.unlink(missing_ok=True)
    return existed


def run_tool(*arguments: str) -> str | None:
    """What a system tool printed, or None if it failed or is absent."""
    try:
        done = subprocess.run(arguments, capture_output=True, timeout=_TOOL_SECONDS, check=True)
    except (OSError, subprocess.SubprocessError):
        return None
    return os.fsdecode(done.stdout)
