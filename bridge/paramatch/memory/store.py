"""One memory's SQLite file. It is open only while it is used, and readers wait for no writer."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from paramatch.errors import DamagedError, StorageError
from paramatch.memory import schema
from paramatch.memory.acknowledging import (
    ACKNOWLEDGED_FILE,
    Acknowledged,
    acknowledge,
    read_acknowledged,
)
from paramatch.memory.connections import Pool
from paramatch.memory.header import Header, Revision, finish_transaction, read_header
from paramatch.memory.records import DIGEST_COLUMNS, UNIT_COLUMNS, check_digest, unit_of
from paramatch.memory.results import Choice
from paramatch.memory.schema import Connection
from paramatch.memory.settings import Settings
from paramatch.units import Unit

__all__ = ["PAGE_ROWS", "Revision", "Store", "remove_unused_origins", "select_units"]

PAGE_ROWS = 1024


class Store:
    def __init__(
        self, path: Path, *, name: str = "", read_only: bool = False, durable: bool = True
    ) -> None:
        self.path = path
        self.name = name
        """The memory's, for messages."""
        self.read_only = read_only
        self.is_damaged = False
        """Whether any use of it has met damage."""
        self.log_holds_removed_text = False
        self._durable = durable
        self._pool = Pool()
        self._header: Header | None = None
        acknowledged = read_acknowledged(path)
        version = schema.format_of(path, name)
        with self.errors():
            header = self._check_header(acknowledged)
            if not read_only:
                if version < len(schema.MIGRATIONS):
                    header = self._migrate(version, header)
                self._header = header
                if path.with_name(ACKNOWLEDGED_FILE).exists():  # it may be damaged
                    acknowledge(path, header)
        self.source_lang, self.target_lang = header.source_lang, header.target_lang

    @property
    def closed(self) -> bool:
        return self._pool.closed

    def close(self) -> None:
        """Waits for the readers and the transaction that are under way."""
        self._pool.close()

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise self._failure(error) from None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All is on disk when this ends, or nothing is. The caller lets one run at a time."""
        with self.connection(writing=True) as writer:
            writer.execute("BEGIN IMMEDIATE")
            try:
                read_header(writer)  # or damage would get a fresh checksum
                yield writer
                header = finish_transaction(writer)
                writer.commit()
                self._header = header
                if self._durable:
                    acknowledge(self.path, header)
            finally:
                writer.rollback()
                writer.execute("PRAGMA cache_size = -2000")
                writer.execute("PRAGMA shrink_memory")

    @contextmanager
    def view(self) -> Iterator[sqlite3.Connection]:
        """The store as it is at one moment."""
        with self.connection() as reader:
            reader.execute("BEGIN")
            try:
                yield reader
            finally:
                reader.rollback()

    @contextmanager
    def connection(self, *, writing: bool = False) -> Iterator[Connection]:
        """For what SQLite cannot do within a transaction."""
        with self.errors():
            connection = self._take(writing)
            try:
                yield connection
            finally:
                self._pool.give_back(connection)

    def empty_log(self) -> None:
        """The log holds older states of pages. While a reader needs them, this is put off."""
        self.log_holds_removed_text = schema.has_log(self.path)
        if not self.log_holds_removed_text:
            return
        with suppress(StorageError), self.connection(writing=True) as writer:
            writer.execute("PRAGMA busy_timeout = 20")
            try:
                is_busy, *_ = writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                self.log_holds_removed_text = bool(is_busy)
            finally:
                writer.execute("PRAGMA busy_timeout = 60000")

    def header(self) -> Header:
        """The owner knows it without opening the store."""
        if self._header is not None and not self.closed:
            return self._header
        with self.view() as reader:
            return read_header(reader)

    def revision(self) -> Revision:
        return self.header().revision

    def settings(self) -> Settings:
        return self.header().settings

    def following(self) -> list[str]:
        return list(self.header().following)

    def choices(self) -> list[Choice]:
        return list(self.header().choices)

    def select(self, columns: str, ids: Sequence[int]) -> dict[int, Any]:
        """Rows by id, each starting with its id. A unit that is gone has none."""
        found = {}
        for at in range(0, len(ids), PAGE_ROWS):
            page = ids[at : at + PAGE_ROWS]
            for row in self.rows(columns, f"id IN (?{',?' * (len(page) - 1)})", page):
                found[row[0]] = row
        return found

    def scan(self, columns: str, after: int = 0, limit: int | None = None) -> Iterator[Any]:
        """Rows from the oldest on, each starting with its id. No lock is held between them."""
        where = "id > ? ORDER BY id LIMIT ?"
        left = float("inf") if limit is None else limit
        while left > 0 and (rows := self.rows(columns, where, (after, min(left, PAGE_ROWS)))):
            if rows[-1][0] <= after:
                raise self._failure(schema.BadRecordError())
            yield from rows
            after, left = rows[-1][0], left - len(rows)

    def units(self, after: int = 0, limit: int | None = None) -> Iterator[tuple[int, Unit]]:
        with self.errors():
            for row in self.scan(UNIT_COLUMNS, after, limit):
                yield row[0], unit_of(row[1:])

    def rows(self, columns: str, where: str, parameters: Sequence[Any]) -> list[Any]:
        # No context managers here: every match passes this way.
        try:
            reader = self._take(writing=False)
            try:
                return select_units(reader, columns, where, parameters)
            finally:
                self._pool.give_back(reader)
        except sqlite3.Error as error:
            raise self._failure(error) from None

    def _failure(self, error: sqlite3.Error | OSError) -> StorageError:
        failure = schema.storage_error(self.path, error, self.name)
        self.is_damaged |= isinstance(failure, DamagedError)
        return failure

    def _take(self, writing: bool) -> Connection:
        if writing and self.read_only:
            raise StorageError("the memory is open for reading only")
        connection = self._pool.take(self._connect_writer if writing else self._connect)
        if connection is None:
            raise StorageError("the memory has been closed or deleted")
        return connection

    def _connect(self) -> Connection:
        if self.read_only:
            return schema.connect_reader(self.path)
        try:
            return self._connect_writer()
        except sqlite3.OperationalError:  # searches go on when the disk is full
            reader = schema.connect_reader(self.path)
            reader.reusable = False
            return reader

    def _connect_writer(self) -> Connection:
        writer = schema.connect(self.path, "rw")
        try:
            writer.execute(f"PRAGMA synchronous = {'FULL' if self._durable else 'OFF'}")
            writer.execute("PRAGMA fullfsync = ON")  # a plain fsync does not reach a Mac's disk
            writer.execute("PRAGMA journal_mode = WAL")
            writer.execute(f"PRAGMA journal_size_limit = {8 << 20}")
            writer.execute("SELECT 1 FROM sqlite_master LIMIT 1")
        except BaseException:
            writer.close()
            raise
        return writer

    def _check_header(self, acknowledged: Acknowledged) -> Header:
        """Without writing, so that a damaged log is still there for a repair to read."""
        with closing(schema.connect_reader(self.path)) as reader:
            reader.execute("BEGIN")
            header = read_header(reader)
        if acknowledged.exceeds(header):
            raise schema.BadRecordError
        return header

    def _migrate(self, version: int, header: Header) -> Header:
        """Format 1 left removed text in free pages and in snapshots, so both are cleared."""
        if header.revision.removed:
            for snapshot in ("index", "concordance-source", "concordance-target"):
                (self.path.parent / "cache" / snapshot).unlink(missing_ok=True)
        with closing(self._connect_writer()) as writer:
            if header.revision.removed:
                writer.execute("PRAGMA temp_store = FILE")
                with suppress(sqlite3.DatabaseError):  # no room for a copy is no reason to refuse
                    writer.execute("VACUUM")
            schema.migrate(writer, version)
            writer.execute("BEGIN")
            remove_unused_origins(writer)
            header = finish_transaction(writer)
            writer.commit()
        return header


def select_units(
    connection: sqlite3.Connection, columns: str, where: str, parameters: Sequence[Any] = ()
) -> list[Any]:
    """Rows that start with their id. If the source and target come next, they are verified."""
    if not columns.startswith("source, target"):
        query = f"SELECT id, {columns} FROM unit WHERE {where}"
        return connection.execute(query, parameters).fetchall()
    query = f"SELECT id, {columns}, {DIGEST_COLUMNS} FROM unit WHERE {where}"
    rows = connection.execute(query, parameters).fetchall()
    for row in rows:
        check_digest(row[1], row[2], row[-4:])
    return [row[:-4] for row in rows]


def remove_unused_origins(connection: sqlite3.Connection) -> None:
    """A file's path may name a client. This reads every unit."""
    connection.execute(
        "DELETE FROM origin WHERE id NOT IN (SELECT origin FROM followed) "
        "AND id NOT IN (SELECT DISTINCT origin FROM unit WHERE origin IS NOT NULL)"
    )
