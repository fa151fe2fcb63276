"""Reads the whole of a store or a backup, to tell whether it holds what was written."""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from paramatch.errors import DamagedError
from paramatch.memory import schema
from paramatch.memory.header import Header, read_header
from paramatch.memory.records import DETAILS, DIGEST_COLUMNS, check_details, check_digest
from paramatch.memory.store import PAGE_ROWS, Store
from paramatch.progress import Progress

_CACHE_MB = 96


def verify(path: Path, progress: Progress, name: str = "") -> Header:
    """Raises `DamagedError`. Its connection is its own, so that no cache hides the disk."""
    version = schema.format_of(path, name)
    with schema.storage_errors(path, name), closing(schema.connect_reader(path)) as reader:
        reader.execute(f"PRAGMA cache_size = -{_CACHE_MB << 10}")
        reader.execute("BEGIN")
        header = read_header(reader)
        total = header.revision.units
        try:
            _expect(_structure(reader) == _structure_of_format(version))
            with schema.reporting(reader, lambda: progress("verifying", 0, total)):
                _expect(reader.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)])
        except UnicodeDecodeError:  # SQLite quoted a damaged name
            raise schema.BadRecordError from None
        _verify_units(reader, header, progress)
        for table in ("origin", "followed"):
            reader.execute(f"SELECT * FROM {table}").fetchall()
    return header


def verify_store(store: Store, progress: Progress) -> Header:
    try:
        return verify(store.path, progress, store.name)
    except DamagedError:
        store.is_damaged = True
        raise


def _verify_units(reader: sqlite3.Connection, header: Header, progress: Progress) -> None:
    columns = f"id, source, target, {DIGEST_COLUMNS}, checksum, {', '.join(DETAILS)}"
    no_details = (None,) * (len(DETAILS) + 1)
    done = 0
    with closing(reader.execute(f"SELECT {columns} FROM unit ORDER BY id")) as rows:
        while page := rows.fetchmany(PAGE_ROWS):
            progress("verifying", done, header.revision.units)
            for row in page:
                check_digest(row[1], row[2], row[3:7])
                if row[7:] != no_details:
                    check_details(row[8:], row[7])
            _expect(page[-1][0] <= header.revision.last_id)
            done += len(page)
    _expect(done == header.revision.units)


def _structure(connection: sqlite3.Connection) -> list[Any]:
    """Each table's columns and indexes, leaving out what other programs add, such as statistics."""
    query = "SELECT name FROM main.sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return [
        (
            table,
            connection.execute("SELECT * FROM pragma_table_info(?, 'main')", [table]).fetchall(),
            sorted(
                connection.execute(
                    "SELECT name, [unique] FROM pragma_index_list(?, 'main')", [table]
                )
            ),
        )
        for (table,) in sorted(connection.execute(query))
    ]


@cache
def _structure_of_format(version: int) -> list[Any]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        schema.migrate(connection, 0, version)
        return _structure(connection)


def _expect(holds: bool) -> None:
    if not holds:
        raise schema.BadRecordError
