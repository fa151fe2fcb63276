"""A backup is a store in one plain file. None is kept or restored before it is verified."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from paramatch.atomic import drafting
from paramatch.errors import DamagedError, FileError, StorageError
from paramatch.memory import schema
from paramatch.memory.header import Header, finish_transaction, read_header, write_following
from paramatch.memory.integrity import verify, verify_store
from paramatch.memory.places import has_stamp
from paramatch.memory.store import Store, remove_unused_origins
from paramatch.progress import Progress


def check_replaceable(path: Path) -> None:
    if path.exists():
        try:
            schema.format_of(path)
        except StorageError:
            raise FileError(path, "exists and is no backup, so it is left as it is") from None


def write_backup(store: Store, path: Path, progress: Progress) -> Header:
    """Work goes on meanwhile. What is at the path is replaced only by a whole backup."""
    try:
        with drafting(path, private=True) as draft:
            with store.connection() as reader, schema.storage_errors(path):
                _copy(reader, draft, progress)
            return verify(draft, progress)
    except DamagedError:
        verify_store(store, progress)
        raise FileError(path, "did not read back as it was written: choose another disk") from None


def restore_backup(path: Path, store: Path, progress: Progress) -> list[str]:
    """Make a store that needs none of the files that were followed. Returns warnings."""
    if not path.is_file():
        raise FileError(path, "there is no such file")
    version = schema.format_of(path)
    try:
        verify(path, progress)
        with schema.storage_errors(store), closing(schema.connect(path, "ro")) as backup:
            _copy(backup, store, progress)
    except DamagedError:
        raise FileError(path, "this backup is damaged") from None
    with schema.storage_errors(store), closing(schema.connect(store, "rw")) as copy:
        schema.migrate(copy, version)
        copy.execute("BEGIN")
        copy.execute("UPDATE memory SET identity = ?", (schema.new_identity(),))
        warnings = _detach_changed_files(copy)
        finish_transaction(copy)
        copy.commit()
    return warnings


def _copy(source: sqlite3.Connection, path: Path, progress: Progress) -> None:
    """Row by row, so that nothing that lingers in a free page comes along."""
    (pages,) = source.execute("PRAGMA page_count").fetchone()
    total = pages * schema.PAGE_BYTES
    path.touch(0o600)
    progress("copying", 0, total)
    with schema.reporting(source, lambda: progress("copying", min(_size(path), total), total)):
        source.execute("VACUUM INTO ?", (schema.uri_of(path),))


def _size(path: Path) -> int:
    return path.stat().st_size


def _detach_changed_files(copy: sqlite3.Connection) -> list[str]:
    """The units of a file that is no longer as it was become the memory's own."""
    for file, path, stamp in copy.execute("SELECT id, path, stamp FROM followed").fetchall():
        if not _is_unchanged(path, stamp):
            units = "SELECT unit FROM file_unit WHERE file = ?"
            copy.execute(f"UPDATE unit SET dependent = 0 WHERE id IN ({units})", (file,))
            copy.execute("DELETE FROM file_unit WHERE file = ?", (file,))
            copy.execute("DELETE FROM followed WHERE id = ?", (file,))
    remove_unused_origins(copy)
    roots = read_header(copy).following
    foreign = [root for root in roots if not Path(root).is_absolute()]
    write_following(copy, [root for root in roots if root not in foreign])
    return [f"{root}: is a path of another system, so it is no longer followed" for root in foreign]


def _is_unchanged(path: bytes, stamp: str) -> bool:
    try:
        return has_stamp(Path(os.fsdecode(path)), stamp)
    except UnicodeDecodeError:  # no name on this system
        return False
