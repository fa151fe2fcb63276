"""Makes a damaged store whole again, from what is left of it and from its backups."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from paramatch.atomic import drafting, sync_folder
from paramatch.errors import StorageError
from paramatch.memory import schema
from paramatch.memory.acknowledging import ACKNOWLEDGED_FILE, read_acknowledged
from paramatch.memory.carving import COLUMNS, carve
from paramatch.memory.evidence import Census, census_of, header_of, sound_table
from paramatch.memory.header import Header, finish_transaction, write_choices, write_following
from paramatch.memory.integrity import verify
from paramatch.memory.records import DETAILS, check_details, digest_of
from paramatch.memory.results import Recovery
from paramatch.memory.settings import Settings
from paramatch.memory.store import (
    PAGE_ROWS,
    Revision,
    remove_unused_origins,
)
from paramatch.progress import Progress

DAMAGED_FILE = "damaged.sqlite"
_REPAIRED_FILE = "repaired.sqlite"
_BLOCK_BYTES = 4096

Row = dict[str, Any]


def recover(
    store: Path, backups: Sequence[Path], languages: Sequence[str], progress: Progress
) -> Recovery:
    """Nothing has the store open. It is replaced only by one that has been verified."""
    with (
        schema.storage_errors(store),
        TemporaryDirectory(".part", dir=store.parent, ignore_cleanup_errors=True) as scratch,
    ):
        copy, log = _readable_copy(store, Path(scratch))
        own = header_of(copy)
        header = own or _header_from(backups, languages, store)
        acknowledged = read_acknowledged(store)
        latest = [header, *filter(None, map(header_of, backups))]
        commits = max(acknowledged.commits, *(one.commits for one in latest))
        is_behind = schema.log_of(store).exists() if own is None else commits > own.commits
        is_behind |= acknowledged.is_damaged
        with drafting(store.with_name(_REPAIRED_FILE), private=True) as draft:
            schema.create(draft, header.source_lang, header.target_lang, header.settings)
            with closing(schema.connect(draft, "rw")) as new:
                new.execute("PRAGMA cache_size = -100000")
                new.execute("BEGIN")
                salvage = _Salvage(new, census_of(copy, own), header.revision.last_id, progress)
                result = salvage.run([copy, log], backups, is_behind=is_behind)
                _copy_references(new, copy, backups, salvage.renumbered)
                _write_header(new, header, salvage.last_id, result.units, commits)
                new.commit()
            verify(draft, progress)
        if own is None:
            source = "its last backup" if any(map(header_of, backups)) else "the defaults"
            result.warnings.append(f"its settings and followed paths are now those of {source}")
        if result.lost != 0 and copy.exists():
            kept = copy.replace(store.with_name(DAMAGED_FILE))
            result.warnings.append(f"the damaged store is kept as {kept}, until you delete it")
        finish_repair(store)
    return result


def finish_repair(store: Path) -> None:
    """Put a repaired store in place, if there is one. After a crash it can be done again."""
    if (repaired := store.with_name(_REPAIRED_FILE)).exists():
        for name in (f"{store.name}-wal", f"{store.name}-shm", ACKNOWLEDGED_FILE):
            store.with_name(name).unlink(missing_ok=True)
        shutil.rmtree(store.with_name("cache"), ignore_errors=True)
        sync_folder(store.parent)
        repaired.replace(store)
        sync_folder(store.parent)


class _Salvage:
    def __init__(
        self, new: sqlite3.Connection, census: Census, last_id: int, progress: Progress
    ) -> None:
        self.last_id = last_id
        self.renumbered: set[int] = set()
        self._new = new
        self._census = census
        self._progress = progress
        self._result = Recovery()
        self._digests: set[bytes] = set()
        self._ids: set[int] = set()
        self._without_id: list[Row] = []

    def run(self, own: Sequence[Path], backups: Sequence[Path], *, is_behind: bool) -> Recovery:
        """`is_behind` if the store has lost its latest commits, which its census cannot know."""
        census, result = self._census, self._result
        known_up_to = min(self.last_id, max(census.ids.values(), default=0))
        files = [*((path, False) for path in own), *((path, True) for path in backups)]
        self._take(files, lambda row: row["digest"] in census.ids, until=census.units)
        named = set(census.ids.values())  # some with a damaged digest
        named -= self._ids
        self._take(files, lambda row: row["id"] in named, until=census.units)
        is_certain = census.is_complete or result.units == census.units
        if is_behind or not is_certain:
            after = known_up_to if is_certain else 0
            recent = files[: len(own) + _count_until_whole(backups, self._progress)]
            self._take(recent, lambda row: (row["id"] or 0) > after, until=None)
            result.lost = None
            result.warnings.append(
                "its latest changes may be lost, and units that had been removed may be back"
            )
        else:
            result.lost = max(0, (census.units or 0) - result.units)
        for row in self._without_id:
            self.last_id = row["id"] = self.last_id + 1
            self._insert(row)
        return result

    def _take(
        self, files: list[tuple[Path, bool]], is_wanted: Callable[[Row], bool], until: int | None
    ) -> None:
        """A row whose notes or dates are damaged waits, in case a backup has it whole."""
        partial: list[tuple[Row, bool]] = []
        for path, is_backup in files:
            for row in self._rows(path) if self._result.units != until else ():
                if row["digest"] not in self._digests and is_wanted(row):
                    if _has_whole_details(row):
                        self._keep(row, is_backup)
                    else:
                        partial.append((row | dict.fromkeys((*DETAILS, "checksum")), is_backup))
        before = self._result.units
        for row, is_backup in partial:
            if row["digest"] not in self._digests:
                self._keep(row, is_backup)
        if bare := self._result.units - before:
            self._result.warnings.append(f"{bare:,} of the units lost their notes and dates")

    def _rows(self, path: Path) -> Iterator[Row]:
        """Those whose text has the digest that they, or the census, give."""
        for done, row in enumerate(carve(path)):
            if done % PAGE_ROWS == 0:
                self._progress("salvaging", self._result.units, self._census.units or 0)
            digest = digest_of(row["source"], row["target"], [row[x] for x in COLUMNS[8:11]])
            if digest is not None and (digest == row["digest"] or digest in self._census.ids):
                yield row | {"digest": digest}

    def _keep(self, row: Row, is_backup: bool) -> None:
        self._digests.add(row["digest"])
        self._result.units += 1
        self._result.from_backups += is_backup
        row["id"] = self._census.ids.get(row["digest"], row["id"])
        if row["id"] is None or row["id"] in self._ids or row["id"] > 1 << 40:
            self.renumbered.add(row["id"])
            self._without_id.append(row)
        else:
            self._ids.add(row["id"])
            self.last_id = max(self.last_id, row["id"])
            self._insert(row)

    def _insert(self, row: Row) -> None:
        marks = ", ".join(f":{name}" for name in COLUMNS)
        self._new.execute(f"INSERT INTO unit ({', '.join(COLUMNS)}) VALUES ({marks})", row)


def _has_whole_details(row: Row) -> bool:
    try:
        check_details([row[name] for name in DETAILS], row["checksum"])
    except schema.BadRecordError:
        return False
    return True


def _count_until_whole(backups: Sequence[Path], progress: Progress) -> int:
    """Older backups than that could only bring back what was removed."""
    for count, backup in enumerate(backups, 1):
        with suppress(StorageError):
            verify(backup, progress)
            return count
    return len(backups)


def _readable_copy(store: Path, scratch: Path) -> tuple[Path, Path]:
    """The store with as much of its log as SQLite accepts, and the log as it is."""
    copy, log = scratch / "store", scratch / "log"
    for original, path in ((store, copy), (schema.log_of(store), log)):
        if original.exists():
            _copy_readable_blocks(original, path)
    if log.exists():
        shutil.copyfile(log, schema.log_of(copy))
    with suppress(sqlite3.Error), closing(schema.connect(copy, "rw")) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
    return copy, log


def _copy_readable_blocks(original: Path, path: Path) -> None:
    with original.open("rb", buffering=0) as source, path.open("wb") as copy:
        for at in range(0, os.fstat(source.fileno()).st_size, _BLOCK_BYTES):
            try:
                source.seek(at)
                block = source.read(_BLOCK_BYTES)
            except OSError:  # a bad sector
                block = bytes(_BLOCK_BYTES)
            copy.write(block)


def _header_from(backups: Sequence[Path], languages: Sequence[str], store: Path) -> Header:
    if header := next(filter(None, map(header_of, backups)), None):
        return header
    if len(languages) != 2:
        raise StorageError(f"{store}: too little is left to repair. Restore a backup of it")
    return Header(languages[0], languages[1], Settings(), [], Revision(""), 0, [])


def _copy_references(
    new: sqlite3.Connection, store: Path, backups: Sequence[Path], renumbered: set[int]
) -> None:
    """Every followed file is read again. A unit that loses its references stays."""

    def copy(table: str, columns: str, sources: Sequence[Path]) -> Path | None:
        for path in sources:
            if (rows := sound_table(path, table, columns)) is not None:
                marks = ", ".join("?" * len(columns.split(",")))
                new.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", rows)
                return path
        return None

    everywhere = [store, *backups]
    copy("withdrawn", "digest", everywhere)
    copy("unit_key", "key, unit", everywhere)
    if copy("origin", "id, name", everywhere) == store:
        copy("followed", "id, path, origin, '', mount", [store])
        copy("file_unit", "file, unit", [store])
    for table in ("unit_key", "file_unit"):
        new.execute(f"DELETE FROM {table} WHERE unit NOT IN (SELECT id FROM unit)")
        new.executemany(f"DELETE FROM {table} WHERE unit = ?", [(at,) for at in renumbered])
    new.execute("DELETE FROM file_unit WHERE file NOT IN (SELECT id FROM followed)")
    new.execute("UPDATE unit SET origin = NULL WHERE origin NOT IN (SELECT id FROM origin)")
    remove_unused_origins(new)


def _write_header(
    new: sqlite3.Connection, header: Header, last_id: int, units: int, commits: int
) -> None:
    query = "UPDATE memory SET last_id = ?, added = ?, commits = ?"
    new.execute(query, (last_id, units, commits))
    write_following(new, header.following)
    write_choices(new, header.choices)
    finish_transaction(new)
