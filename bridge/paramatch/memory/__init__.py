"""Memories: stored in SQLite, searched in RAM."""

from paramatch.memory.library import Library
from paramatch.memory.memory import Memory
from paramatch.memory.queries import concordance, fragments, match, related
from paramatch.memory.results import Choice, FollowResult, ImportResult, MemoryInfo
from paramatch.memory.settings import Settings

__all__ = [
    "Choice",
    "FollowResult",
    "ImportResult",
    "Library",
    "Memory",
    "MemoryInfo",
    "Settings",
    "concordance",
    "fragments",
    "match",
    "related",
]
