"""Units into and out of a memory."""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated

from pydantic import Field

from paramatch.memory import FollowResult, ImportResult
from paramatch.protocol import MAX_UNITS
from paramatch.server.service import Call, Pace, method
from paramatch.server.values import (
    FullPath,
    GivenContext,
    Language,
    Limit,
    Moment,
    Natural,
    OfMemory,
    OfMemoryAndFile,
    Strict,
    Text,
    context_of,
)
from paramatch.units import Unit

Strings = Annotated[list[str], Field(fail_fast=True)]


class GivenUnit(Strict):
    source: Text
    target: Text
    source_lang: Language | None = None
    target_lang: Language | None = None
    context: GivenContext | None = None
    created: Moment | None = None
    created_by: Text | None = None
    changed: Moment | None = None
    changed_by: Text | None = None
    notes: Strings | None = None
    properties: dict[str, str | Strings] | None = None
    source_codes: dict[str, str] | None = None
    target_codes: dict[str, str] | None = None
    origin: Text | None = None

    def unit(self) -> Unit:
        return Unit(**{**vars(self), "context": context_of(self.context)})


class Adding(OfMemory):
    units: Annotated[list[GivenUnit], Field(max_length=MAX_UNITS, fail_fast=True)]


class Removing(OfMemory):
    ids: Annotated[list[Natural], Field(max_length=MAX_UNITS, fail_fast=True)]


class Paging(OfMemory):
    after: Natural = 0
    limit: Limit = 100


class Importing(OfMemoryAndFile):
    target_path: FullPath | None = None


class Following(OfMemory):
    paths: Annotated[list[FullPath], Field(max_length=MAX_UNITS, fail_fast=True)]


@dataclass(slots=True)
class Ids:
    ids: list[int]


@dataclass(slots=True)
class Removed:
    removed: int


@dataclass(slots=True)
class UnitCount:
    units: int


@dataclass(slots=True)
class StoredUnit(Unit):
    id: int = field(kw_only=True)


@dataclass(slots=True)
class Page:
    units: list[StoredUnit]


@method("memory.add", Pace.WRITE)
def add(call: Call, params: Adding) -> Ids:
    """Store units, and answer when they are on disk and searchable."""
    return Ids(call.library.get(params.memory).add([given.unit() for given in params.units]))


@method("memory.remove", Pace.WRITE)
def remove(call: Call, params: Removing) -> Removed:
    """Remove units by id."""
    return Removed(call.library.get(params.memory).remove(params.ids))


@method("memory.units", Pace.READ)
def page(call: Call, params: Paging) -> Page:
    """Read a memory's units, a page at a time, in the order of their ids."""
    units = call.library.get(params.memory).units(params.after, params.limit)
    names = [each.name for each in fields(Unit)]
    return Page([StoredUnit(*(getattr(unit, n) for n in names), id=at) for at, unit in units])


@method("memory.import", Pace.LONG, "importing")
def import_file(call: Call, params: Importing) -> ImportResult:
    """Add a file's units: all of them, or none if it is damaged."""
    return call.library.get(params.memory).import_file(
        Path(params.path),
        target_path=Path(params.target_path) if params.target_path else None,
        progress=call.progress,
    )


@method("memory.follow", Pace.LONG, "importing")
def follow(call: Call, params: Following) -> FollowResult:
    """Keep up with these files and folders, and with no others."""
    paths = [Path(path) for path in params.paths]
    return call.library.get(params.memory).follow(paths, call.progress)


@method("memory.export", Pace.LONG, "exporting")
def export(call: Call, params: OfMemoryAndFile) -> UnitCount:
    """Write a memory's units to a file, in the format that its extension names."""
    return UnitCount(call.library.get(params.memory).export(Path(params.path), call.progress))
