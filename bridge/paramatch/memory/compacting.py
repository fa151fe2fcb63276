"""Rewrites a store after removals.

SQLite overwrites a deleted row. But when it moved that row between pages earlier, it may have left
a copy in the unused middle of a page, and only rewriting the store clears those.
"""

import time
from contextlib import suppress
from pathlib import Path

from paramatch.errors import StorageError
from paramatch.memory.store import Store

QUICK_BYTES = 32 << 20
"""A store up to this size is rewritten at every pause, and a larger one once a day."""

_NOTE_FILE = "compaction-due"


def note_removal(folder: Path) -> None:
    with suppress(OSError):
        (folder / _NOTE_FILE).touch(0o600, exist_ok=False)


def seconds_due(folder: Path) -> float | None:
    """Since the first removal that it has not followed. None if there is none."""
    try:
        return abs(time.time() - (folder / _NOTE_FILE).stat().st_mtime)
    except OSError:
        return None


def is_quick(store: Store) -> bool:
    with suppress(OSError):
        return store.path.stat().st_size <= QUICK_BYTES
    return False


def compact(store: Store) -> None:
    """The caller holds the write lock. Without room for a copy, it is left for later."""
    if store.read_only or seconds_due(store.path.parent) is None:
        return
    with suppress(StorageError), store.connection(writing=True) as writer:
        writer.execute(f"PRAGMA temp_store = {'MEMORY' if is_quick(store) else 'FILE'}")
        try:
            writer.execute("VACUUM")
        finally:
            writer.execute("PRAGMA temp_store = MEMORY")
        (store.path.parent / _NOTE_FILE).unlink()
    store.empty_log()
