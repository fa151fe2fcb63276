"""`projects.sqlite`: all that is remembered of projects. It names each memory by its id."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from paramatch.errors import DamagedError, StorageError
from paramatch.matches import Span, Term
from paramatch.memory.schema import uri_of

FILE = "projects.sqlite"
FORMAT = 1
WITHHELD = -1
"""In place of a unit's id: the translation is another client's, and is never stored."""

_DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB
_REMEDY = "Choose Tools > paramatch > Check the Installation, or run `paramatch doctor --repair`"

_TABLES = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS project (
        id TEXT PRIMARY KEY, mark TEXT NOT NULL, data TEXT NOT NULL);
    CREATE INDEX IF NOT EXISTS project_by_mark ON project (mark);
    CREATE TABLE IF NOT EXISTS confirmed (
        project TEXT, place TEXT, wording TEXT NOT NULL, unit INTEGER NOT NULL,
        guesses TEXT NOT NULL, PRIMARY KEY (project, place)) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS blocked (
        owner TEXT, source TEXT, target TEXT, PRIMARY KEY (owner, source, target));
    CREATE TABLE IF NOT EXISTS dismissed (owner TEXT, key TEXT, PRIMARY KEY (owner, key));
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


@dataclass(slots=True)
class Record:
    id: str
    mark: str
    """The random text in the project's `omegat/paramatch.id`, which travels with the folder."""
    folder: str
    name: str
    source_lang: str
    target_lang: str
    former_mark: str = ""
    """The mark that the folder came with, which is that of the project it was copied from."""
    lineage: str = ""
    """The id under which it first confirmed translations, before any move."""
    asked: bool = False
    chosen: float = 0
    """When its attachments were last chosen."""
    client: str | None = None
    references: list[str] = field(default_factory=list)
    own: str | None = None
    """The memory of its translations while it has no client."""
    tm: dict[str, str] = field(default_factory=dict)
    """The memories of its `tm` folder, by penalty."""
    keys_saved: int = 0

    @property
    def owner(self) -> str:
        """Whose blocked wordings and dismissed findings apply."""
        return self.client or self.id


class Confirmed(NamedTuple):
    """A translation that has been put into a memory. The text itself is only there."""

    wording: str
    unit: int
    """Or `WITHHELD`."""
    guesses: list[Span]


