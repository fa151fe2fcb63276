"""The daemon's own state."""

import os
from dataclasses import dataclass
from typing import Any

from paramatch import __version__, protocol
from paramatch.formats.files import ARCHIVES, READERS, WRITERS
from paramatch.memory.upkeep import Activity
from paramatch.service.calls import Call
from paramatch.service.openrpc import document
from paramatch.service.registry import Pace, method


@dataclass(slots=True)
class Info:
    version: str
    protocol: int
    pid: int
    home: str
    readable: list[str]
    """The endings of the files of units that can be read."""
    writable: list[str]


@dataclass(slots=True)
class Activities:
    activity: list[Activity]
    paused: bool
    warnings: list[str]
    """Faults of the daemon itself since it started."""


@dataclass(slots=True)
class Stopping:
    stopping: bool


@dataclass(slots=True)
class Cancelled:
    cancelled: bool


@method("server.info", Pace.INSTANT)
def info(call: Call) -> Info:
    """Say which daemon this is."""
    endings = [*READERS, *ARCHIVES], [*WRITERS]
    return Info(__version__, protocol.VERSION, os.getpid(), str(call.service.home), *endings)


@method("server.activity", Pace.INSTANT)
def activity(call: Call) -> Activities:
    """List the work in progress, for any client or in the background."""
    service = call.service
    paused = service.upkeep is not None and service.upkeep.paused
    return Activities(service.activity(), paused, [*service.warnings])


@method("server.pause", Pace.READ)
def pause(call: Call, paused: bool = True) -> Activities:
    """Hold the learning and the backups that run in the background, or let them go on."""
    if call.service.upkeep:
        call.service.upkeep.paused = paused
    return activity(call)


@method("server.stop", Pace.INSTANT)
def stop(call: Call) -> Stopping:
    """Cancel the long calls, finish the others and exit."""
    call.service.stop()
    return Stopping(True)


@method("cancel", Pace.INSTANT)
def cancel(call: Call, id: int | float | str) -> Cancelled:
    """Ask an unanswered call of this connection to stop."""
    return Cancelled(call.cancel(id))


@method("rpc.discover", Pace.READ)
def discover(call: Call) -> dict[str, Any]:
    """Describe every method, as an OpenRPC document."""
    return document()
