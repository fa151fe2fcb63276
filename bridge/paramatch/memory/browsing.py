"""Looking through a store's units without loading them."""

import re
import unicodedata
from dataclasses import dataclass, fields
from datetime import datetime
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from paramatch.errors import InvalidValueError
from paramatch.memory.records import (
    DATED,
    MAX_ID,
    PROJECT,
    UNIT_COLUMNS,
    check_text,
    stored_unit_of,
)
from paramatch.memory.results import Conflict, Page
from paramatch.memory.schema import reporting
from paramatch.memory.store import Store, select_units
from paramatch.progress import Progress
from paramatch.text.forms import spellings

MAX_FILTER_CHARS = 1000

_COLUMNS = f"{UNIT_COLUMNS}, {DATED}"
_COMPARED = 8
"""How many of a source's translations, the newest, decide its place among the conflicts."""


@dataclass(frozen=True, slots=True)
class Filter:
    """A unit must meet all that is given. Texts are found anywhere, and in any case."""

    text: str | None = None
    """In the source or the target."""
    source: str | None = None
    target: str | None = None
    origin: str | None = None
    author: str | None = None
    project: str | None = None
    since: str | None = None
    """A day or a moment, such as `2020-03-12`. Both ends count."""
    until: str | None = None

    def sql(self) -> tuple[str, list[str]]:
        """A condition on the table `unit`, and its parameters."""
        conditions, parameters = ["1"], []
        for name in (one.name for one in fields(self)):
            if not (value := getattr(self, name)):
                continue
            check_text(name, value)
            if len(value) > MAX_FILTER_CHARS:
                raise InvalidValueError(name, f"is over {MAX_FILTER_CHARS:,} characters")
            condition, values = _condition(name, value)
            conditions.append(condition)
            parameters += values
        return " AND ".join(conditions), parameters


def browse(store: Store, among: Filter, before: int | None, limit: int) -> Page:
    if limit < 1:
        raise InvalidValueError("limit", "must be 1 or more")
    condition, parameters = among.sql()
    where = f"id < ? AND {condition} ORDER BY id DESC LIMIT ?"
    start = MAX_ID if before is None else max(0, min(before, MAX_ID))
    rows = store.rows(_COLUMNS, where, [start, *parameters, min(limit + 1, MAX_ID)])
    with store.errors():
        units = list(map(stored_unit_of, rows[:limit]))
    return Page(units, units[-1].id if len(rows) > limit else None)


def count(store: Store, among: Filter) -> int:
    condition, parameters = among.sql()
    if not parameters:
        return store.revision().units
    with store.view() as reader:
        query = f"SELECT count(*) FROM unit WHERE {condition}"
        return int(reader.execute(query, parameters).fetchone()[0])


def conflicts(store: Store, limit: int, progress: Progress) -> list[Conflict]:
    if limit < 1:
        raise InvalidValueError("limit", "must be 1 or more")
    query = "SELECT group_concat(id) FROM unit GROUP BY source HAVING min(target) != max(target)"
    with store.view() as reader:
        with reporting(reader, lambda: progress("comparing", 0, 0)):
            groups = [ids for (ids,) in reader.execute(query)]
        ranked = []
        for done, ids in enumerate(groups):
            if done % 256 == 0:
                progress("comparing", done, len(groups))
            query = f"SELECT target, max(id) FROM unit WHERE id IN ({ids}) GROUP BY 1"
            wordings = reader.execute(f"{query} ORDER BY 2 DESC LIMIT {_COMPARED}").fetchall()
            ranked.append((_difference([target for target, _ in wordings]), wordings[0][1], ids))
        found = []
        for difference, _, ids in sorted(ranked, reverse=True)[:limit]:
            where = f"id IN ({ids}) ORDER BY {DATED} DESC, id DESC"
            units = list(map(stored_unit_of, select_units(reader, _COLUMNS, where)))
            found.append(Conflict(units[0].source, units, difference))
    return found


def _difference(targets: list[str]) -> float:
    """Between the two that differ most. Other figures count as wholly different."""
    pairs = list(combinations(targets, 2))
    figures = {target: sorted(re.findall(r"\d", target)) for target in targets}
    if any(figures[a] and figures[b] and figures[a] != figures[b] for a, b in pairs):
        return 1.0
    return min(0.99, max(Levenshtein.normalized_distance(a, b) for a, b in pairs))


def _condition(name: str, value: str) -> tuple[str, list[str]]:
    if name in ("since", "until"):
        try:
            datetime.fromisoformat(value)
        except ValueError:
            raise InvalidValueError(name, "must be a date such as 2020-03-12") from None
        if name == "since":
            return f"{DATED} >= ?", [value.removesuffix("Z")]
        return f"{DATED} <= ?", [value + "~"]  # after every moment that starts so
    if name == "origin":
        condition, values = _containing(["name"], value)
        return f"origin IN (SELECT id FROM origin WHERE {condition})", values
    columns = {
        "text": ["source", "target"],
        "author": ["created_by", "changed_by"],
        "project": [PROJECT],
    }
    return _containing(columns.get(name, [name]), value)


def _containing(columns: list[str], text: str) -> tuple[str, list[str]]:
    """LIKE is quick, but knows the case of ASCII alone, so GLOB has the last word."""
    conditions, values = [], []
    for form in {unicodedata.normalize(form, text) for form in ("NFC", "NFD")}:
        choices = [_cases(letter) for letter in form]
        like = "".join(each[0] if each.isascii() or len(each) == 1 else "_" for each in choices)
        glob = "".join(f"[{each}]" if len(each) > 1 or each in "*?[" else each for each in choices)
        for column in columns:
            conditions.append(f"({column} LIKE ? AND {column} GLOB ?)")
            values += [f"%{like}%", f"*{glob}*"]
    return f"({' OR '.join(conditions)})", values


def _cases(letter: str) -> str:
    forms = {*spellings(letter), letter.lower(), letter.upper(), letter.upper().lower()}
    forms |= set("σς") if letter in "Σσς" else set()
    return "".join(sorted(form for form in forms if len(form) == 1))
