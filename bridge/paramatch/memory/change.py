"""One transaction on a store's units, mirrored in a batch for its index."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice, repeat

from paramatch import _kernel
from paramatch.errors import printable
from paramatch.memory.records import DETAILS, columns_of, context_parts
from paramatch.memory.store import Revision, remove_unused_origins
from paramatch.units import Unit

# Rows go in by one statement, so that the GIL changes hands once for all of them.
ROWS_AT_ONCE = 256
# Digests land all over their index, so inserting crawls once that has outgrown SQLite's cache.
_LEAST_CACHE_MB = 96
_UNITS_A_CACHE_MB = 16_000
_NEARBY_IDS = 2000


class Change:
    """A *dependent* unit is there only for the followed files and the keys that refer to it."""

    def __init__(
        self,
        connection: sqlite3.Connection,
        index: _kernel.Index,
        check_cancelled: Callable[[], None],
    ) -> None:
        self.connection = connection
        self.batch = _kernel.Batch()
        self.added = 0
        self.removed: list[int] = []
        self.before = Revision.read(connection)
        self.may_hold_removed_text = False
        """Whether the store's log should be emptied afterwards."""
        self._index = index
        self._check_cancelled = check_cancelled
        self._last_id = self.before.last_id
        self._origins: dict[str, int] = {}
        self._left_origins: dict[int, int] = {}
        self._cache_mb = 0

    def add(
        self,
        units: Iterable[Unit],
        *,
        dependent: bool = False,
        stored: Iterable[str | None] | None = None,
    ) -> list[int]:
        """The id of each unit, which is an old one if the store had it."""
        ids: list[int] = []
        remaining, times = iter(units), iter(repeat(None) if stored is None else stored)
        while page := list(islice(remaining, ROWS_AT_ONCE)):
            self._check_cancelled()
            if len(page) == ROWS_AT_ONCE:
                self._fit_cache()
            ids += self._add_page(page, dependent, list(islice(times, len(page))))
        return ids

    def update(self, unit_id: int, unit: Unit) -> None:
        """Change all but a unit's text and context."""
        self._leave_origin_of(unit_id)
        query = "SELECT stored FROM unit WHERE id = ?"
        columns = columns_of([unit], self.connection.execute(query, (unit_id,)).fetchone())
        values = {name: columns.get(name, [None])[0] for name in (*DETAILS, "checksum")}
        values["origin"] = self.origin_id(unit.origin) if unit.origin else None
        assignments = ", ".join(f"{name} = ?" for name in values)
        query = f"UPDATE unit SET {assignments} WHERE id = ?"
        self.connection.execute(query, (*values.values(), unit_id))

    def remove(self, ids: Iterable[int]) -> None:
        """What a followed file gave is *withdrawn*: reading the file does not bring it back."""
        execute = self.connection.execute
        for unit_id in ids:
            self._check_cancelled()
            if execute("DELETE FROM file_unit WHERE unit = ?", (unit_id,)).rowcount:
                query = "INSERT OR IGNORE INTO withdrawn SELECT digest FROM unit WHERE id = ?"
                execute(query, (unit_id,))
            execute("DELETE FROM unit_key WHERE unit = ?", (unit_id,))
            self._delete(unit_id)

    def remove_unreferenced(self, ids: Iterable[int]) -> None:
        """Those that are dependent, and that no file or key refers to any more."""
        query = (
            "SELECT 1 FROM unit WHERE id = :id AND dependent "
            "AND NOT EXISTS (SELECT 1 FROM file_unit WHERE unit = :id) "
            "AND NOT EXISTS (SELECT 1 FROM unit_key WHERE unit = :id)"
        )
        for unit_id in ids:
            self._check_cancelled()
            if self.connection.execute(query, {"id": unit_id}).fetchone():
                self._delete(unit_id)

    def origin_id(self, name: str) -> int:
        if name not in self._origins:
            text = printable(name)
            self.connection.execute("INSERT OR IGNORE INTO origin (name) VALUES (?)", (text,))
            query = "SELECT id FROM origin WHERE name = ?"
            (self._origins[name],) = self.connection.execute(query, (text,)).fetchone()
        return self._origins[name]

    def leave_origin(self, origin: int, near: int = 0) -> None:
        """Have it deleted at the end if nothing has it, which is looked for first near an id."""
        self._left_origins[origin] = near
        self.may_hold_removed_text = True

    def finish(self) -> Revision:
        if not all(map(self._is_used_nearby, self._left_origins)):
            remove_unused_origins(self.connection)
        self.connection.execute(
            "UPDATE memory SET last_id = ?, added = added + ?, removed = removed + ?",
            (self._last_id, self.added, len(self.removed)),
        )
        return Revision.read(self.connection)

    def _delete(self, unit_id: int) -> None:
        self._leave_origin_of(unit_id)
        if self.connection.execute("DELETE FROM unit WHERE id = ?", (unit_id,)).rowcount:
            self.removed.append(unit_id)

    def _leave_origin_of(self, unit_id: int) -> None:
        query = "SELECT origin FROM unit WHERE id = ?"
        for (origin,) in self.connection.execute(query, (unit_id,)).fetchall():
            self.may_hold_removed_text = True
            if origin is not None:
                self.leave_origin(origin, unit_id)

    def _is_used_nearby(self, origin: int) -> bool:
        """Origins have no index, which would slow imports. A file's units lie together."""
        query = "SELECT 1 FROM unit WHERE origin = ? AND id BETWEEN ? AND ? LIMIT 1"
        return any(
            self.connection.execute(query, (origin, at - _NEARBY_IDS, at + _NEARBY_IDS)).fetchone()
            for at in (self._left_origins[origin], self._last_id)
        )

    def _fit_cache(self) -> None:
        wanted = max(_LEAST_CACHE_MB, (self.before.units + self.added) // _UNITS_A_CACHE_MB)
        if wanted != self._cache_mb:
            self.connection.execute(f"PRAGMA cache_size = -{wanted << 10}")
            self._cache_mb = wanted

    def _add_page(
        self, units: list[Unit], dependent: bool, times: list[str | None]
    ) -> Sequence[int]:
        columns = columns_of(units, times)
        ids = columns["id"] = range(self._last_id + 1, self._last_id + 1 + len(units))
        origins = [unit.origin for unit in units]
        if any(origins):
            known = {name: self.origin_id(name) for name in set(origins) if name}
            columns["origin"] = list(map(known.get, origins))  # type: ignore[arg-type]
        row = f"({int(dependent)}{', ?' * len(columns)})"
        # OR FAIL spares SQLite a journal for the statement: a failure undoes the whole change.
        inserted = self.connection.execute(
            f"INSERT OR FAIL INTO unit (dependent, {', '.join(columns)}) "
            f"VALUES {','.join([row] * len(units))} ON CONFLICT (digest) DO NOTHING",
            list(chain.from_iterable(zip(*columns.values(), strict=True))),
        ).rowcount
        found: Sequence[int] = ids
        new_ids: Sequence[int] = ids
        if inserted < len(units):
            found = self._find(columns["digest"], keep=not dependent)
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
        query = f"SELECT digest, id, dependent FROM unit WHERE {among}"
        ids = {}
        for digest, unit_id, dependent in self.connection.execute(query, digests).fetchall():
            ids[digest] = unit_id
            if dependent and keep:
                self.connection.execute("UPDATE unit SET dependent = 0 WHERE id = ?", (unit_id,))
        return [ids[bytes(digest)] for digest in digests]
