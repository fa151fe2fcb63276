"""The format of a store, and the way from each older format to the newest."""

import errno
import json
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from paramatch.errors import DamagedError, StorageError
from paramatch.memory.settings import Settings

APPLICATION_ID = int.from_bytes(b"pmTM")
PAGE_BYTES = 16384
STORE_FILE = "units.sqlite"
_HEADER_BYTES = 100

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
    """
    ALTER TABLE memory ADD COLUMN commits INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE memory ADD COLUMN checksum INTEGER;
    ALTER TABLE unit RENAME COLUMN lent TO dependent;
    ALTER TABLE unit ADD COLUMN stored TEXT;
    ALTER TABLE unit ADD COLUMN checksum INTEGER;
    ALTER TABLE followed ADD COLUMN mount BLOB;
    DROP INDEX holding_by_unit;
    ALTER TABLE holding RENAME TO file_unit;
    CREATE INDEX file_unit_by_unit ON file_unit (unit);
    CREATE TABLE unit_key (key BLOB PRIMARY KEY, unit INTEGER NOT NULL) WITHOUT ROWID;
    CREATE INDEX unit_key_by_unit ON unit_key (unit);
    CREATE TABLE withdrawn (digest BLOB PRIMARY KEY) WITHOUT ROWID;
    """,
]

# Show an older format as the newest, to a reader that may not migrate it.
_VIEWS = {
    1: """
    CREATE TEMP VIEW memory AS SELECT *, 0 AS commits, NULL AS checksum FROM main.memory;
    CREATE TEMP VIEW unit AS
        SELECT *, lent AS dependent, NULL AS stored, NULL AS checksum FROM main.unit;
    CREATE TEMP VIEW followed AS SELECT *, NULL AS mount FROM main.followed;
    CREATE TEMP VIEW file_unit AS SELECT * FROM holding;
    CREATE TEMP TABLE unit_key (key BLOB, unit INTEGER);
    CREATE TEMP TABLE withdrawn (digest BLOB);
    """,
}


class BadRecordError(sqlite3.DatabaseError):
    """SQLite read a record without complaint, but it is not what was written."""


@contextmanager
def storage_errors(path: Path, name: str = "") -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise storage_error(path, error, name) from None


def storage_error(path: Path, error: sqlite3.Error | OSError, name: str = "") -> StorageError:
    """It never repeats SQLite's own message, which may quote a segment."""
    code = error_code(error)
    if code == sqlite3.SQLITE_FULL or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT):
        cause = "the disk is full. Nothing was changed: make room and try again"
    elif getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_IOERR_READ:
        return damaged(path, name)
    elif code == sqlite3.SQLITE_IOERR:
        cause = "the disk is full or failing. Nothing was changed: make room and try again"
    elif isinstance(error, OSError):
        cause = error.strerror or str(error)
    elif code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        cause = "another program is using it. Close that program and try again"
    elif code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM):
        cause = "it cannot be opened or written. See that it is yours, and is not read-only"
    else:
        return damaged(path, name)
    return StorageError(f"{path}: {cause}")


def damaged(path: Path, name: str = "") -> DamagedError:
    if name:
        remedy = "Run: paramatch doctor --repair"
        return DamagedError(f"the memory {name!r} is damaged ({path}). {remedy}")
    return DamagedError(f"{path}: this is not a memory, or it is damaged")


def error_code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


class Connection(sqlite3.Connection):
    reusable = True


def connect(path: Path, mode: str) -> Connection:
    connection = sqlite3.connect(
        f"{uri_of(path)}?mode={mode}",
        uri=True,
        timeout=60,
        isolation_level=None,
        check_same_thread=False,
        factory=Connection,
    )
    try:
        connection.execute("PRAGMA trusted_schema = OFF")
        connection.execute("PRAGMA temp_store = MEMORY")
        connection.execute("PRAGMA secure_delete = ON")  # its default varies with the build
        connection.execute("SELECT 1 FROM sqlite_master LIMIT 1")
    except BaseException as error:
        connection.close()
        if isinstance(error, UnicodeDecodeError):  # SQLite quoted a damaged schema
            raise BadRecordError from None
        raise
    return connection


def connect_reader(path: Path) -> Connection:
    """Reads a store of any released format as one of the newest, and never writes it."""
    with suppress(OSError):
        if path.stat().st_size < _HEADER_BYTES:  # SQLite would take it as new, and delete its log
            raise BadRecordError
    try:
        connection = connect(path, "ro")
    except sqlite3.Error as error:
        # On a full or read-only disk, SQLite cannot make the index of its write-ahead log.
        no_room = sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN
        if error_code(error) not in (*no_room, sqlite3.SQLITE_READONLY) or has_log(path):
            raise
        connection = connect(path, "ro&immutable=1")
        connection.reusable = False
    if views := _VIEWS.get(connection.execute("PRAGMA user_version").fetchone()[0]):
        connection.executescript(views)
        connection.reusable = False  # its owner may migrate it
    return connection


def log_of(path: Path) -> Path:
    """SQLite's write-ahead log, which holds the latest changes."""
    return path.with_name(path.name + "-wal")


def has_log(path: Path) -> bool:
    try:
        return log_of(path).stat().st_size > 0
    except OSError:
        return False


@contextmanager
def reporting(connection: sqlite3.Connection, report: Callable[[], None]) -> Iterator[None]:
    """Call `report` now and then during long statements. What it raises stops them."""
    raised: list[BaseException] = []

    def handler() -> bool:
        try:
            report()
        except BaseException as error:
            raised.append(error)
        return bool(raised)

    connection.set_progress_handler(handler, 200_000)
    try:
        yield
    except sqlite3.OperationalError:
        if raised:
            raise raised[0] from None
        raise
    finally:
        connection.set_progress_handler(None, 0)


def uri_of(path: Path) -> str:
    """SQLite takes no host in a URI, so a Windows share goes into its path."""
    uri = path.absolute().as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def create(path: Path, source_lang: str, target_lang: str, settings: Settings) -> None:
    with storage_errors(path), closing(connect(path, "rwc")) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        connection.execute(f"PRAGMA page_size = {PAGE_BYTES}")
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        migrate(connection, 0)
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(
            "INSERT INTO memory (identity, source_lang, target_lang, settings) VALUES (?, ?, ?, ?)",
            (new_identity(), source_lang, target_lang, json.dumps(asdict(settings))),
        )


def new_identity() -> str:
    """Ties caches to the store that they were made from."""
    return secrets.token_hex(16)


def format_of(path: Path, name: str = "") -> int:
    """The store's format version, found without writing. Refuses a newer one."""
    if not path.exists():
        raise damaged(path, name)
    with storage_errors(path, name), closing(connect_reader(path)) as connection:
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
    if application != APPLICATION_ID or not 0 < version < 1 << 16:
        raise damaged(path, name)
    if version > len(MIGRATIONS):
        raise StorageError(
            f"{path}: this memory is in format {version}, from a newer paramatch, and this one "
            f"reads up to format {len(MIGRATIONS)}. It was left untouched: upgrade paramatch"
        )
    return int(version)


def migrate(connection: sqlite3.Connection, version: int, to: int | None = None) -> None:
    to = to or len(MIGRATIONS)
    steps = ";".join(MIGRATIONS[version:to])
    connection.executescript(f"BEGIN; {steps}; PRAGMA user_version = {to}; COMMIT")
