"""What a store says of itself: its one row of languages, settings and counts."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, NamedTuple

from xxhash import xxh32_intdigest

from paramatch.errors import InvalidValueError
from paramatch.languages import standard_code
from paramatch.memory.results import Choice
from paramatch.memory.schema import BadRecordError
from paramatch.memory.settings import Settings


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
        if (row := connection.execute(query).fetchone()) is None:
            raise BadRecordError
        return cls(*row)


class Header(NamedTuple):
    source_lang: str
    target_lang: str
    settings: Settings
    following: list[str]
    revision: Revision
    commits: int
    """Counts the transactions, whatever they changed."""
    choices: list[Choice]


def read_header(connection: sqlite3.Connection) -> Header:
    header, found, expected = _read(connection)
    if expected not in (None, found):
        raise BadRecordError
    return header


def finish_transaction(connection: sqlite3.Connection) -> Header:
    """Count this transaction, and renew the header's checksum."""
    connection.execute("UPDATE memory SET commits = commits + 1")
    header, found, _ = _read(connection)
    connection.execute("UPDATE memory SET checksum = ?", (found,))
    return header


def write_settings(connection: sqlite3.Connection, settings: Settings) -> None:
    connection.execute("UPDATE memory SET settings = ?", (json.dumps(asdict(settings)),))


def write_following(connection: sqlite3.Connection, paths: list[str]) -> None:
    connection.execute("UPDATE memory SET following = ?", (json.dumps(paths),))


def write_choices(connection: sqlite3.Connection, choices: Iterable[Choice]) -> None:
    connection.execute("DELETE FROM choice")
    rows = ((choice.a, choice.b, choice.choice) for choice in choices)
    connection.executemany("INSERT INTO choice VALUES (?, ?, ?)", rows)


def _read(connection: sqlite3.Connection) -> tuple[Header, int, Any]:
    """The header, its checksum, and the checksum that was stored with it."""
    rows = connection.execute(
        "SELECT identity, checksum, source_lang, target_lang, settings, following, "
        "last_id, added, removed, commits FROM memory"
    ).fetchall()
    choices = connection.execute("SELECT a, b, choice FROM choice ORDER BY rowid").fetchall()
    try:
        ((identity, expected, *row),) = rows
        source_lang, target_lang, settings, following, *counts, commits = row
        header = Header(
            source_lang,
            target_lang,
            Settings(**json.loads(settings)),
            list(json.loads(following)),
            Revision(identity, *counts),
            commits,
            [Choice(*choice) for choice in choices],
        )
        is_sound = standard_code(source_lang) and standard_code(target_lang)
        if is_sound and 0 <= header.revision.units <= header.revision.last_id:
            return header, xxh32_intdigest(json.dumps([row, choices]).encode()), expected
    except (TypeError, ValueError, AttributeError, InvalidValueError):
        pass
    raise BadRecordError
