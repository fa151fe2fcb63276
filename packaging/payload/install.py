"""Puts into use the copy of paramatch that holds this file, or removes every copy.

Each version is unpacked into a folder of its own, beside the one in use. So no running program is
overwritten, and the old version is deleted only once the new one works.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from distlib.scripts import ScriptMaker

PROGRAM = Path(__file__).resolve().parent
ROOT = PROGRAM.parent
IS_WINDOWS = os.name == "nt"
COMMANDS = ROOT / "bin" if IS_WINDOWS else Path.home() / ".local" / "bin"
PYTHON = PROGRAM / "python.exe" if IS_WINDOWS else Path(sys.executable)
UNINSTALLER = ROOT / ("Uninstall paramatch.command" if sys.platform == "darwin" else "uninstall.sh")

FAILED = 1
_VERSION_FOLDER = re.compile(r"version-\d+\.\d+\.\d+-\w+")
_CREATE_NO_WINDOW = 0x08000000


class InstallError(Exception):
    pass


def install() -> tuple[int, str]:
    """Return setup's exit code, and what to tell the user."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        _paramatch(PYTHON, "demo", PARAMATCH_HOME=home)  # before anything of the user's is touched

    from paramatch.cli.setup import NEEDS_A_STEP
    from paramatch.system import autostart, omegat

    previous = _previous_python(omegat.pythons())
    setup = ["setup", "--no-autostart"] if previous and not autostart.status() else ["setup"]
    try:
        done = _paramatch(PYTHON, *setup, accepted=NEEDS_A_STEP)
    except InstallError:
        with suppress(InstallError):
            if previous:
                _paramatch(previous, *setup)
            else:
                _paramatch(PYTHON, "setup", "--undo")
        raise
    _delete_other_versions()
    verdict = done.stdout.strip().rpartition("\n\n")[2]
    try:
        return done.returncode, verdict + _add_command()
    except OSError as error:  # OmegaT needs no command, and this version is now the one in use
        return done.returncode, f"{verdict}\nThe command `paramatch` was not installed: {error}"


def remove() -> str:
    said = _paramatch(PYTHON, "setup", "--undo").stdout
    _delete_other_versions()
    if IS_WINDOWS:  # its uninstaller deletes the files, as a running Python cannot
        _edit_path(include=False)
    else:
        command = COMMANDS / "paramatch"
        if command.is_file() and os.fsencode(ROOT) in command.read_bytes():
            command.unlink()
        UNINSTALLER.unlink(missing_ok=True)
        shutil.rmtree(PROGRAM)
        with suppress(OSError):
            ROOT.rmdir()
    return said.strip()


def _paramatch(
    python: Path, *arguments: str, accepted: int = 0, **variables: str
) -> "subprocess.CompletedProcess[str]":
    done = subprocess.run(
        [python, "-P", "-m", "paramatch", *arguments],
        input="",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | variables,
        creationflags=_CREATE_NO_WINDOW if IS_WINDOWS else 0,
    )
    if done.returncode not in (0, accepted):
        said = done.stderr.strip().rpartition("\n")[2].removeprefix("paramatch: ")
        raise InstallError(said or f"`paramatch {arguments[0]}` ended with {done.returncode}")
    return done


def _other_versions() -> list[Path]:
    folders = (path for path in ROOT.iterdir() if _VERSION_FOLDER.fullmatch(path.name))
    return sorted(folder for folder in folders if folder != PROGRAM)


def _previous_python(noted: list[Path]) -> Path | None:
    """That of the paramatch in use until now, whether a download or pip installed it."""
    beside = [folder / PYTHON.resolve().relative_to(PROGRAM) for folder in _other_versions()]
    others = (path for path in [*noted, *beside] if not path.resolve().is_relative_to(PROGRAM))
    return next((path for path in others if path.is_file()), None)


def _delete_other_versions() -> None:
    for folder in _other_versions():
        shutil.rmtree(folder, ignore_errors=True)  # what is in use goes at the next upgrade


def _add_command() -> str:
    """Return what else the user should know."""
    sys.executable = str(PYTHON)  # which the command is to run, and not the windowless one
    COMMANDS.mkdir(parents=True, exist_ok=True)
    maker = ScriptMaker(None, str(COMMANDS))
    maker.clobber, maker.variants = True, {""}
    maker.make("paramatch = paramatch.cli.main:main")
    if IS_WINDOWS:
        _edit_path(include=True)
        return ""
    command = shlex.join([str(PYTHON), str(PROGRAM / "install.py"), "--remove"])
    UNINSTALLER.write_bytes(os.fsencode(f"#!/bin/sh\nexec {command}\n"))
    UNINSTALLER.chmod(0o755)
    name = "paramatch" if str(COMMANDS) in os.get_exec_path() else COMMANDS / "paramatch"
    return f"\n\nIn a terminal, the command is {name}\nTo remove paramatch, open {UNINSTALLER}"


def _edit_path(*, include: bool) -> None:
    if sys.platform == "win32":
        import winreg

        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
            value, kind = "", winreg.REG_EXPAND_SZ
            with suppress(FileNotFoundError):
                value, kind = winreg.QueryValueEx(key, "Path")
            others = [folder for folder in value.split(";") if folder and Path(folder) != COMMANDS]
            # First, as the command of an older pip or uv installation may be on it.
            folders = [str(COMMANDS), *others] if include else others
            winreg.SetValueEx(key, "Path", 0, kind, ";".join(folders))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--remove", action="store_true")
    parser.add_argument("--report", type=Path, help="write the outcome here, for NSIS to show")
    args = parser.parse_args()
    try:
        code, message = (0, remove()) if args.remove else install()
    except (InstallError, OSError) as error:
        code, message = FAILED, str(error)
    if args.report:
        args.report.write_text(message, encoding="utf-16-le", errors="replace")
    else:
        print(message)
    return code


if __name__ == "__main__":
    sys.exit(main())
