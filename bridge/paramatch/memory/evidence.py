"""What SQLite can still read of a damaged store."""

import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

from paramatch.memory import schema
from paramatch.memory.header import Header, read_header

_UNREADABLE = (sqlite3.Error, UnicodeDecodeError, MemoryError)


@dataclass
class Census:
    """Which units the store held. Its table and its index of digests each name them all."""

    ids: dict[bytes, int] = field(default_factory=dict)
    """By digest."""
    units: int | None = None
    is_complete: bool = False
    """If so, a unit that it does not name had been removed."""


def header_of(path: Path) -> Header | None:
    with suppress(*_UNREADABLE), closing(schema.connect_reader(path)) as reader:
        return read_header(reader)
    return None


def census_of(path: Path, header: Header | None) -> Census:
    by_id = _rows(path, "SELECT id, digest FROM main.unit NOT INDEXED")
    by_digest = _rows(path, "SELECT digest, id FROM main.unit INDEXED BY sqlite_autoindex_unit_1")
    pairs = [*by_id, *(row[::-1] for row in by_digest)]
    census = Census({digest: at for at, digest in pairs if _is_entry(at, digest)})
    if header is not None:
        census.units = header.revision.units
    elif by_id and set(by_id) == {row[::-1] for row in by_digest}:
        census.units = len(by_id)
    census.is_complete = any(
        len(rows) == census.units
        and all(_is_entry(*row[::step]) for row in rows)
        and all(a[0] < b[0] for a, b in pairwise(rows))
        for rows, step in ((by_id, 1), (by_digest, -1))
    )
    return census


def sound_table(path: Path, table: str, columns: str) -> list[Any] | None:
    """Its rows, or None if it is damaged."""
    with suppress(*_UNREADABLE), closing(schema.connect_reader(path)) as reader:
        if reader.execute(f"PRAGMA integrity_check({table})").fetchall() == [("ok",)]:
            return reader.execute(f"SELECT {columns} FROM {table}").fetchall()
    return None


def _rows(path: Path, query: str) -> list[Any]:
    """Up to the first that cannot be read."""
    rows = []
    with suppress(*_UNREADABLE), closing(schema.connect_reader(path)) as reader:
        for row in reader.execute(query):
            rows.append(row)
    return rows


def _is_entry(unit_id: object, digest: object) -> bool:
    return type(unit_id) is int and unit_id > 0 and type(digest) is bytes and len(digest) == 16
