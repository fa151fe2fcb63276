"""Memories as wholes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from paramatch.errors import InvalidValueError
from paramatch.learning import Summary
from paramatch.memory import MemoryInfo
from paramatch.server.methods.units import UnitCount
from paramatch.server.service import Call, Pace, method
from paramatch.server.values import (
    FullPath,
    Language,
    Name,
    Nothing,
    OfMemory,
    OfMemoryAndFile,
    Strict,
    Table,
)


class GivenSettings(Strict):
    paraphrases: Annotated[list[Table], Field(max_length=100, fail_fast=True)] | None = None
    min_rule_score: float | None = None
    tokenizer: Literal["unicode", "whitespace"] | None = None
    mask_numbers: bool | None = None
    punctuation: bool | None = None
    penalty: Annotated[int, Field(ge=0, le=100)] | None = None

    def changes(self) -> dict[str, Any]:
        """The settings that were given. Null is a value only where it means no minimum."""
        return {
            name: tuple(value) if isinstance(value, list) else value
            for name in self.model_fields_set & GivenSettings.model_fields.keys()
            if (value := getattr(self, name)) is not None or name == "min_rule_score"
        }


class Opening(GivenSettings):
    name: Name
    source_lang: Language
    target_lang: Language
    settings: GivenSettings | None = None


class Renaming(OfMemory):
    name: Name


class Restoring(Strict):
    path: FullPath
    name: Name


class Embedding(OfMemory):
    model: Name


@dataclass(slots=True)
class Memories:
    memories: list[MemoryInfo]


@dataclass(slots=True)
class Deleted:
    deleted: str


@method("memory.open", Pace.LONG)
def open_memory(call: Call, params: Opening) -> MemoryInfo:
    """Create a memory if it is new, and change the settings that are given."""
    changes = params.settings.changes() if params.settings else {}
    for name, value in params.changes().items():
        if changes.setdefault(name, value) != value:
            raise InvalidValueError(name, "is also in settings, with another value")
    languages = params.source_lang, params.target_lang
    return call.library.open(params.name, *languages, call.progress, **changes).info()


@method("memory.list", Pace.READ)
def list_memories(call: Call, params: Nothing) -> Memories:
    """List the memories, without loading any."""
    return Memories(call.library.list())


@method("memory.load", Pace.LONG, "loading")
def load(call: Call, params: OfMemory) -> MemoryInfo:
    """Load a memory now, so that its first search need not wait."""
    memory = call.library.get(params.memory)
    memory.load(call.progress)
    return memory.info()


@method("memory.backup", Pace.LONG, "backing up")
def backup(call: Call, params: OfMemoryAndFile) -> UnitCount:
    """Copy a memory, with its settings and chosen paraphrases, to one file."""
    call.library.backup(params.memory, Path(params.path), call.progress)
    return UnitCount(call.library.get(params.memory).info().units)


@method("memory.restore", Pace.LONG, "restoring")
def restore(call: Call, params: Restoring) -> MemoryInfo:
    """Make a new memory from a backup."""
    call.library.restore(Path(params.path), params.name, call.progress)
    return call.library.get(params.name).info()


@method("memory.rename", Pace.WRITE)
def rename(call: Call, params: Renaming) -> MemoryInfo:
    """Give a memory another name."""
    call.library.rename(params.memory, params.name)
    return call.library.get(params.name).info()


@method("memory.delete", Pace.WRITE)
def delete(call: Call, params: OfMemory) -> Deleted:
    """Delete a memory and all that was learned from it. The files it follows stay."""
    call.library.delete(params.memory)
    return Deleted(params.memory)


@method("memory.learn", Pace.LONG, "learning")
def learn(call: Call, params: OfMemory) -> Summary:
    """Learn paraphrases, repairs and a ranking from a memory, and put them to use."""
    return call.library.get(params.memory).learn(call.progress)


@method("memory.embed", Pace.LONG, "embedding")
def embed(call: Call, params: Embedding) -> UnitCount:
    """Prepare a memory for search by meaning, with a sentence-embedding model."""
    from paramatch.similarity.embeddings import embed_memory

    memory = call.library.get(params.memory)
    embed_memory(memory, params.model, call.progress)
    return UnitCount(memory.info().units)
