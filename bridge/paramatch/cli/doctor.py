"""`paramatch doctor`: what is wrong, and the command that mends it. It changes nothing unasked."""

import argparse
import importlib
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from paramatch import __version__
from paramatch.cli.access import stored_memories
from paramatch.cli.common import count, progress_bar, say
from paramatch.cli.project import describe_restored
from paramatch.client import Client
from paramatch.errors import DaemonError, DamagedError, ParamatchError, StorageError
from paramatch.system import address, autostart, omegat
from paramatch.system.home import home, log_path

if TYPE_CHECKING:
    from paramatch.memory import MemoryInfo

Problem = tuple[str, str]
"""What is wrong, and how to mend it."""

LOW_DISK_BYTES = 200 << 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--repair",
        action="store_true",
        help="restore damaged memories from their backups, and salvage what is newer",
    )


def run(args: argparse.Namespace) -> int:
    checks: dict[str, Callable[[], Iterator[Problem]]] = {
        "Installation": _installation,
        "Data folder": _data_folder,
        "Settings": _settings,
        "Daemon": _daemon,
        "Start at login": _login,
        "Memories": lambda: _memories(args.repair),
        "Projects": lambda: _projects(args.repair),
        "OmegaT plugin": lambda: iter(omegat.problems()),
    }
    say(f"paramatch {__version__}, run by {sys.executable}")
    say(f"Data folder: {home()}\nLog: {log_path(home())}\n")
    total = 0
    for name, check in checks.items():
        try:
            problems = list(check())
        except (ParamatchError, OSError, ImportError) as error:
            problems = [(f"cannot be checked: {error}", "mend the other problems first")]
        if not problems:
            say(f"ok       {name}")
        for fault, remedy in problems:
            say(f"PROBLEM  {name}: {fault}\n         To mend it: {remedy}")
        total += len(problems)
    say(f"\n{count(total, 'problem')}." if total else "\nAll is well.")
    return min(total, 1)


def _installation() -> Iterator[Problem]:
    try:
        importlib.import_module("paramatch._kernel")
    except ImportError as error:
        yield f"the search kernel does not load ({error})", "install paramatch again"


def _data_folder() -> Iterator[Problem]:
    if (free := shutil.disk_usage(home()).free) < LOW_DISK_BYTES:
        yield f"only {free >> 20} MB are free", "make room on its disk"
    try:
        tempfile.TemporaryFile(dir=home()).close()
    except OSError as error:
        yield f"it cannot be written: {error.strerror}", "make it yours to write to"


def _settings() -> Iterator[Problem]:
    from paramatch.service.settings import read_settings, settings_path

    path = settings_path(home())
    try:
        settings = read_settings(home())
    except ParamatchError as error:
        yield str(error), "correct that file, or delete it"
        return
    if settings.tmserver.enabled:
        from paramatch.memory import Library

        if not settings.port:
            yield "tmserver's address changes at each start", f"put port = 55555 atop {path}"
        with Library(home(), read_only=True) as library:
            known = {info.name for info in library.list()}
        for name in sorted(set(settings.tmserver.memories) - known):
            yield f"tmserver lists {name!r}, which is no memory", f"correct {path}"


def _daemon() -> Iterator[Problem]:
    if not address.is_held(home()):
        yield "it is not running", "paramatch start"
        return
    try:
        with Client() as client:
            version = client.call("server.info")["version"]
    except DaemonError:
        found = address.find(home())
        process = f"process {found.pid}" if found else "its process"
        yield "it does not answer", f"end {process}, then paramatch start"
        return
    if version != __version__:
        yield f"it is still version {version}", "paramatch stop, then paramatch start"


def _login() -> Iterator[Problem]:
    entry = autostart.status()
    if entry is None:
        yield "it is off", "paramatch autostart enable"
    elif not entry.is_current:
        yield f"{entry.place} is for another installation", "paramatch autostart enable"


def _memories(repair: bool) -> Iterator[Problem]:
    from paramatch.memory import Library

    damaged = {}
    with Library(home(), read_only=True) as library:
        for info in library.list():
            try:
                with progress_bar() as progress:
                    faults = library.verify(info.id, progress)
            except StorageError as error:
                is_newer = "newer paramatch" in str(error)
                yield f'"{info.name}": {error}', "upgrade paramatch" if is_newer else "as it says"
                continue
            if faults:
                damaged[info.id] = f'"{info.name}": {"; ".join(faults)}'
            yield from _missing_files(info)
    for memory, fault in damaged.items():
        if repair or _agrees(fault):
            yield from _repair(memory, fault)
        else:
            own = "from a backup of your own, paramatch memory restore NEW_NAME BACKUP"
            yield fault, f"paramatch doctor --repair; or, {own}"
    yield from _warnings()


def _projects(repair: bool) -> Iterator[Problem]:
    from paramatch.clients.backups import newest_whole
    from paramatch.clients.register import FILE, Register
    from paramatch.service.settings import read_settings

    register, fault = Register(home() / FILE), ""
    try:
        register.verify()
    except DamagedError:
        fault = f"{register.path} is damaged"
    except StorageError as error:
        yield str(error), "as it says"
    with suppress(ParamatchError):  # faulty settings have their own line
        if not register.path.exists() and newest_whole(read_settings(home()).backups.place(home())):
            fault = f"{register.path} is missing"
    if fault and (repair or _agrees(fault)):
        with stored_memories() as ask:
            say(f"REPAIRED {fault}\n         {describe_restored(ask('project.restore', {}))}")
    elif fault:
        yield fault, "paramatch doctor --repair"


def _missing_files(info: "MemoryInfo") -> Iterator[Problem]:
    name = f'"{info.name}"'
    for path in info.following:
        if not Path(path).exists():
            remedy = f'put it back, or paramatch memory unfollow {name} "{path}"'
            yield f"{name} follows {path}, which is not there", remedy
    for table in info.settings.paraphrases:
        if table not in ("builtin", "learned") and not Path(table).is_file():
            remedy = f"paramatch memory set {name} --paraphrases builtin"
            yield f"{name} uses {table}, which is not there", f"put it back, or {remedy}"


def _agrees(fault: str) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    say(fault)
    with suppress(EOFError):
        answer = input("Restore it from its backups, and salvage what is newer? [y/N] ")
        return answer.strip().lower() in ("y", "yes")
    return False


def _repair(memory: str, fault: str) -> Iterator[Problem]:
    try:
        with stored_memories() as ask:
            result = ask("memory.repair", {"memory": memory})
    except ParamatchError as error:
        yield f"{fault}. It was not repaired: {error}", "mend that, then paramatch doctor --repair"
        return
    notes = [f"it holds {count(result['units'], 'unit')}"]
    if result["from_backups"]:
        notes.append(f"{result['from_backups']:,} came from backups")
    if result["lost"]:
        notes.append(f"{count(result['lost'], 'unit')} could not be saved")
    say(f"REPAIRED {fault}\n         Now {'; '.join([*notes, *result['warnings']])}.")


def _warnings() -> Iterator[Problem]:
    """Only the daemon knows what went wrong in the background."""
    with suppress(DaemonError), Client() as client:
        for info in client.memories():
            missing = [f"{path}: is not there" for path in info.following]  # already said
            for warning in info.warnings if info.source_lang else ():
                if warning not in missing and "doctor --repair" not in warning:
                    is_of_a_task = " failed: " in warning
                    remedy = "as it says" if is_of_a_task else "correct that file, or move it away"
                    yield f'"{info.name}": {warning}', remedy
