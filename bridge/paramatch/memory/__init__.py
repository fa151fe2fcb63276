"""Memories: stored in SQLite, searched in RAM."""

from paramatch.memory.browsing import Filter
from paramatch.memory.generations import BackupPolicy
from paramatch.memory.hits import concordance, translations
from paramatch.memory.library import Library
from paramatch.memory.memory import Memory
from paramatch.memory.queries import fragments, match, related
from paramatch.memory.results import (
    Backup,
    Choice,
    Conflict,
    Edit,
    FollowResult,
    ImportResult,
    MemoryInfo,
    MergeResult,
    Page,
    Preview,
    Recovery,
    Rewording,
    Translation,
)
from paramatch.memory.settings import Settings
from paramatch.memory.terms import TermChange

__all__ = [
    "Backup",
    "BackupPolicy",
    "Choice",
    "Conflict",
    "Edit",
    "Filter",
    "FollowResult",
    "ImportResult",
    "Library",
    "Memory",
    "MemoryInfo",
    "MergeResult",
    "Page",
    "Preview",
    "Recovery",
    "Rewording",
    "Settings",
    "TermChange",
    "Translation",
    "concordance",
    "fragments",
    "match",
    "related",
    "translations",
]
