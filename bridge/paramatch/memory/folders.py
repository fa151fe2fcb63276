"""A memory's folder, and what is known of the memory without opening its store."""

import json
import os
import threading
import unicodedata
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from xxhash import xxh32_intdigest

from paramatch.atomic import replacing
from paramatch.errors import FileError, InvalidValueError
from paramatch.memory.schema import STORE_FILE, log_of

MAX_NAME_CHARS = 200
UNFINISHED = ".unfinished"
"""Ends the name of a folder that is being made or deleted."""
NAME_FILE = "name.txt"
ABOUT_FILE = "about.json"


@dataclass(frozen=True)
class About:
    name: str = ""
    """With the languages, a copy for when the original is damaged."""
    languages: list[str] = field(default_factory=list)
    former_names: list[str] = field(default_factory=list)
    followed: list[str] | None = None
    """The real paths that it follows. None if only its store can tell."""
    used: float = 0
    """Roughly when it was last used, if it follows anything."""
    backup_folders: list[str] = field(default_factory=list)


class MemoryFolder:
    def __init__(self, path: Path, name: str = "") -> None:
        self.path = path
        self.id = path.name
        self.opening_lock = threading.RLock()
        self._about_lock = threading.Lock()
        self.name = name or self._checked_name() or self.about.name or self.id

    @property
    def store(self) -> Path:
        return self.path / STORE_FILE

    @cached_property
    def about(self) -> About:
        return read_about(self.path) or About(used=self.modified())

    def modified(self) -> float:
        times = [0.0]
        for path in (self.store, log_of(self.store)):
            with suppress(OSError):
                status = path.stat()
                times += [status.st_mtime] if status.st_size else []
        return max(times)

    def note(self, **changes: Any) -> None:
        """It holds no unit, so a full disk is no error."""
        with self._about_lock:
            before, self.about = self.about, replace(self.about, **changes)
            if self.about != before:
                with suppress(FileError):
                    write_about(self.path, self.about)

    def faults(self) -> list[str]:
        faults = [] if self._checked_name() else [NAME_FILE]
        if (self.path / ABOUT_FILE).exists() and read_about(self.path) is None:
            faults.append(ABOUT_FILE)
        return [f"{self.path / name} is damaged" for name in faults]

    def _checked_name(self) -> str:
        """Empty if it is not the one noted. A rename first notes that one as a former name."""
        name, about = read_name(self.path), self.about
        return name if about.name in ("", name, *about.former_names) else ""


def find_folders(root: Path) -> dict[str, MemoryFolder]:
    """By name. A folder whose name is lost or taken goes by its own."""
    folders: dict[str, MemoryFolder] = {}
    for path in sorted(root.iterdir()) if root.is_dir() else ():
        if path.suffix != UNFINISHED and any(
            os.path.exists(path / name)  # noqa: PTH110 (this one raises no PermissionError)
            for name in (STORE_FILE, NAME_FILE)
        ):
            folder = MemoryFolder(path)
            folder.name = folder.id if folder.name in folders else folder.name
            folders[folder.name] = folder
    return folders


def check_name(name: str) -> None:
    if not name.strip() or len(name) > MAX_NAME_CHARS:
        raise InvalidValueError("name", f"must have 1 to {MAX_NAME_CHARS} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise InvalidValueError("name", "must hold no control characters")


def read_name(folder: Path) -> str:
    try:
        name = (folder / NAME_FILE).read_text(encoding="utf-8").rstrip("\n")
        check_name(name)
    except (OSError, ValueError, InvalidValueError):
        return ""
    return name


def write_name(folder: Path, name: str) -> None:
    with replacing(folder / NAME_FILE, private=True) as file:
        file.write(name.encode())


def read_about(folder: Path) -> About | None:
    try:
        values = dict(json.loads((folder / ABOUT_FILE).read_bytes()))
        if values.pop("checksum", None) != _checksum(values):
            return None
        return About(**values)
    except (OSError, ValueError, TypeError):
        return None


def write_about(folder: Path, about: About) -> None:
    with replacing(folder / ABOUT_FILE, private=True) as file:
        values = asdict(about)
        file.write(json.dumps(values | {"checksum": _checksum(values)}).encode())


def _checksum(values: dict[str, Any]) -> int:
    return xxh32_intdigest(json.dumps(values).encode())
