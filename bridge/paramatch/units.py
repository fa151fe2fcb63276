"""The unit: one source segment, its translation and what is known about them."""

from dataclasses import dataclass, field

MAX_SEGMENT_CHARS = 20_000


@dataclass(frozen=True, slots=True)
class Context:
    """Where a segment stood: its neighbours' sources, or its key in a resource file."""

    previous: str | None = None
    next: str | None = None
    key: str | None = None


@dataclass(slots=True)
class Unit:
    """Inline tags are written as OmegaT writes them: `<g0>`, `</g0>`, `<x1/>`."""

    source: str
    target: str
    source_lang: str | None = None
    """The code as its file gave it, which may be a regional variant of the memory's."""
    target_lang: str | None = None
    context: Context | None = None
    created: str | None = None
    """ISO 8601 in UTC, such as `2020-03-12T09:30:00Z`."""
    created_by: str | None = None
    changed: str | None = None
    changed_by: str | None = None
    notes: list[str] | None = None
    properties: dict[str, str | list[str]] | None = None
    """A property that a file repeats holds a list."""
    source_codes: dict[str, str] | None = None
    """The native markup behind each inline tag of the source, kept for export."""
    target_codes: dict[str, str] | None = None
    origin: str | None = None
    """The file that the unit came from."""


@dataclass(slots=True)
class StoredUnit(Unit):
    id: int = field(kw_only=True)
    date: str | None = field(default=None, kw_only=True)
    """When it was changed, or else created, or else added."""
