"""What the calls on a memory return."""

from dataclasses import dataclass, field
from typing import Literal

from paramatch.memory.settings import Settings


@dataclass(slots=True)
class MemoryInfo:
    name: str
    source_lang: str
    target_lang: str
    units: int = 0
    settings: Settings = field(default_factory=Settings)
    following: list[str] = field(default_factory=list)
    loaded: bool = False
    learned_units: int = 0
    """How many units it held when it last learned."""
    warnings: list[str] = field(default_factory=list)


@dataclass(slots=True)
class ImportResult:
    added: int = 0
    duplicates: int = 0
    skipped: int = 0
    warnings: list[str] = field(default_factory=list)


@dataclass(slots=True)
class FollowResult:
    added: int = 0
    removed: int = 0
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Choice:
    """The user's own word on a pair of phrases."""

    a: str
    b: str
    choice: Literal["add", "block"]
