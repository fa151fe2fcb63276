"""Looking through a memory, correcting it, and taking corrections back."""

from dataclasses import dataclass
from typing import Annotated

from paramatch.memory import Edit, Filter, Page, Preview, TermChange
from paramatch.service.calls import Call
from paramatch.service.methods.units import UnitCount
from paramatch.service.parameters import Flat
from paramatch.service.registry import Pace, method
from paramatch.service.values import Ids, Limit, Name, Natural
from paramatch.units import Unit


@dataclass(slots=True)
class Replaced:
    id: int


@dataclass(slots=True)
class Released:
    released: bool


@method("memory.browse", Pace.READ)
def browse(
    call: Call,
    memory: Name,
    wanted: Annotated[Filter, Flat],
    before: Natural | None = None,
    limit: Limit = 100,
) -> Page:
    """Read the units that pass a filter, a page at a time, the newest first."""
    return call.library.get(memory).browse(wanted, before, limit)


@method("memory.count", Pace.READ)
def count(call: Call, memory: Name, wanted: Annotated[Filter, Flat]) -> UnitCount:
    """Count the units that pass a filter."""
    return UnitCount(call.library.get(memory).count(wanted))


@method("memory.replace", Pace.WRITE)
def replace(call: Call, memory: Name, id: Natural, unit: Unit) -> Replaced:
    """Correct a unit in one transaction. Its id may change."""
    return Replaced(call.library.get(memory).replace(id, unit))


@method("memory.preview_term", Pace.LONG, "searching")
def preview_term(
    call: Call, memory: Name, change: Annotated[TermChange, Flat], limit: Limit = 200
) -> Preview:
    """Show what replacing a term throughout would change."""
    return call.library.get(memory).editor.preview(change, limit, call.progress)


@method("memory.replace_term", Pace.LONG, "searching")
def replace_term(
    call: Call,
    memory: Name,
    change: Annotated[TermChange, Flat],
    up_to: Natural | None = None,
    skip: Ids | None = None,
) -> Edit:
    """Replace a term throughout a memory, in one transaction."""
    return call.library.get(memory).editor.replace_term(change, up_to, skip or (), call.progress)


@method("memory.undo", Pace.WRITE)
def undo(call: Call, memory: Name, undo: Name) -> UnitCount:
    """Take back a removal, a merge or the replacement of a term."""
    return UnitCount(call.library.get(memory).editor.undo(undo))


@method("memory.forget_undo", Pace.WRITE)
def forget_undo(call: Call, memory: Name, undo: list[Name] | None = None) -> Released:
    """Let go of the text that these edits removed, or that all did."""
    call.library.get(memory).editor.forget(undo)
    return Released(True)
