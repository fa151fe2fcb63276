"""Finds the command, runs it, and turns its errors into a message and an exit code."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext

from paramatch import __version__
from paramatch.errors import CancelledError, DaemonError, InvalidValueError, ParamatchError

# Each module has `configure(parser)` and `run(args)`. Only the one asked for is imported.
COMMANDS = {
    "demo": ("demo", "see what paramatch finds, on a small sample"),
    "setup": ("setup", "install the OmegaT plugin and start the daemon"),
    "match": ("match", "find the matches of one segment"),
    "concordance": ("concordance", "see how a word or phrase was translated"),
    "complete": ("complete", "see how a translation that has been begun may go on"),
    "analyse": ("analyse", "count a job's words by match band"),
    "pretranslate": ("pretranslate", "fill a job with its matches"),
    "check": ("check", "look for faults in a translation or a memory"),
    "memory": ("memory", "fill, browse, correct, merge, export and back up memories"),
    "project": ("project", "say whom an OmegaT project is for, and what it searches"),
    "backups": ("backups", "list the automatic backups, and choose where they go"),
    "paraphrases": ("paraphrases", "see, export, add and block a memory's paraphrases"),
    "evaluate": ("evaluate", "measure the edits that paramatch would save on a memory"),
    "start": ("start", "start the daemon in the background"),
    "stop": ("stop", "stop the daemon"),
    "status": ("status", "say whether the daemon runs, and what it is doing"),
    "pause": ("pause", "hold the daemon's learning and backups"),
    "autostart": ("autostart", "start the daemon at login, or cease to"),
    "doctor": ("doctor", "find what is wrong, and how to mend it"),
    "serve": ("serve", "run the daemon in the foreground"),
    "call": ("call", "send one request to the running daemon"),
    "score": ("score", "score pairs of segments with a metric"),
    "train": ("train", "train the learned similarity"),
    "embed": ("embed", "prepare a memory for search by meaning"),
    "study": ("study", "run a study of paraphrase matching"),
    "reproduce": ("reproduce", "rerun the experiments of the papers"),
}

FAILED = 1
INTERRUPTED = 130
EXIT_CODES: dict[type[BaseException], int] = {
    InvalidValueError: 2,  # as argparse gives for bad usage
    DaemonError: 3,
    CancelledError: INTERRUPTED,
}


def build_parser(command: str | None) -> argparse.ArgumentParser:
    """A parser that lists every command and knows the arguments of `command`."""
    parser = argparse.ArgumentParser(
        prog="paramatch",
        description="Finds what you have already translated, even in other words.",
        epilog="`paramatch COMMAND --help` explains a command. Start with `paramatch demo`.",
    )
    parser.add_argument("--version", action="version", version=f"paramatch {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, (module_name, summary) in COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        subparser = commands.add_parser(name, help=summary, description=description)
        if name == command:
            module = importlib.import_module(f"paramatch.cli.{module_name}")
            module.configure(subparser)
            subparser.set_defaults(run_command=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _with_joined_values(sys.argv[1:] if argv is None else argv)
    _write_any_script()
    try:
        parser = build_parser(arguments[0] if arguments else None)
        args = parser.parse_args(arguments)
        if "run_command" not in args:
            parser.print_help()
            return 0
        with getattr(args, "resources", ExitStack()), _guarding(arguments[0]):
            code: int = args.run_command(args) or 0
        if sys.stdout is not None:  # pythonw has none
            sys.stdout.flush()
    except ParamatchError as error:
        _complain(str(error))
        return next((n for kind, n in EXIT_CODES.items() if isinstance(error, kind)), FAILED)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has what it wanted. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except OSError as error:
        _complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return FAILED
    return code


def _with_joined_values(arguments: Sequence[str]) -> list[str]:
    """`--repair` is also a switch, so argparse knows its value only as `--repair=safe`."""
    joined: list[str] = []
    for argument in arguments:
        if argument == "safe" and joined[-1:] == ["--repair"]:
            joined[-1] += "=safe"
        else:
            joined.append(argument)
    return joined


def _guarding(command: str) -> AbstractContextManager[object]:
    """No command writes a file that a memory follows. The daemon's own methods see to that."""
    from paramatch.atomic import guarded

    def check(path: os.PathLike[str]) -> None:
        from paramatch.memory.guard import check_writable
        from paramatch.system.home import home

        check_writable(path, home())

    return nullcontext() if command == "serve" else guarded(check)


def _write_any_script() -> None:
    """Pipes get UTF-8, not Windows's code page; a terminal gets what it can show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _complain(message: str) -> None:
    from paramatch.cli.common import warn

    warn(message)
