"""Memories as wholes."""

from dataclasses import dataclass, field, fields
from typing import Annotated, Any

from paramatch.clients import Kind, Label
from paramatch.errors import InvalidValueError
from paramatch.learning import Summary
from paramatch.memory import MemoryInfo, MergeResult, Settings
from paramatch.service.calls import Call
from paramatch.service.methods.units import UnitCount
from paramatch.service.parameters import ChangesTo, Flat
from paramatch.service.registry import Pace, method
from paramatch.service.values import Language, Name

SettingChanges = Annotated[dict[str, Any], ChangesTo(Settings)]


@dataclass(slots=True)
class ListedMemory(MemoryInfo):
    title: str = field(kw_only=True)
    """Its name, or its project's if the name is not fit to show."""
    kind: Kind = field(kw_only=True)


@dataclass(slots=True)
class Memories:
    memories: list[ListedMemory]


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
    infos, labels = call.library.list(), call.projects.labels()
    listed = []
    for info in infos:
        title, kind = labels.get(info.name, Label(info.name, "reference"))
        values = (getattr(info, each.name) for each in fields(MemoryInfo))
        listed.append(ListedMemory(*values, title=title, kind=kind))
    return Memories(listed)


@method("memory.load", Pace.LONG, "loading")
def load(call: Call, memory: Name) -> MemoryInfo:
    """Load a memory now, so that its first search need not wait."""
    found = call.library.get(memory)
    found.load(call.progress)
    return found.info()


@method("memory.rename", Pace.WRITE)
def rename(call: Call, memory: Name, name: Name) -> MemoryInfo:
    """Give a memory another name."""
    return call.library.rename(memory, name).info()


@method("memory.merge", Pace.LONG, "merging")
def merge(call: Call, memory: Name, into: Name) -> MergeResult:
    """Add a memory's units and chosen paraphrases to another. The first stays as it is."""
    return call.library.merge(memory, into, call.progress)


@method("memory.delete", Pace.WRITE)
def delete(call: Call, memory: Name, keep_backups: bool = False) -> Deleted:
    """Delete a memory and all that was learned from it. The files it follows stay."""
    memory_id = call.library.catalog.folder(memory).id
    call.library.delete(memory, keep_backups)
    call.projects.register.forget_owner(memory_id)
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
