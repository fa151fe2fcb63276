"""Units as rows of the store, and back."""

import json
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from operator import attrgetter
from typing import Any, Literal

from pydantic_core import to_json
from xxhash import xxh3_128_digest, xxh32_intdigest

from paramatch.errors import InvalidValueError
from paramatch.memory.schema import BadRecordError
from paramatch.units import MAX_SEGMENT_CHARS, Context, StoredUnit, Unit

ContextParts = tuple[str | None, str | None, str | None]
NO_CONTEXT: ContextParts = (None, None, None)

_CONTEXT = ("previous", "next", "key")
_HISTORY = ("created", "created_by", "changed", "changed_by")
_TEXTS = ("source", "target", "source_lang", "target_lang", *_HISTORY)
_STRUCTURES = ("notes", "properties", "source_codes", "target_codes")

ORIGIN = "(SELECT name FROM origin WHERE origin.id = unit.origin)"
DATED = "coalesce(changed, created, stored)"
"""When a unit was worded, as ISO 8601 in UTC, which sorts by time. NULL if that is unknown."""
PROJECT = "json_extract(properties, '$.project')"
UNIT_COLUMNS = ", ".join((*_TEXTS, *_CONTEXT, *_STRUCTURES, ORIGIN))
DETAILS = ("stored", "source_lang", "target_lang", *_HISTORY, *_STRUCTURES)
"""What a row's checksum covers. Its digest covers the text and the context."""
DIGEST_COLUMNS = "previous, next, key, digest"
"""What `check_digest` needs after the source and the target."""
MAX_ID = 2**63 - 1


def context_parts(context: Context | None) -> ContextParts:
    return NO_CONTEXT if context is None else (context.previous, context.next, context.key)


def now(precision: Literal["seconds", "milliseconds"] = "seconds") -> str:
    return datetime.now(UTC).isoformat(timespec=precision).replace("+00:00", "Z")


def digest(unit: Unit) -> bytearray:
    """What makes two units the same one. A bytearray, which sqlite3 binds faster than bytes."""
    return bytearray(_digest(unit.source, unit.target, context_parts(unit.context)))


def _digest(source: str, target: str, context: Sequence[str | None]) -> bytes:
    """It is part of the format: never change it."""
    key = f"{len(source)} {len(target)} {source}{target}"
    if context is not NO_CONTEXT and any(context):
        key += "".join(f"{len(part)} {part}" if part else "-" for part in context)
    return xxh3_128_digest(key.encode())


def checksum(details: Sequence[str | None]) -> int:
    """Of a row's `DETAILS`. It is part of the format too."""
    return xxh32_intdigest("\0".join(filter(None, details)).encode())


def digest_of(source: Any, target: Any, context: Sequence[Any]) -> bytes | None:
    """Of values that may be damaged. None if they are not text."""
    try:
        return _digest(source, target, context) if type(source) is type(target) is str else None
    except TypeError:
        return None


def check_digest(source: Any, target: Any, rest: Sequence[Any]) -> None:
    """`rest` is a row of `DIGEST_COLUMNS`."""
    if (found := digest_of(source, target, rest[:3])) is None or found != rest[3]:
        raise BadRecordError


def check_details(details: Sequence[Any], expected: Any) -> None:
    """A row from format 1 has no checksum, so only its form can be checked."""
    try:
        found = checksum(details)
        if expected is None:
            for text in filter(None, details[-len(_STRUCTURES) :]):
                json.loads(text)
    except (TypeError, ValueError):
        raise BadRecordError from None
    if expected not in (None, found):
        raise BadRecordError


def columns_of(
    units: Sequence[Unit], stored: Sequence[str | None] = ()
) -> dict[str, Sequence[Any]]:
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
    if any(stored):
        columns["stored"] = stored
    if details := [columns[name] for name in DETAILS if name in columns]:
        columns["checksum"] = list(map(checksum, zip(*details, strict=True)))
    return columns


def unit_of(row: Sequence[Any]) -> Unit:
    """From a row of `UNIT_COLUMNS`."""
    return Unit(*_fields(row))


def stored_unit_of(row: Sequence[Any]) -> StoredUnit:
    """From a row of the id, `UNIT_COLUMNS` and `DATED`."""
    return StoredUnit(*_fields(row[1:]), id=row[0], date=row[-1])


def _fields(row: Sequence[Any]) -> list[Any]:
    context = None if tuple(row[8:11]) == NO_CONTEXT else Context(*row[8:11])
    try:
        structures = [None if value is None else json.loads(value) for value in row[11:15]]
    except (TypeError, ValueError):
        raise BadRecordError from None
    return [*row[:4], context, *row[4:8], *structures, row[15]]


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


def valid_ids(ids: Iterable[int]) -> list[int]:
    """Those that a unit could have, each once."""
    return [unit_id for unit_id in dict.fromkeys(ids) if 0 < unit_id <= MAX_ID]
