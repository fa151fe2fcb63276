"""Memories as wholes."""

from dataclasses import dataclass
from typing import Annotated, Any

from paramatch.errors import InvalidValueError
from paramatch.learning import Summary
from paramatch.memory import MemoryInfo, Settings
from paramatch.service.calls import Call
from paramatch.service.methods.units import UnitCount
from paramatch.service.parameters import ChangesTo, Flat
from paramatch.service.registry import Pace, method
from paramatch.service.values import FullPath, Language, Name

SettingChanges = Annotated[dict[str, Any], ChangesTo(Settings)]


@dataclass(slots=True)
class Memories:
    memories: list[MemoryInfo]


@dataclass(slots=True)
class Deleted:
    deleted: str


@method("memory.open", Pace.LONG)
def open_memory(
    call: Call,
    name: Name,
    source_lang: Language,
    target_lang: Language,
    beside: Annotated[SettingChanges, Flat],
    settings: SettingChanges | None = None,
) -> MemoryInfo:
    """Create a memory if it is new, and change the settings that are given."""
    changes = settings or {}
    for setting, value in beside.items():
        if changes.setdefault(setting, value) != value:
            raise InvalidValueError(setting, "is also in settings, with another value")
    return call.library.open(name, source_lang, target_lang, call.progress, **changes).info()


@method("memory.list", Pace.READ)
def list_memories(call: Call) -> Memories:
    """List the memories, without loading any."""
    return Memories(call.library.list())


@method("memory.load", Pace.LONG, "loading")
def load(call: Call, memory: Name) -> MemoryInfo:
    """Load a memory now, so that its first search need not wait."""
    found = call.library.get(memory)
    found.load(call.progress)
    return found.info()


@method("memory.backup", Pace.LONG, "backing up")
def backup(call: Call, memory: Name, path: FullPath) -> UnitCount:
    """Copy a memory, with its settings and chosen paraphrases, to one file."""
    units = call.library.get(memory).info().units  # it may be renamed meanwhile
    call.library.backup(memory, path, call.progress)
    return UnitCount(units)


@method("memory.restore", Pace.LONG, "restoring")
def restore(call: Call, path: FullPath, name: Name) -> MemoryInfo:
    """Make a new memory from a backup."""
    return call.library.restore(path, name, call.progress).info()


@method("memory.rename", Pace.WRITE)
def rename(call: Call, memory: Name, name: Name) -> MemoryInfo:
    """Give a memory another name."""
    call.library.rename(memory, name)
    return call.library.get(name).info()


@method("memory.delete", Pace.WRITE)
def delete(call: Call, memory: Name) -> Deleted:
    """Delete a memory and all that was learned from it. The files it follows stay."""
    call.library.delete(memory)
    return Deleted(memory)


@method("memory.learn", Pace.LONG, "learning")
def learn(call: Call, memory: Name) -> Summary:
    """Learn paraphrases, repairs and a ranking from a memory, and put them to use."""
    return call.library.get(memory).learn(call.progress)


@method("memory.embed", Pace.LONG, "embedding")
def embed(call: Call, memory: Name, model: Name) -> UnitCount:
    """Prepare a memory for search by meaning, with a sentence-embedding model."""
    from paramatch.similarity.embeddings import embed_memory

    found = call.library.get(memory)
    embed_memory(found, model, call.progress)
    return UnitCount(found.info().units)
