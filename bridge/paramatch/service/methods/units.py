"""Units into and out of a memory."""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated

from pydantic import Field

from paramatch.memory import FollowResult, ImportResult
from paramatch.protocol import MAX_UNITS
from paramatch.service.calls import Call
from paramatch.service.registry import Pace, method
from paramatch.service.values import FullPath, Ids, Limit, Name, Natural
from paramatch.units import Unit


@dataclass(slots=True)
class Added:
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
def add(
    call: Call, memory: Name, units: Annotated[list[Unit], Field(max_length=MAX_UNITS)]
) -> Added:
    """Store units, and answer when they are on disk and searchable."""
    return Added(call.library.get(memory).add(units))


@method("memory.remove", Pace.WRITE)
def remove(call: Call, memory: Name, ids: Ids) -> Removed:
    """Remove units by id."""
    return Removed(call.library.get(memory).remove(ids))


@method("memory.units", Pace.READ)
def page(call: Call, memory: Name, after: Natural = 0, limit: Limit = 100) -> Page:
    """Read a memory's units, a page at a time, in the order of their ids."""
    units = call.library.get(memory).units(after, limit)
    names = [each.name for each in fields(Unit)]
    return Page([StoredUnit(*(getattr(unit, n) for n in names), id=at) for at, unit in units])


@method("memory.import", Pace.LONG, "importing")
def import_file(
    call: Call, memory: Name, path: FullPath, target_path: FullPath | None = None
) -> ImportResult:
    """Add a file's units: all of them, or none if it is damaged."""
    return call.library.get(memory).import_file(
        path, target_path=target_path, progress=call.progress
    )


@method("memory.follow", Pace.LONG, "importing")
def follow(
    call: Call, memory: Name, paths: Annotated[list[FullPath], Field(max_length=MAX_UNITS)]
) -> FollowResult:
    """Keep up with these files and folders, and with no others."""
    return call.library.get(memory).follow(paths, call.progress)


@method("memory.export", Pace.LONG, "exporting")
def export(call: Call, memory: Name, path: FullPath) -> UnitCount:
    """Write a memory's units to a file, in the format that its extension names."""
    return UnitCount(call.library.get(memory).export(Path(path), call.progress))
