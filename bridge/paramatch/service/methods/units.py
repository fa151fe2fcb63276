"""Units into and out of a memory."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated

from pydantic import Field

from paramatch.errors import InvalidValueError
from paramatch.memory import FollowResult, ImportResult
from paramatch.protocol import MAX_UNITS
from paramatch.service.calls import Call
from paramatch.service.registry import Pace, method
from paramatch.service.values import (
    NOT_FULL,
    FullPath,
    Ids,
    Limit,
    LongText,
    Name,
    Natural,
    is_full_path,
)
from paramatch.units import StoredUnit, Unit


@dataclass(slots=True)
class Added:
    ids: list[int]


@dataclass(slots=True)
class Removed:
    removed: int
    undo: str | None = None


@dataclass(slots=True)
class UnitCount:
    units: int


@dataclass(slots=True)
class Units:
    units: list[StoredUnit]


@method("memory.add", Pace.WRITE)
def add(
    call: Call, memory: Name, units: Annotated[list[Unit], Field(max_length=MAX_UNITS)]
) -> Added:
    """Store units, and answer when they are on disk and searchable."""
    return Added(call.library.get(memory).add(units))


@method("memory.remove", Pace.WRITE)
def remove(call: Call, memory: Name, ids: Ids, undoable: bool = False) -> Removed:
    """Remove units by id."""
    if undoable:
        edit = call.library.get(memory).editor.delete(ids)
        return Removed(edit.units, edit.undo)
    return Removed(call.library.get(memory).remove(ids))


@method("memory.units", Pace.READ)
def page(call: Call, memory: Name, after: Natural = 0, limit: Limit = 100) -> Units:
    """Read a memory's units, a page at a time, in the order of their ids."""
    units = call.library.get(memory).units(after, limit)
    names = [each.name for each in fields(Unit)]
    return Units([StoredUnit(*(getattr(unit, n) for n in names), id=at) for at, unit in units])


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
    call: Call, memory: Name, paths: Annotated[list[LongText], Field(max_length=MAX_UNITS)]
) -> FollowResult:
    """Keep up with these files and folders, and with no others."""
    found = call.library.get(memory)
    followed = set(found.info().following)  # a backup may have brought another system's paths
    for at, path in enumerate(paths):
        if path not in followed and not is_full_path(path):
            raise InvalidValueError(f"paths[{at}]", NOT_FULL)
    return found.follow(paths, call.progress)


@method("memory.export", Pace.LONG, "exporting")
def export(call: Call, memory: Name, path: FullPath) -> UnitCount:
    """Write a memory's units to a file, in the format that its extension names."""
    return UnitCount(call.library.get(memory).export(Path(path), call.progress))
