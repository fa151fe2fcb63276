"""Counts a store's commits outside it, since SQLite silently drops all after damage in its log."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from xxhash import xxh32_hexdigest

from paramatch.atomic import replacing
from paramatch.errors import FileError
from paramatch.memory.header import Header
from paramatch.memory.schema import log_of

ACKNOWLEDGED_FILE = "acknowledged"


class Acknowledged(NamedTuple):
    identity: str = ""
    commits: int = 0
    is_damaged: bool = False

    def exceeds(self, header: Header) -> bool:
        """Whether the store has lost commits, or may have."""
        is_ours = self.identity == header.revision.identity
        return self.is_damaged or (is_ours and self.commits > header.commits)


def read_acknowledged(store: Path) -> Acknowledged:
    """Read it before the store is opened. A store that was closed has no log, and lacks nothing."""
    if not os.path.exists(log_of(store)):  # noqa: PTH110 (this one raises no PermissionError)
        return Acknowledged()
    for _ in range(3):  # another process may be writing it
        try:
            line = store.with_name(ACKNOWLEDGED_FILE).read_bytes()
        except OSError:
            return Acknowledged()
        with suppress(ValueError):
            identity, commits, _checksum = line.decode().split()
            if line == _line(identity, int(commits)):
                return Acknowledged(identity, int(commits))
    return Acknowledged(is_damaged=True)


def acknowledge(store: Path, header: Header) -> None:
    """Overwritten in place and not synced: it fits one sector, and may safely be behind."""
    path, line = store.with_name(ACKNOWLEDGED_FILE), _line(header.revision.identity, header.commits)
    with suppress(OSError, FileError):
        if path.exists():
            with path.open("r+b", buffering=0) as existing:
                existing.write(line)
        else:
            with replacing(path, private=True) as file:
                file.write(line)


def _line(identity: str, commits: int) -> bytes:
    text = f"{identity} {commits:020}"
    return f"{text} {xxh32_hexdigest(text.encode())}".encode()
