"""The daemon's own state."""

import os
from dataclasses import dataclass
from typing import Any

from paramatch import __version__, protocol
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


@dataclass(slots=True)
class Activities:
    activity: list[Activity]


@dataclass(slots=True)
class Stopping:
    stopping: bool


@dataclass(slots=True)
class Cancelled:
    cancelled: bool


@method("server.info", Pace.INSTANT)
def info(call: Call) -> Info:
    """Say which daemon this is."""
    return Info(__version__, protocol.VERSION, os.getpid(), str(call.service.home))


@method("server.activity", Pace.INSTANT)
def activity(call: Call) -> Activities:
    """List the work in progress, for any client or in the background."""
    return Activities(call.service.activity())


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
