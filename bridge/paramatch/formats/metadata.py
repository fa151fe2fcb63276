"""A unit's properties, and its fields as JSON for formats that have no place for them."""

import json
from dataclasses import asdict, fields
from typing import Any

from paramatch.units import Context, Unit

FIELDS = tuple(field.name for field in fields(Unit))
UNFINISHED = "x-unfinished"
"""The property of a unit that its file marked as fuzzy, or as not yet confirmed."""
REJECTED = "rejected"
"""That property's value where a reviewer turned the translation down."""


def add_property(unit: Unit, name: str, value: str) -> None:
    if unit.properties is None:
        unit.properties = {name: value}
    elif (old := unit.properties.get(name)) is None:
        unit.properties[name] = value
    elif isinstance(old, list):
        old.append(value)
    else:
        unit.properties[name] = [old, value]


def add_note(unit: Unit, note: str) -> None:
    if unit.notes is None:
        unit.notes = []
    unit.notes.append(note)


def reverse(unit: Unit) -> Unit:
    """Turn a unit round, in place. Its neighbours are known only in the other language."""
    unit.source, unit.target = unit.target, unit.source
    unit.source_lang, unit.target_lang = unit.target_lang, unit.source_lang
    unit.source_codes, unit.target_codes = unit.target_codes, unit.source_codes
    unit.context = Context(key=unit.context.key) if unit.context and unit.context.key else None
    return unit


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=asdict)


def from_json(text: str) -> Any:
    """None for what is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def set_field(unit: Unit, name: str, value: Any) -> bool:
    """Set a field from parsed JSON, if the value has the right shape for it."""
    if name not in FIELDS:
        return False
    if value is None:
        fits = name not in ("source", "target")
    elif name == "notes":
        fits = _is_texts(value)
    elif name == "properties":
        fits = isinstance(value, dict) and all(
            _is_text(key) and (_is_text(item) or _is_texts(item)) for key, item in value.items()
        )
    elif name in ("source_codes", "target_codes"):
        fits = isinstance(value, dict) and _is_texts([*value, *value.values()])
    elif name == "context":
        fits = isinstance(value, dict) and all(
            key in ("previous", "next", "key") and (item is None or _is_text(item))
            for key, item in value.items()
        )
        value = Context(**value) if fits else None
    else:
        fits = _is_text(value)
    if fits:
        setattr(unit, name, value)
    return fits


def _is_text(value: object) -> bool:
    """JSON can spell half a surrogate pair, which no store can hold."""
    return isinstance(value, str) and value.encode(errors="ignore").decode() == value


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_text, value))
