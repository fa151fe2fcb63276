"""Which memories leave RAM when those that are loaded take too much of it."""

from collections.abc import Iterable
from contextlib import suppress

from paramatch.memory.memory import Memory

IN_USE_SECONDS = 60.0
"""Memories used this close to the latest one count as one project's, and stay together."""
MAX_IN_USE = 20

_LEAST_BYTES = 1 << 20
_INDEX_SHARE_OF_STORE = 0.9
_MODEL_SHARE_OF_FILE = 1.3


def estimated_bytes(memory: Memory) -> int:
    """From the sizes of its files."""
    store = model = 0
    with suppress(OSError):
        store = memory.store.path.stat().st_size
        model = sum(path.stat().st_size for path in memory.folder.glob("cache/*.model"))
    indexes = 1 + memory.concordance.loaded_sides
    return int(
        _LEAST_BYTES + indexes * store * _INDEX_SHARE_OF_STORE + model * _MODEL_SHARE_OF_FILE
    )


def over_budget(memories: Iterable[Memory], ram_mb: int) -> list[Memory]:
    """The least recently used, as many as must leave."""
    loaded = sorted(
        ((memory.loader.last_used, memory) for memory in memories if memory.loaded),
        key=lambda pair: -pair[0],
    )
    total = 0
    for place, (used, memory) in enumerate(loaded):
        total += estimated_bytes(memory)
        is_in_use = place < MAX_IN_USE and loaded[0][0] - used <= IN_USE_SECONDS
        if total > ram_mb << 20 and not is_in_use:
            return [memory for _, memory in reversed(loaded[place:])]
    return []
