"""What the calls on a memory return."""

from dataclasses import dataclass, field
from typing import Literal

from paramatch.memory.settings import Settings
from paramatch.units import StoredUnit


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
    id: str = ""
    """It never changes, and serves wherever the name does."""
    former_names: list[str] = field(default_factory=list)


@dataclass(slots=True)
class ImportResult:
    added: int = 0
    duplicates: int = 0
    skipped: int = 0
    warnings: list[str] = field(default_factory=list)


@dataclass(slots=True)
class MergeResult(ImportResult):
    undo: str = ""
    """Takes what was added out of the other memory again."""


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


@dataclass(slots=True)
class Page:
    units: list[StoredUnit]
    next: int | None = None
    """The `before` of the next page. None on the last."""


@dataclass(slots=True)
class Conflict:
    """One source with several translations, the newest first."""

    source: str
    units: list[StoredUnit]
    difference: float
    """From 0 to 1, which means other figures."""


@dataclass(slots=True)
class Edit:
    units: int
    undo: str
    """Takes the edit back."""


@dataclass(slots=True)
class Rewording:
    id: int
    source: str
    target: str
    reworded: str
    """What the side that is changed would become."""


@dataclass(slots=True)
class Preview:
    total: int
    changes: list[Rewording]
    up_to: int
    """The newest id that was looked at."""


@dataclass(slots=True)
class Translation:
    text: str
    count: int


@dataclass(slots=True)
class Backup:
    """One of those that the daemon makes by itself."""

    memory: str
    id: str
    path: str
    made: str
    bytes: int


@dataclass(slots=True)
class Recovery:
    units: int = 0
    from_backups: int = 0
    lost: int | None = 0
    """How many units neither the store nor a backup still held. None if that cannot be told."""
    warnings: list[str] = field(default_factory=list)
