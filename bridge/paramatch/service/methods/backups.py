"""Backups, by hand and automatic, and mending a memory from them."""

from dataclasses import dataclass
from typing import Annotated, Any

from paramatch.memory import Backup, BackupPolicy, MemoryInfo, Recovery
from paramatch.service.calls import Call
from paramatch.service.methods.units import UnitCount
from paramatch.service.parameters import ChangesTo, Flat
from paramatch.service.registry import Pace, method
from paramatch.service.settings import change_backup_policy
from paramatch.service.values import FullPath, Name


@dataclass(slots=True)
class Backups:
    backups: list[Backup]


@dataclass(slots=True)
class Faults:
    faults: list[str]


@method("memory.backup", Pace.LONG, "backing up")
def backup(call: Call, memory: Name, path: FullPath) -> UnitCount:
    """Copy a memory, with its settings and chosen paraphrases, to one file."""
    return UnitCount(call.library.backup(memory, path, call.progress))


@method("memory.restore", Pace.LONG, "restoring")
def restore(call: Call, path: FullPath, name: Name) -> MemoryInfo:
    """Make a new memory from a backup."""
    return call.library.restore(path, name, call.progress).info()


@method("memory.backups", Pace.READ)
def list_backups(call: Call, memory: Name | None = None) -> Backups:
    """List the automatic backups of one memory or of all, the newest first."""
    return Backups(call.library.backups(memory))


@method("memory.verify", Pace.LONG, "verifying")
def verify(call: Call, memory: Name) -> Faults:
    """Read all of a memory and of its automatic backups, and name what is damaged."""
    return Faults(call.library.verify(memory, call.progress))


@method("memory.repair", Pace.LONG, "repairing")
def repair(call: Call, memory: Name) -> Recovery:
    """Mend a damaged memory from its backups, and salvage what is newer."""
    return call.library.repair(memory, call.progress)


@method("server.backups", Pace.WRITE)
def policy(
    call: Call, changes: Annotated[dict[str, Any], ChangesTo(BackupPolicy), Flat]
) -> BackupPolicy:
    """Give the settings of the automatic backups, after saving those that are given."""
    if folder := changes.get("folder"):
        with call.library.writing(folder):  # a followed folder would be refused every day
            pass
    chosen = change_backup_policy(call.service.home, changes)
    if call.service.upkeep:
        call.service.upkeep.backups = chosen
    return chosen