class Register:
    """Any thread may use it, and other processes may read. The first write makes the file."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self._read_only = read_only

    def records(self, mark: str | None = None) -> list[Record]:
        """All, or those with this mark. The one whose attachments were chosen last comes first."""
        if mark is None:
            rows = self._read("SELECT data FROM project")
        else:
            rows = self._read("SELECT data FROM project WHERE mark = ?", mark)
        try:
            records = [Record(**json.loads(row[0])) for row in rows]
        except (ValueError, TypeError):
            raise self._damaged() from None
        return sorted(records, key=lambda one: -one.chosen)

    def add(self, record: Record) -> None:
        with self._writing() as connection:
            row = record.id, record.mark, json.dumps(asdict(record))
            connection.execute("INSERT INTO project VALUES (?, ?, ?)", row)

    def update(self, record: Record, **changes: Any) -> None:
        """Only these fields are written, so that threads which change others do not collide."""
        with self._writing() as connection:
            for name, value in changes.items():
                query = "UPDATE project SET data = json_set(data, ?, json(?)) WHERE id = ?"
                connection.execute(query, (f"$.{name}", json.dumps(value), record.id))
        for name, value in changes.items():
            setattr(record, name, value)

    def remove(self, record: Record) -> None:
        self.forget_owner(record.id)
        with self._writing() as connection:
            connection.execute("DELETE FROM confirmed WHERE project = ?", (record.id,))
            connection.execute("DELETE FROM project WHERE id = ?", (record.id,))

    def confirmed(
        self, record: Record, places: Iterable[str] | None = None
    ) -> dict[str, Confirmed]:
        query = "SELECT place, wording, unit, guesses FROM confirmed WHERE project = ?"
        if places is None:
            rows = self._read(query, record.id)
        else:
            query += " AND place IN (SELECT value FROM json_each(?))"
            rows = self._read(query, record.id, json.dumps(list(places)))
        return {
            place: Confirmed(wording, unit, [(start, end) for start, end in json.loads(guesses)])
            for place, wording, unit, guesses in rows
        }

    def set_confirmed(self, record: Record, entries: Mapping[str, Confirmed | None]) -> None:
        if not entries:
            return
        with self._writing() as connection:
            for place, entry in entries.items():
                if entry is None:
                    query = "DELETE FROM confirmed WHERE project = ? AND place = ?"
                    connection.execute(query, (record.id, place))
                else:
                    row = record.id, place, entry.wording, entry.unit, json.dumps(entry.guesses)
                    connection.execute("REPLACE INTO confirmed VALUES (?, ?, ?, ?, ?)", row)

    def blocked(self, owner: str) -> list[Term]:
        query = "SELECT source, target FROM blocked WHERE owner = ? ORDER BY rowid"
        return [Term(*row) for row in self._read(query, owner)]

    def set_blocked(self, owner: str, term: Term, blocked: bool) -> None:
        with self._writing() as connection:
            connection.execute(
                "INSERT OR IGNORE INTO blocked VALUES (?, ?, ?)"
                if blocked
                else "DELETE FROM blocked WHERE owner = ? AND source = ? AND target = ?",
                (owner, term.source, term.target),
            )

    def dismissed(self, owner: str) -> set[str]:
        return {row[0] for row in self._read("SELECT key FROM dismissed WHERE owner = ?", owner)}

    def set_dismissed(self, owner: str, key: str, dismissed: bool) -> None:
        with self._writing() as connection:
            connection.execute(
                "INSERT OR IGNORE INTO dismissed VALUES (?, ?)"
                if dismissed
                else "DELETE FROM dismissed WHERE owner = ? AND key = ?",
                (owner, key),
            )

    def copy_choices(self, owner: str, heir: str) -> None:
        """Give another the wordings that one has blocked, and the findings it has dismissed."""
        self.add_choices(heir, self.blocked(owner), self.dismissed(owner))

    def add_choices(self, owner: str, blocked: list[Term], dismissed: set[str]) -> None:
        if blocked or dismissed:
            with self._writing() as connection:
                terms = [(owner, term.source, term.target) for term in blocked]
                connection.executemany("INSERT OR IGNORE INTO blocked VALUES (?, ?, ?)", terms)
                keys = [(owner, key) for key in dismissed]
                connection.executemany("INSERT OR IGNORE INTO dismissed VALUES (?, ?)", keys)

    def forget_owner(self, owner: str) -> None:
        if self.path.exists():
            with self._writing() as connection:
                connection.execute("DELETE FROM blocked WHERE owner = ?", (owner,))
                connection.execute("DELETE FROM dismissed WHERE owner = ?", (owner,))

    def verify(self) -> None:
        if self._read("PRAGMA integrity_check") not in ([], [("ok",)]):
            raise self._damaged()
        self.records()

    def copy_to(self, path: Path, memory_names: Mapping[str, str]) -> None:
        """A backup also holds the name of each memory's id, which a new computer will not know."""
        with self._connected() as connection:
            connection.execute("VACUUM INTO ?", (uri_of(path),))
        with Register(path)._writing() as connection:
            connection.execute("CREATE TABLE memory (id TEXT PRIMARY KEY, name TEXT NOT NULL)")
            connection.executemany("INSERT INTO memory VALUES (?, ?)", memory_names.items())

    def memory_names(self) -> dict[str, str]:
        """Of a backup."""
        return dict(self._read("SELECT id, name FROM memory"))

    def set_aside(self) -> None:
        self.path.replace(self.path.with_suffix(".damaged"))
        self.path.with_name(f"{self.path.name}-journal").unlink(missing_ok=True)

    def _damaged(self) -> DamagedError:
        return DamagedError(f"{self.path}: is damaged. No unit is lost. {_REMEDY}")

    def _read(self, query: str, *values: str) -> list[Any]:
        if not self.path.exists():
            return []
        with self._connected() as connection:
            return connection.execute(query, values).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._connected() as connection:
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        uri = f"{uri_of(self.path)}?mode={'ro' if self._read_only else 'rwc'}"
        try:
            with closing(sqlite3.connect(uri, 60, isolation_level=None, uri=True)) as connection:
                (version,) = connection.execute("PRAGMA user_version").fetchone()
                if version > FORMAT:
                    raise StorageError(f"{self.path}: is from a newer paramatch; upgrade this one")
                if version < FORMAT:
                    connection.executescript(_TABLES)
                yield connection
        except sqlite3.Error as error:
            # An error with no code is Python's own: a text that is no longer UTF-8.
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE:
                raise self._damaged() from error
            raise StorageError(f"{self.path}: cannot be used: the disk may be full") from error
