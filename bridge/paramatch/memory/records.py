"""Units as rows of the store, and back."""

import json
from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from pydantic_core import to_json
from xxhash import xxh3_128_digest

from paramatch.errors import InvalidValueError
from paramatch.units import MAX_SEGMENT_CHARS, Context, Unit

ContextParts = tuple[str | None, str | None, str | None]
NO_CONTEXT: ContextParts = (None, None, None)

_CONTEXT = ("previous", "next", "key")
_HISTORY = ("created", "created_by", "changed", "changed_by")
_TEXTS = ("source", "target", "source_lang", "target_lang", *_HISTORY)
_STRUCTURES = ("notes", "properties", "source_codes", "target_codes")

ORIGIN = "(SELECT name FROM origin WHERE origin.id = unit.origin)"
DATED = "coalesce(changed, created)"
"""When a unit was worded, as ISO 8601 in UTC, which sorts by time. NULL if that is unknown."""
UNIT_COLUMNS = ", ".join((*_TEXTS, *_CONTEXT, *_STRUCTURES, ORIGIN))


def context_parts(context: Context | None) -> ContextParts:
    return NO_CONTEXT if context is None else (context.previous, context.next, context.key)


def digest(unit: Unit) -> bytearray:
    """What makes two units the same one. It is part of the format: never change it.

    A bytearray, because sqlite3 binds that faster than bytes.
    """
    key = f"{len(unit.source)} {len(unit.target)} {unit.source}{unit.target}"
    if unit.context is not None and any(parts := context_parts(unit.context)):
        key += "".join(f"{len(part)} {part}" if part else "-" for part in parts)
    return bytearray(xxh3_128_digest(key.encode()))


def columns_of(units: Sequence[Unit]) -> dict[str, Sequence[Any]]:
    """The values to insert, by column. One that no unit has is left out, which is quicker."""
    columns: dict[str, Sequence[Any]] = {"digest": list(map(digest, units))}
    names = (*_TEXTS, *_STRUCTURES, "context")
    for name, values in zip(names, zip(*map(attrgetter(*names), units), strict=True), strict=True):
        if values.count(None) == len(units):
            continue
        if name == "context":
            columns |= zip(_CONTEXT, zip(*map(context_parts, values), strict=True), strict=True)
        elif name in _STRUCTURES:
            columns[name] = [None if value is None else to_json(value).decode() for value in values]
        else:
            columns[name] = values
    return columns


def unit_of(row: Sequence[Any]) -> Unit:
    """From a row of `UNIT_COLUMNS`."""
    source, target, source_lang, target_lang, *history = row[:8]
    context = None if tuple(row[8:11]) == NO_CONTEXT else Context(*row[8:11])
    structures = (None if value is None else json.loads(value) for value in row[11:15])
    rest: list[Any] = [*history, *structures, row[15]]
    return Unit(source, target, source_lang, target_lang, context, *rest)


def check_text(name: str, text: str) -> None:
    if len(text) > MAX_SEGMENT_CHARS:
        raise InvalidValueError(name, f"is over the limit of {MAX_SEGMENT_CHARS:,} characters")
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError as error:
            cause = f"has half of a character (a lone surrogate) at position {error.start}"
            raise InvalidValueError(name, cause) from None


def check_unit(name: str, unit: Unit) -> None:
    for side, text in (("source", unit.source), ("target", unit.target)):
        if not text.strip():
            raise InvalidValueError(f"{name}.{side}", "is empty")
        check_text(f"{name}.{side}", text)
    try:
        to_json(unit)
    except ValueError:
        raise InvalidValueError(name, "has half of a character (a lone surrogate)") from None
