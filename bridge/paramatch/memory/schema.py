"""The format of a store, and the way from each older format to the newest."""

import errno
import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path

from paramatch.errors import StorageError
from paramatch.memory.settings import Settings

APPLICATION_ID = int.from_bytes(b"pmTM")

# Script n takes a store from format n to n + 1. A released script never changes: add one.
MIGRATIONS = [
    """
    CREATE TABLE memory (
        identity TEXT NOT NULL,
        source_lang TEXT NOT NULL,
        target_lang TEXT NOT NULL,
        settings TEXT NOT NULL,
        following TEXT NOT NULL DEFAULT '[]',
        last_id INTEGER NOT NULL DEFAULT 0,
        added INTEGER NOT NULL DEFAULT 0,
        removed INTEGER NOT NULL DEFAULT 0);
    CREATE TABLE origin (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
    CREATE TABLE unit (
        id INTEGER PRIMARY KEY,
        digest BLOB NOT NULL UNIQUE,
        lent INTEGER NOT NULL DEFAULT 0,
        origin INTEGER,
        source TEXT NOT NULL,
        target TEXT NOT NULL,
        source_lang TEXT, target_lang TEXT,
        previous TEXT, next TEXT, key TEXT,
        created TEXT, created_by TEXT, changed TEXT, changed_by TEXT,
        notes TEXT, properties TEXT, source_codes TEXT, target_codes TEXT);
    CREATE TABLE followed (
        id INTEGER PRIMARY KEY,
        path BLOB NOT NULL UNIQUE,
        origin INTEGER NOT NULL,
        stamp TEXT NOT NULL);
    CREATE TABLE holding (file INTEGER, unit INTEGER, PRIMARY KEY (file, unit)) WITHOUT ROWID;
    CREATE INDEX holding_by_unit ON holding (unit);
    CREATE TABLE choice (a TEXT NOT NULL, b TEXT NOT NULL, choice TEXT NOT NULL);
    """,
]


@contextmanager
def storage_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise storage_error(path, error) from error


def storage_error(path: Path, error: sqlite3.Error | OSError) -> StorageError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_FULL or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT):
        cause = "the disk is full. Nothing was changed: make room and try again"
    elif code == sqlite3.SQLITE_IOERR:
        cause = "the disk is full or failing. Nothing was changed: make room and try again"
    elif code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        cause = "this is not a memory, or it is damaged. Restore it from a backup"
    else:
        cause = getattr(error, "strerror", None) or str(error)
    return StorageError(f"{path}: {cause}")


def connect(path: Path, mode: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{_uri(path)}?mode={mode}",
        uri=True,
        timeout=60,
        isolation_level=None,
        check_same_thread=False,
    )
    connection.execute("PRAGMA trusted_schema = OFF")
    return connection


def _uri(path: Path) -> str:
    """SQLite takes no host in a URI, so a Windows share goes into its path."""
    uri = path.absolute().as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def create(path: Path, source_lang: str, target_lang: str, settings: Settings) -> None:
    with storage_errors(path), closing(connect(path, "rwc")) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        connection.execute("PRAGMA page_size = 16384")
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        _migrate(connection, 0)
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(
            "INSERT INTO memory (identity, source_lang, target_lang, settings) VALUES (?, ?, ?, ?)",
            (new_identity(), source_lang, target_lang, json.dumps(asdict(settings))),
        )


def new_identity() -> str:
    """Ties caches to the store that they were made from."""
    return secrets.token_hex(16)


def format_of(path: Path) -> int:
    """The store's format version, found without writing. Refuses a newer one."""
    with storage_errors(path), closing(connect(path, "ro")) as connection:
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
    if application != APPLICATION_ID:
        raise StorageError(f"{path}: this is not a memory, or it is damaged")
    if version > len(MIGRATIONS):
        raise StorageError(
            f"{path}: this memory is in format {version}, from a newer paramatch, and this one "
            f"reads up to format {len(MIGRATIONS)}. It was left untouched: upgrade paramatch"
        )
    return int(version)


def upgrade(path: Path, *, read_only: bool) -> None:
    version = format_of(path)
    if version < len(MIGRATIONS):
        if read_only:
            raise StorageError(f"{path}: this memory is in an older format. Restart the daemon")
        with storage_errors(path), closing(connect(path, "rw")) as connection:
            _migrate(connection, version)


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    steps = ";".join(MIGRATIONS[version:])
    connection.executescript(f"BEGIN; {steps}; PRAGMA user_version = {len(MIGRATIONS)}; COMMIT")
