"""Starting the daemon at login, in each system's own way and with no administrator's rights."""

import sys
from dataclasses import dataclass

from paramatch.system import daemon
from paramatch.system.login import launchd, run_key, systemd, xdg
from paramatch.system.login.launcher import Launcher


@dataclass(frozen=True, slots=True)
class Entry:
    kind: str
    place: str
    is_current: bool
    """Whether it will start this installation, with this data folder."""


def enable() -> Entry:
    """Start the daemon at each login, and now."""
    chosen = next(launcher for launcher in _launchers() if launcher.is_available())
    for launcher in _launchers():
        if launcher is not chosen:
            launcher.remove()
    chosen.install(daemon.command())
    if chosen.start_now():
        daemon.wait_until_running()
    daemon.start()
    return Entry(chosen.KIND, chosen.place(), True)


def disable() -> bool:
    """Say whether there was an entry. A running daemon is left running."""
    removed = [launcher.remove() for launcher in _launchers()]
    return any(removed)


def status() -> Entry | None:
    for launcher in _launchers():
        if launcher.is_installed():
            return Entry(launcher.KIND, launcher.place(), launcher.runs(daemon.command()))
    return None


def _launchers() -> list[Launcher]:
    """This system's launchers, the best first."""
    by_system: dict[str, list[Launcher]] = {"win32": [run_key], "darwin": [launchd]}
    return by_system.get(sys.platform, [systemd, xdg])
