"""One transaction on a store, mirrored in a batch for its index."""

import json
import os
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path

from paramatch import _kernel
from paramatch.memory.records import columns_of, context_parts
from paramatch.memory.results import Choice
from paramatch.memory.settings import Settings
from paramatch.memory.store import Revision
from paramatch.units import Unit

# Rows go in by one statement, so that the GIL changes hands once for all of them.
_ROWS_AT_ONCE = 256
# Digests land all over their index, so inserting crawls once that has outgrown SQLite's cache.
_LEAST_CACHE_MB = 96
_UNITS_A_CACHE_MB = 16_000


class Change:
    """A unit that came only from followed files goes when the last of them does."""

    def __init__(self, connection: sqlite3.Connection, index: _kernel.Index) -> None:
        self.batch = _kernel.Batch()
        self.added = 0
        self.removed: list[int] = []
        self._connection = connection
        self._index = index
        self._before = Revision.read(connection)
        self._last_id = self._before.last_id
        self._origins: dict[str, int] = {}
        self._cache_mb = 0

    def add(self, units: Iterable[Unit], *, followed: bool = False) -> list[int]:
        """The id of each unit, which is an old one if the store had it."""
        ids: list[int] = []
        remaining = iter(units)
        while page := list(islice(remaining, _ROWS_AT_ONCE)):
            if len(page) == _ROWS_AT_ONCE:
                self._fit_cache()
            ids += self._add_page(page, followed)
        return ids

    def remove(self, ids: Iterable[int]) -> None:
        for unit_id in ids:
            if self._connection.execute("DELETE FROM unit WHERE id = ?", (unit_id,)).rowcount:
                self._connection.execute("DELETE FROM holding WHERE unit = ?", (unit_id,))
                self.removed.append(unit_id)

    def set_file(self, path: Path, stamp: str, units: Iterable[Unit]) -> None:
        """Make these the units that a followed file holds."""
        execute = self._connection.execute
        execute(
            "INSERT INTO followed (path, origin, stamp) VALUES (?, ?, ?) "
            "ON CONFLICT (path) DO UPDATE SET stamp = excluded.stamp",
            (os.fsencode(path), self._origin(str(path)), stamp),
        )
        query = "SELECT id, origin FROM followed WHERE path = ?"
        file, origin = execute(query, (os.fsencode(path),)).fetchone()
        before = {row[0] for row in execute("SELECT unit FROM holding WHERE file = ?", (file,))}
        now = set(self.add(units, followed=True))
        for at in range(0, len(new := sorted(now - before)), _ROWS_AT_ONCE):
            page = new[at : at + _ROWS_AT_ONCE]
            rows = ",".join([f"(?, {file})"] * len(page))
            execute(f"INSERT OR FAIL INTO holding (unit, file) VALUES {rows}", page)
        for unit_id in sorted(before - now):
            self._leave_file(unit_id, file, origin)

    def forget_file(self, path: Path) -> None:
        self.set_file(path, "", ())
        self._connection.execute("DELETE FROM followed WHERE path = ?", (os.fsencode(path),))

    def finish(self) -> Revision:
        self._connection.execute(
            "UPDATE memory SET last_id = ?, added = added + ?, removed = removed + ?",
            (self._last_id, self.added, len(self.removed)),
        )
        return Revision.read(self._connection)

    def _fit_cache(self) -> None:
        wanted = max(_LEAST_CACHE_MB, (self._before.units + self.added) // _UNITS_A_CACHE_MB)
        if wanted != self._cache_mb:
            self._connection.execute(f"PRAGMA cache_size = -{wanted << 10}")
            self._cache_mb = wanted

    def _leave_file(self, unit_id: int, file: int, origin: int) -> None:
        execute = self._connection.execute
        execute("DELETE FROM holding WHERE file = ? AND unit = ?", (file, unit_id))
        query = "SELECT origin FROM holding JOIN followed ON file = id WHERE unit = ?"
        if other := execute(query, (unit_id,)).fetchone():
            query = "UPDATE unit SET origin = ? WHERE id = ? AND origin = ? AND lent"
            execute(query, (other[0], unit_id, origin))
        elif execute("DELETE FROM unit WHERE id = ? AND lent", (unit_id,)).rowcount:
            self.removed.append(unit_id)

    def _add_page(self, units: list[Unit], followed: bool) -> Sequence[int]:
        columns = columns_of(units)
        ids = columns["id"] = range(self._last_id + 1, self._last_id + 1 + len(units))
        origins = [unit.origin for unit in units]
        if any(origins):
            known = {name: self._origin(name) for name in set(origins) if name}
            columns["origin"] = list(map(known.get, origins))  # type: ignore[arg-type]
        row = f"({int(followed)}{', ?' * len(columns)})"
        # OR FAIL spares SQLite a journal for the statement: a failure undoes the whole change.
        inserted = self._connection.execute(
            f"INSERT OR FAIL INTO unit (lent, {', '.join(columns)}) "
            f"VALUES {','.join([row] * len(units))} ON CONFLICT (digest) DO NOTHING",
            list(chain.from_iterable(zip(*columns.values(), strict=True))),
        ).rowcount
        found: Sequence[int] = ids
        new_ids: Sequence[int] = ids
        if inserted < len(units):
            found = self._find(columns["digest"], keep=not followed)
            new_ids = [given for given, real in zip(ids, found, strict=True) if given == real]
            units = [units[unit_id - ids[0]] for unit_id in new_ids]
        if inserted:
            contexts = [context_parts(unit.context) for unit in units] if "key" in columns else []
            self._index.stage(self.batch, new_ids, [unit.source for unit in units], contexts)
            self._last_id = new_ids[-1]
            self.added += inserted
        return found

    def _find(self, digests: Sequence[bytearray], *, keep: bool) -> list[int]:
        among = f"digest IN (?{',?' * (len(digests) - 1)})"
        rows = self._connection.execute(f"SELECT digest, id, lent FROM unit WHERE {among}", digests)
        ids = {}
        for digest, unit_id, followed_only in rows.fetchall():
            ids[digest] = unit_id
            if followed_only and keep:
                self._connection.execute("UPDATE unit SET lent = 0 WHERE id = ?", (unit_id,))
        return [ids[bytes(digest)] for digest in digests]

    def _origin(self, name: str) -> int:
        if name not in self._origins:
            text = name.encode(errors="replace").decode()  # a file's name need not be text
            self._connection.execute("INSERT OR IGNORE INTO origin (name) VALUES (?)", (text,))
            query = "SELECT id FROM origin WHERE name = ?"
            (self._origins[name],) = self._connection.execute(query, (text,)).fetchone()
        return self._origins[name]


def write_settings(connection: sqlite3.Connection, settings: Settings) -> None:
    connection.execute("UPDATE memory SET settings = ?", (json.dumps(asdict(settings)),))


def write_following(connection: sqlite3.Connection, paths: list[str]) -> None:
    connection.execute("UPDATE memory SET following = ?", (json.dumps(paths),))


def write_choices(connection: sqlite3.Connection, choices: Iterable[Choice]) -> None:
    connection.execute("DELETE FROM choice")
    rows = ((choice.a, choice.b, choice.choice) for choice in choices)
    connection.executemany("INSERT INTO choice VALUES (?, ?, ?)", rows)
