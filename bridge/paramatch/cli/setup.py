"""`paramatch setup`: all that OmegaT needs, in one command that is safe to repeat."""

import argparse
import uuid
from dataclasses import replace
from pathlib import Path

from paramatch.cli.common import absolute, say
from paramatch.client import Client
from paramatch.errors import DaemonError, FileError
from paramatch.system import autostart, daemon, omegat, omegat_programs
from paramatch.system.home import home
from paramatch.system.omegat_programs import Program
from paramatch.units import Unit

NEEDS_A_STEP = 4
"""The exit code when all is installed, but the user must mend OmegaT before it can be used."""

_STORED = Unit("Choose a colour.", "Choisissez une couleur.")
_REWORDED = "Choose a color."
_NEXT = 'Start OmegaT, or restart it if it is open. A new pane will say "paramatch: connected".'


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config-dir",
        metavar="FOLDER",
        help="OmegaT's configuration folder, which Options > Access Configuration Folder opens "
        "(default: those used before, and those of the OmegaTs that are found)",
    )
    parser.add_argument(
        "--omegat",
        metavar="FOLDER",
        help="an OmegaT in an unusual place, such as a portable one on a USB stick",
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


def run(args: argparse.Namespace) -> int:
    named = Path(absolute(args.config_dir)) if args.config_dir else None
    used_before = [known for known in omegat.folders() if known.is_dir()]
    if args.undo:
        _undo([named] if named else used_before or [omegat_programs.default_folder()])
        return 0
    jar = Path(absolute(args.jar)) if args.jar else omegat.bundled_jar()
    programs = _programs(args.omegat, named)
    fit = [program for program in programs if not program.too_old()]
    folders = [named] if named else [*used_before, *(f for p in fit for f in p.config_folders)]
    if not folders and not programs:
        folders = [omegat_programs.default_folder()]
    for folder in dict.fromkeys(folders):
        _refuse_project(folder)
        say(f"Installed the plugin: {omegat.install(folder, jar)}")
    daemon.stop()  # it may be the previous version
    if args.autostart:
        say(f"The daemon will start at login: {autostart.enable().place}")
    else:
        autostart.disable()
        daemon.start()
    _check()
    # An installer shows what follows the empty line.
    say("The daemon is running, and found a reworded sentence in a test.\n")
    return _conclude(programs, folders, is_named=named is not None)


def _programs(place: str | None, config_folder: Path | None) -> list[Program]:
    """The OmegaTs that this setup is for."""
    if place:
        programs = omegat_programs.at(Path(absolute(place)))
        own = (config_folder,) if config_folder else None
        return [replace(p, config_folders=own or p.config_folders) for p in programs]
    programs = omegat_programs.find()
    return [p for p in programs if not config_folder or config_folder in p.config_folders]


def _conclude(programs: list[Program], folders: list[Path], *, is_named: bool) -> int:
    if obstacles := omegat.obstacles(programs, folders):
        for fault, remedy in obstacles:
            say(f"OmegaT cannot use paramatch yet: {fault}.\nTo mend it: {remedy}")
        return NEEDS_A_STEP
    if programs:
        fit = "; ".join(str(program) for program in programs if not program.too_old())
        say(f"Ready, for {fit}.\n{_NEXT}")
        for cause in filter(None, (program.too_old() for program in programs)):
            say(f"{cause}, so that one will not show paramatch.")
    elif is_named or any((folder / omegat_programs.PREFERENCES).exists() for folder in folders):
        say(f"Ready, if Help > About in your OmegaT says 6.0 or later.\n{_NEXT}")
    else:
        say(
            "No OmegaT was found. Install OmegaT 6.0 or later, and it will load the plugin.\n"
            "For a portable one or Flathub's, type `paramatch setup` once you have it, adding "
            "--omegat and its folder if it is in an unusual place."
        )
    return 0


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
