"""The followed files and the keys that refer to units, and moving units together with them."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, repeat
from pathlib import Path
from typing import Any

from xxhash import xxh3_128_digest

from paramatch.memory.change import ROWS_AT_ONCE, Change
from paramatch.memory.records import DATED, UNIT_COLUMNS, digest, now, unit_of
from paramatch.memory.store import select_units
from paramatch.units import Unit


@dataclass(slots=True)
class Entry:
    """A unit with all that its store knows of it but its id."""

    unit: Unit
    stored: str | None
    dependent: bool
    files: list[tuple[int, str]] = field(default_factory=list)
    """Each followed file that holds it, with the file's stamp."""
    keys: list[bytes] = field(default_factory=list)

    def without_files(self, unit: Unit) -> "Entry":
        return Entry(unit, self.stored, self.dependent and not self.files, [], self.keys)


def read_entries(connection: sqlite3.Connection, ids: Sequence[int]) -> dict[int, Entry]:
    entries = {}
    for page in _pages(ids):
        among = f"IN (?{',?' * (len(page) - 1)})"
        columns = f"{UNIT_COLUMNS}, stored, dependent"
        for row in select_units(connection, columns, f"id {among} ORDER BY id", page):
            entries[row[0]] = Entry(unit_of(row[1:]), row[-2], bool(row[-1]))
        query = f"SELECT unit, id, stamp FROM file_unit JOIN followed ON file = id AND unit {among}"
        for unit_id, file, stamp in connection.execute(query, page).fetchall():
            entries[unit_id].files.append((file, stamp))
        query = f"SELECT unit, key FROM unit_key WHERE unit {among}"
        for unit_id, key in connection.execute(query, page).fetchall():
            entries[unit_id].keys.append(key)
    return entries


def insert_entries(change: Change, entries: Sequence[Entry]) -> list[int]:
    """A key that now has another unit, or a file that has changed, is not referred to again."""
    ids: list[int] = []
    for dependent, group in groupby(entries, lambda entry: entry.dependent):
        alike = list(group)
        times = [entry.stored for entry in alike]
        ids += change.add([entry.unit for entry in alike], dependent=dependent, stored=times)
    execute = change.connection.execute
    for unit_id, entry in zip(ids, entries, strict=True):
        for key in entry.keys:
            execute("INSERT OR IGNORE INTO unit_key VALUES (?, ?)", (key, unit_id))
        for file, stamp in entry.files:
            execute("DELETE FROM withdrawn WHERE digest = ?", (digest(entry.unit),))
            query = "SELECT id, ? FROM followed WHERE id = ? AND stamp = ?"
            execute(f"INSERT OR IGNORE INTO file_unit {query}", (unit_id, file, stamp))
    return ids


def add_keyed(change: Change, units: Sequence[Unit], keys: Sequence[str | None]) -> list[int]:
    """Each unit takes the place of the one that had its key."""
    ids: list[int] = []
    moment = now("milliseconds")
    for is_keyed, group in groupby(zip(units, keys, strict=True), lambda pair: pair[1] is not None):
        ids += change.add((unit for unit, _ in group), dependent=is_keyed, stored=repeat(moment))
    superseded = []
    for unit_id, unit, key in zip(ids, units, keys, strict=True):
        if key is None or (earlier := _unit_of_key(change, key)) == [unit_id]:
            continue
        query = "INSERT OR REPLACE INTO unit_key VALUES (?, ?)"
        change.connection.execute(query, (_hashed(key), unit_id))
        superseded += earlier
        if unit_id <= change.before.last_id:
            redate(change, unit_id, unit.changed or unit.created or now())
    change.remove_unreferenced(superseded)
    return ids


def remove_keys(change: Change, keys: Iterable[str]) -> None:
    for key in keys:
        earlier = _unit_of_key(change, key)
        change.connection.execute("DELETE FROM unit_key WHERE key = ?", (_hashed(key),))
        change.remove_unreferenced(earlier)


def redate(change: Change, unit_id: int, date: str) -> None:
    """A wording that is chosen again is as new as that choice."""
    where = f"id = ? AND coalesce({DATED}, '') < ?"
    for row in select_units(change.connection, UNIT_COLUMNS, where, (unit_id, date)):
        change.update(unit_id, replace(unit_of(row[1:]), changed=date))


def set_file(change: Change, path: Path, stamp: str, mount: Path, units: Iterable[Unit]) -> None:
    """Make these the units that a followed file holds."""
    execute = change.connection.execute
    execute(
        "INSERT INTO followed (path, origin, stamp, mount) VALUES (?, ?, ?, ?) "
        "ON CONFLICT (path) DO UPDATE SET stamp = excluded.stamp, mount = excluded.mount",
        (os.fsencode(path), change.origin_id(str(path)), stamp, os.fsencode(mount)),
    )
    query = "SELECT id, origin FROM followed WHERE path = ?"
    file, origin = execute(query, (os.fsencode(path),)).fetchone()
    if withdrawn := {row[0] for row in execute("SELECT digest FROM withdrawn")}:
        units = (unit for unit in units if bytes(digest(unit)) not in withdrawn)
    before = _units_of_file(change, file)
    held = set(change.add(units, dependent=True))
    for page in _pages(sorted(held - before)):
        rows = ",".join([f"(?, {file})"] * len(page))
        execute(f"INSERT OR FAIL INTO file_unit (unit, file) VALUES {rows}", page)
    _leave_file(change, file, origin, sorted(before - held))


def forget_file(change: Change, file: int) -> None:
    execute = change.connection.execute
    (origin,) = execute("SELECT origin FROM followed WHERE id = ?", (file,)).fetchone()
    _leave_file(change, file, origin, sorted(_units_of_file(change, file)))
    execute("DELETE FROM followed WHERE id = ?", (file,))
    change.leave_origin(origin)


def _units_of_file(change: Change, file: int) -> set[int]:
    query = "SELECT unit FROM file_unit WHERE file = ?"
    return {row[0] for row in change.connection.execute(query, (file,))}


def _leave_file(change: Change, file: int, origin: int, ids: list[int]) -> None:
    execute = change.connection.execute
    for unit_id in ids:
        execute("DELETE FROM file_unit WHERE file = ? AND unit = ?", (file, unit_id))
        query = "SELECT origin FROM file_unit JOIN followed ON file = id WHERE unit = ?"
        if other := execute(query, (unit_id,)).fetchone():
            query = "UPDATE unit SET origin = ? WHERE id = ? AND origin = ? AND dependent"
            execute(query, (other[0], unit_id, origin))
    change.remove_unreferenced(ids)


def _unit_of_key(change: Change, key: str) -> list[int]:
    query = "SELECT unit FROM unit_key WHERE key = ?"
    return [row[0] for row in change.connection.execute(query, (_hashed(key),))]


def _hashed(key: str) -> bytes:
    """A key may quote its segment."""
    return xxh3_128_digest(key.encode(errors="surrogatepass"))


def _pages(items: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (items[at : at + ROWS_AT_ONCE] for at in range(0, len(items), ROWS_AT_ONCE))
