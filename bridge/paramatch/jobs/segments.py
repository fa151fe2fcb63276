"""The text that is to be translated."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from paramatch.units import Context


@dataclass(slots=True)
class Segment:
    text: str
    context: Context | None = None
    translated: bool = False
    words: int | None = None
    """As the translator's own tool counts them. If None, they are counted here."""
    characters: int | None = None


@dataclass(slots=True)
class Document:
    path: Path
    segments: list[Segment]
    source_lang: str | None = None
    """As the file states it, if it does."""
    target_lang: str | None = None
    warnings: list[str] = field(default_factory=list)
    members: dict[str, int] = field(default_factory=dict)
    """For a package: its bilingual files, in order, and how many of the segments each has."""


def with_neighbours(segments: Iterable[Segment]) -> list[Segment]:
    """Give each segment the texts before and after it as its context."""
    found = list(segments)
    texts = [None, *(segment.text for segment in found), None]
    for at, segment in enumerate(found):
        key = segment.context.key if segment.context else None
        segment.context = Context(texts[at], texts[at + 2], key)
    return found
