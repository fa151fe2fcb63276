"""Finds the rows of units in the bytes of a store, however little of its structure is left.

The layout is that of "Database File Format" in SQLite's manual, sections 1.6, 1.7 and 2.1.
"""

import mmap
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from paramatch.memory.schema import PAGE_BYTES

COLUMNS = (
    *("id", "digest", "dependent", "origin", "source", "target", "source_lang", "target_lang"),
    *("previous", "next", "key", "created", "created_by", "changed", "changed_by"),
    *("notes", "properties", "source_codes", "target_codes", "stored", "checksum"),
)
"""In the order of the table. Format 1 lacks the last two."""

# The types of the first three columns: NULL in place of the id, 16 bytes, and 0 or 1.
_FIRST_TYPES = re.compile(rb"\x00\x2c[\x08\x09]")
_INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)
_MOST_ON_PAGE = PAGE_BYTES - 35
_LEAST_ON_PAGE = (PAGE_BYTES - 12) * 32 // 255 - 23


def carve(path: Path) -> Iterator[dict[str, Any]]:
    """Rows that may be damaged, stale or repeated. Text that cannot be decoded stays bytes."""
    try:
        with path.open("rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except (OSError, ValueError):  # absent or empty
        return
    with data:
        at = 1
        while found := _FIRST_TYPES.search(data, at):
            at = found.end()
            with suppress(IndexError):
                if row := _row_at(data, found.start() - 1):
                    yield row


def _row_at(data: mmap.mmap, start: int) -> dict[str, Any] | None:
    types = _varints(data[start + 1 : start + data[start]])
    if not len(COLUMNS) - 2 <= len(types) <= len(COLUMNS):
        return None
    sizes = [_INTEGER_BYTES[kind] if kind < 12 else (kind - 12) // 2 for kind in types]
    at, total = data[start], data[start] + sum(sizes)
    if total > len(data):
        return None
    payload = _payload(data, start, total)
    row: dict[str, Any] = dict.fromkeys(COLUMNS)
    for name, kind, size in zip(COLUMNS, types, sizes, strict=False):
        if kind:
            row[name] = _value(kind, payload[at : at + size])
            at += size
    row["id"] = _id_before(data, start, total)
    return row


def _payload(data: mmap.mmap, start: int, total: int) -> bytes:
    """A long record goes on in a chain of overflow pages."""
    if total <= _MOST_ON_PAGE:
        return data[start : start + total]
    on_page = _LEAST_ON_PAGE + (total - _LEAST_ON_PAGE) % (PAGE_BYTES - 4)
    end = start + (on_page if on_page <= _MOST_ON_PAGE else _LEAST_ON_PAGE)
    payload, page = bytearray(data[start:end]), int.from_bytes(data[end : end + 4])
    while len(payload) < total and 0 < page * PAGE_BYTES <= len(data):
        at = (page - 1) * PAGE_BYTES
        payload += data[at + 4 : at + PAGE_BYTES]
        page = int.from_bytes(data[at : at + 4])
    return bytes(payload[:total])


def _id_before(data: mmap.mmap, start: int, total: int) -> int | None:
    """A record follows its length and its id. Deleting it overwrites them."""
    length_bytes = (total.bit_length() + 6) // 7
    for id_bytes in range(1, 6):
        before = data[max(0, start - id_bytes - length_bytes) : start]
        numbers = _varints(before)
        if len(numbers) == 2 and numbers[0] == total and before[-1] < 0x80:
            return numbers[1] or None
    return None


def _value(kind: int, raw: bytes) -> Any:
    if kind < 12:
        return kind - 8 if kind in (8, 9) else int.from_bytes(raw, signed=True)
    with suppress(UnicodeDecodeError):
        return raw.decode() if kind % 2 else raw
    return raw


def _varints(raw: bytes) -> list[int]:
    numbers, number = [], 0
    for byte in raw:
        number = number << 7 | byte & 0x7F
        if byte < 0x80:
            numbers.append(number)
            number = 0
    return numbers
