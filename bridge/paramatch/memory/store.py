"""One memory's SQLite file. Readers never wait for the writer."""

import json
import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from paramatch.errors import StorageError
from paramatch.memory import schema
from paramatch.memory.records import UNIT_COLUMNS, unit_of
from paramatch.memory.results import Choice
from paramatch.memory.settings import Settings
from paramatch.progress import Progress
from paramatch.units import Unit

PAGE_ROWS = 1024
_KEPT_READERS = 4


class Revision(NamedTuple):
    """How far a store has come. Ids only grow, and none is used twice."""

    identity: str
    last_id: int = 0
    added: int = 0
    removed: int = 0

    @property
    def units(self) -> int:
        return self.added - self.removed

    @property
    def changes(self) -> int:
        return self.added + self.removed

    @classmethod
    def read(cls, connection: sqlite3.Connection) -> "Revision":
        query = "SELECT identity, last_id, added, removed FROM memory"
        return cls(*connection.execute(query).fetchone())


class Store:
    def __init__(self, path: Path, *, read_only: bool = False, durable: bool = True) -> None:
        schema.upgrade(path, read_only=read_only)
        self.path = path
        self.read_only = read_only
        self.closed = False
        self._durable = durable
        self._writer: sqlite3.Connection | None = None
        self._readers: list[sqlite3.Connection] = []
        self._busy_readers = 0
        self._pool = threading.Condition(threading.Lock())
        if not read_only:
            with schema.storage_errors(path):
                self._writer = self._open_writer()
        self.source_lang: str
        self.target_lang: str
        self.source_lang, self.target_lang = self._rows(
            "SELECT source_lang, target_lang FROM memory"
        )[0]

    def _open_writer(self) -> sqlite3.Connection:
        writer = schema.connect(self.path, "rw")
        writer.execute(f"PRAGMA synchronous = {'FULL' if self._durable else 'OFF'}")
        writer.execute("PRAGMA fullfsync = ON")  # a plain fsync does not reach a Mac's disk
        writer.execute("PRAGMA journal_mode = WAL")
        writer.execute(f"PRAGMA journal_size_limit = {8 << 20}")
        writer.execute("PRAGMA temp_store = MEMORY")
        return writer

    def close(self) -> None:
        """The caller lets no transaction run meanwhile."""
        with self._pool:
            self.closed = True
            self._pool.wait_for(lambda: not self._busy_readers)
            while self._readers:
                self._readers.pop().close()
        if self._writer is not None:
            self._writer.close()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All is on disk when this ends, or nothing is. The caller lets one run at a time."""
        if self._writer is None or self.closed:
            raise self._refusal()
        with schema.storage_errors(self.path):
            self._writer.execute("BEGIN IMMEDIATE")
            try:
                yield self._writer
                self._writer.commit()
            finally:
                self._writer.rollback()
                self._writer.execute("PRAGMA shrink_memory")

    @contextmanager
    def view(self) -> Iterator[sqlite3.Connection]:
        """The store as it is at one moment."""
        with schema.storage_errors(self.path):
            reader = self._borrow()
            try:
                reader.execute("BEGIN")
                yield reader
            finally:
                reader.rollback()
                self._give_back(reader)

    def revision(self) -> Revision:
        with self.view() as reader:
            return Revision.read(reader)

    def settings(self) -> Settings:
        return Settings(**json.loads(self._rows("SELECT settings FROM memory")[0][0]))

    def following(self) -> list[str]:
        return list(json.loads(self._rows("SELECT following FROM memory")[0][0]))

    def followed_stamps(self) -> dict[Path, str]:
        rows = self._rows("SELECT path, stamp FROM followed")
        return {Path(os.fsdecode(path)): stamp for path, stamp in rows}

    def choices(self) -> list[Choice]:
        return [
            Choice(*row) for row in self._rows("SELECT a, b, choice FROM choice ORDER BY rowid")
        ]

    def select(self, columns: str, ids: Sequence[int]) -> dict[int, Any]:
        """Rows by id, each starting with its id. A unit that is gone has none."""
        found = {}
        for at in range(0, len(ids), PAGE_ROWS):
            page = ids[at : at + PAGE_ROWS]
            query = f"SELECT id, {columns} FROM unit WHERE id IN (?{',?' * (len(page) - 1)})"
            for row in self._rows(query, page):
                found[row[0]] = row
        return found

    def scan(self, columns: str, after: int = 0, limit: int | None = None) -> Iterator[Any]:
        """Rows from the oldest on, each starting with its id. No lock is held between them."""
        query = f"SELECT id, {columns} FROM unit WHERE id > ? ORDER BY id LIMIT ?"
        left = float("inf") if limit is None else limit
        while left > 0 and (rows := self._rows(query, (after, min(left, PAGE_ROWS)))):
            yield from rows
            after, left = rows[-1][0], left - len(rows)

    def units(self, after: int = 0, limit: int | None = None) -> Iterator[tuple[int, Unit]]:
        return ((row[0], unit_of(row[1:])) for row in self.scan(UNIT_COLUMNS, after, limit))

    def copy_to(self, path: Path, progress: Progress) -> None:
        """Write a store that is one plain file."""
        with self.view() as reader, schema.storage_errors(path):
            Revision.read(reader)  # starts the transaction, so that no change restarts the copy
            copy_store(reader, path, progress)

    def _rows(self, query: str, parameters: Sequence[Any] = ()) -> list[Any]:
        # No context managers here: every match passes this way.
        try:
            reader = self._borrow()
            try:
                return reader.execute(query, parameters).fetchall()
            finally:
                self._give_back(reader)
        except sqlite3.Error as error:
            raise schema.storage_error(self.path, error) from error

    def _borrow(self) -> sqlite3.Connection:
        with self._pool:
            if self.closed:
                raise self._refusal()
            reader = self._readers.pop() if self._readers else schema.connect(self.path, "ro")
            self._busy_readers += 1
            return reader

    def _give_back(self, reader: sqlite3.Connection) -> None:
        with self._pool:
            self._busy_readers -= 1
            if len(self._readers) < _KEPT_READERS:
                self._readers.append(reader)
            else:
                reader.close()
            if self.closed:
                self._pool.notify_all()

    def _refusal(self) -> StorageError:
        state = "has been closed or deleted" if self.closed else "is open for reading only"
        return StorageError(f"the memory {state}")


def copy_store(source: sqlite3.Connection, path: Path, progress: Progress) -> None:
    """The copy is a store of its own, which takes none of the original's caches."""
    with closing(schema.connect(path, "rwc")) as copy:
        source.backup(
            copy,
            pages=1024,
            progress=lambda _, left, total: progress("copying", total - left, total),
        )
        copy.execute("PRAGMA journal_mode = DELETE")
        copy.execute("UPDATE memory SET identity = ?", (schema.new_identity(),))
