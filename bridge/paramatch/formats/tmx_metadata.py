"""Dates, authors, notes, properties and context, wherever each tool puts them in a TMX unit."""

import zlib
from typing import Any

from paramatch.formats.dates import iso_date
from paramatch.formats.inline import flatten, name_tags, text_of
from paramatch.formats.metadata import add_note, add_property, from_json, set_field
from paramatch.formats.tmx_inline import tmx_dialect
from paramatch.formats.xmlstream import parse_fragment
from paramatch.units import Context, Unit

ORIGIN = "x-paramatch-origin"
EXACT = "x-paramatch-exact"
"""What TMX cannot spell, as JSON. It is ignored once another tool has edited the text."""

KEPT_ATTRIBUTES = (
    *("tuid", "usagecount", "lastusagedate", "datatype", "segtype"),
    *("creationtool", "creationtoolversion", "o-tmf"),
)
"""Those of a `tu` that a unit holds as properties of the same names."""

Annotations = list[tuple[str | None, str]]
"""The type and text of each prop, with None as the type of a note."""

_CONTEXT = {
    "prev": "previous",  # OmegaT
    "next": "next",
    "id": "key",
    "x-context-pre": "previous",  # memoQ
    "x-context-post": "next",
    "x-context": "key",
    "context_prev": "previous",  # Phrase
    "context_next": "next",
    "context_key": "key",
    "x-context_seg_key": "key",
    "x-ContextContent": "previous",  # Trados
}
_AUTHORS = {"created_by": "created_by", "modified_by": "changed_by"}  # Phrase
_SPECIAL = {None, ORIGIN, EXACT, *_CONTEXT, *_AUTHORS}
_OMEGAT_ONLY = {"prev", "next", "id"}


def take_attributes(unit: Unit, attributes: list[tuple[str, str]]) -> None:
    for name, value in attributes:
        if name == "creationdate":
            unit.created = iso_date(value) or _keep_odd_date(unit, name, value)
        elif name == "changedate":
            unit.changed = iso_date(value) or _keep_odd_date(unit, name, value)
        elif name == "creationid":
            unit.created_by = value or None
        elif name == "changeid":
            unit.changed_by = value or None
        elif name in KEPT_ATTRIBUTES and value:
            if unit.properties is None:
                unit.properties = {}
            unit.properties[name] = value


def _keep_odd_date(unit: Unit, name: str, value: str) -> str | None:
    """What is no date becomes a property, and leaves the field empty."""
    if value:
        add_property(unit, name, value)
    return None


def take_annotations(
    unit: Unit, annotations: Annotations, *, of_source: bool, omegat: bool
) -> None:
    """`of_source` says whether the neighbours named here are in the unit's source language."""
    plain: dict[Any, Any] = dict(annotations)
    if len(plain) == len(annotations) and _SPECIAL.isdisjoint(plain):
        if unit.properties is None:
            unit.properties = plain or None
            return
        if unit.properties.keys().isdisjoint(plain):
            unit.properties |= plain
            return
    for kind, text in annotations:
        if kind not in _SPECIAL:
            add_property(unit, kind, text)  # type: ignore[arg-type]
        elif kind is None:
            add_note(unit, text)
        elif kind == ORIGIN:
            unit.origin = text
        elif kind in _AUTHORS:
            setattr(unit, _AUTHORS[kind], text)
        elif kind == EXACT:
            _restore(unit, text)
        elif (
            (kind in _OMEGAT_ONLY and not omegat)
            or not (of_source or _CONTEXT[kind] == "key")
            or not _take_context(unit, kind, text)
        ):
            add_property(unit, kind, text)


def _take_context(unit: Unit, kind: str, text: str) -> bool:
    """False if the prop says more than the context now holds."""
    old = unit.context or Context()
    parts = {"previous": old.previous, "next": old.next, "key": old.key}
    if parts[_CONTEXT[kind]] is not None:
        return False
    from_trados = kind == "x-ContextContent"
    if from_trados:  # "previous source |  | previous target | "
        text = text.partition(" | ")[0]
    elif text.startswith("<seg") and (seg := parse_fragment(text)) is not None:  # memoQ
        pieces = flatten(seg, tmx_dialect, kind)
        name_tags(pieces, [])
        text = text_of(pieces)
    if text:
        parts[_CONTEXT[kind]] = text
        unit.context = Context(**parts)
    return not from_trados


def text_checksum(unit: Unit) -> int:
    return zlib.crc32(f"{unit.source}\n{unit.target}".encode())


def _restore(unit: Unit, text: str) -> None:
    exact = from_json(text)
    if isinstance(exact, dict) and exact.pop("checksum", None) == text_checksum(unit):
        for name, value in exact.items():
            set_field(unit, name, value)
