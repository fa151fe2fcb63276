"""`paramatch setup`: all that OmegaT needs, in one command that is safe to repeat."""

import argparse
import uuid
from pathlib import Path

from paramatch.cli.common import absolute, say
from paramatch.client import Client
from paramatch.errors import DaemonError, FileError
from paramatch.system import autostart, daemon, omegat
from paramatch.system.home import home
from paramatch.units import Unit

_STORED = Unit("Choose a colour.", "Choisissez une couleur.")
_REWORDED = "Choose a color."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config-dir",
        metavar="FOLDER",
        help="OmegaT's configuration folder, which Options > Access Configuration Folder opens "
        "(default: those used before, or else the usual one)",
    )
    parser.add_argument("--jar", metavar="FILE", help="a plugin that you built or downloaded")
    parser.add_argument(
        "--autostart",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="start the daemon at each login (default: yes)",
    )
    parser.add_argument(
        "--undo",
        action="store_true",
        help="remove the plugin and the start at login, and stop the daemon; memories are kept",
    )


def run(args: argparse.Namespace) -> None:
    if args.config_dir:
        folders = [Path(absolute(args.config_dir))]
    else:
        folders = [known for known in omegat.folders() if known.is_dir()]
        folders = folders or [omegat.default_folder()]
    if args.undo:
        _undo(folders)
        return
    jar = Path(absolute(args.jar)) if args.jar else omegat.bundled_jar()
    for folder in folders:
        _refuse_project(folder)
        say(f"Installed the plugin: {omegat.install(folder, jar)}")
    daemon.stop()  # it may be the previous version
    if args.autostart:
        say(f"The daemon will start at login: {autostart.enable().place}")
    else:
        autostart.disable()
        daemon.start()
    _check()
    say("The daemon is running, and found a reworded sentence in a test.")
    say("Ready. Start OmegaT, or restart it if it is open.")


def _refuse_project(folder: Path) -> None:
    if (folder / "omegat.project").exists():
        raise FileError(folder, "is a project, and not OmegaT's configuration folder")


def _check() -> None:
    """Go the way that the plugin goes: connect, store a unit and find it."""
    name = f"setup-check-{uuid.uuid4().hex[:8]}"
    with Client() as client:
        client.open(name, "en", "fr")
        try:
            client.add(name, [_STORED])
            matches = client.match([name], _REWORDED)
        finally:
            client.call("memory.delete", {"memory": name})
    if not matches or not matches[0].paraphrases:
        raise DaemonError("the daemon runs but missed a test match; run `paramatch doctor`")


def _undo(folders: list[Path]) -> None:
    for folder in folders:
        removed = omegat.uninstall(folder)
        say(f"Removed the plugin from {folder}" if removed else f"There is no plugin in {folder}")
    if autostart.disable():
        say("The daemon will no longer start at login.")
    if daemon.stop():
        say("Stopped the daemon.")
    say(f"Your memories are kept in {home()}")
