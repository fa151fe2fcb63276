"""What the commands share: safe output, a progress bar and the choice of memories."""

import argparse
import glob
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paramatch.errors import FileError, InvalidValueError
from paramatch.progress import Progress, silent

if TYPE_CHECKING:
    from rich.console import Console

    from paramatch.memory import Memory

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SETTINGS_HELPS = {
    "min_rule_score": "leave out a table's weaker rules",
    "tokenizer": "whitespace is for text that is already tokenised",
    "mask_numbers": "let any number or date equal any other",
    "punctuation": "count punctuation marks as tokens",
    "penalty": "points taken off every match",
}


def printable(text: str) -> str:
    """The text with a visible sign for each character that a terminal would obey.

    Its length stays the same, so spans still hold.
    """
    return _CONTROL.sub(lambda c: chr(0x2400 + ord(c[0])) if c[0] < " " else "\ufffd", text)


def console(*, stderr: bool = False) -> "Console":
    """A console that reads no markup. Pass users' text through `printable` first."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(message: str) -> None:
    print(printable(message))


def warn(message: str) -> None:
    print(f"paramatch: {printable(message)}", file=sys.stderr)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def print_json(value: object) -> None:
    """Print dataclasses and the like as the daemon sends them."""
    from pydantic_core import to_json

    encoded = to_json(value, indent=2, inf_nan_mode="null").decode()
    # JSON allows the C1 controls unescaped, and some terminals obey them.
    print(_CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", encoded))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal's standard error that leaves no trace. A pipe gets nothing."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield silent
        return
    from rich import progress

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        shown: dict[str, progress.TaskID] = {}

        def report(stage: str, done: int, total: int) -> None:
            if stage not in shown:
                for task in shown.values():
                    bar.remove_task(task)
                shown.clear()
                shown[stage] = bar.add_task(printable(stage), total=None)
            bar.update(shown[stage], completed=done, total=total or None)

        yield report


def add_settings_arguments(parser: argparse.ArgumentParser) -> None:
    from paramatch.cli.flags import add_flags
    from paramatch.memory import Settings

    group = parser.add_argument_group("settings of the memory")
    group.add_argument(
        "--paraphrases",
        action="append",
        metavar="TABLE",
        help="a table's path, builtin, learned or none; repeatable (default: builtin, learned)",
    )
    add_flags(group, Settings, _SETTINGS_HELPS)


def chosen_settings(args: argparse.Namespace) -> dict[str, Any]:
    """The settings that were given as flags, with tables' paths made absolute."""
    from paramatch.cli.flags import given_flags
    from paramatch.memory import Settings

    settings = given_flags(args, Settings)
    if "paraphrases" in settings:
        settings["paraphrases"] = tuple(
            absolute_table(table) for table in settings["paraphrases"] if table != "none"
        )
    return settings


def absolute(path: str | Path) -> str:
    """The path as the daemon needs it, since its working folder is not ours."""
    return str(Path(path).expanduser().absolute())


def absolute_table(table: str) -> str:
    return table if table in ("builtin", "learned") else absolute(table)


def output_path(args: argparse.Namespace) -> str:
    """`args.file`, which may be the user's only copy of something, so `--force` must agree."""
    path = absolute(args.file)
    if Path(path).exists() and not args.force:
        raise FileError(args.file, "exists already; --force replaces it")
    return path


def add_memory_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("where to look")
    group.add_argument(
        "--tm",
        action="append",
        type=Path,
        default=[],
        metavar="FILE",
        help="a file or folder of translations, read for this run only; may be repeated",
    )
    group.add_argument(
        "--memory",
        action="append",
        default=[],
        metavar="NAME",
        help="one of your stored memories; may be repeated",
    )
    group.add_argument("--source-lang", metavar="CODE", help="such as en or en-GB; for --tm")
    group.add_argument("--target-lang", metavar="CODE", help="such as fr or pt-BR; for --tm")
    group.add_argument(
        "--learn",
        action="store_true",
        help="first learn paraphrases and repairs from the --tm files (stored memories have)",
    )
    add_settings_arguments(parser)
    parser.set_defaults(resources=ExitStack())  # closed by `main`


def open_memories(args: argparse.Namespace, progress: Progress = silent) -> "list[Memory]":
    """The stored memories named, read-only, then one temporary memory of all the files."""
    from paramatch.memory import Library
    from paramatch.system.home import home

    if not args.tm and not args.memory:
        raise InvalidValueError("--tm", "name a file with --tm or a stored memory with --memory")
    if not args.tm and (chosen_settings(args) or args.learn):
        raise InvalidValueError(
            "--memory", "a stored memory has its own settings: see `paramatch memory --help`"
        )
    memories = []
    if args.memory:
        library = args.resources.enter_context(Library(home(), read_only=True))
        memories = [library.get(name) for name in dict.fromkeys(args.memory)]
        for memory in memories:
            memory.load(progress)
    if args.tm:
        stored = memories[0] if memories else None
        source_lang = args.source_lang or (stored and stored.source_lang)
        target_lang = args.target_lang or (stored and stored.target_lang)
        if not source_lang or not target_lang:
            raise InvalidValueError("--tm", "also give --source-lang and --target-lang")
        memories.append(_memory_of_files(args, source_lang, target_lang, progress))
    return memories


def expanded(paths: list[Path]) -> list[Path]:
    """Windows's shells leave `~` and `*.tsv` to the program."""
    found = []
    for path in (path.expanduser() for path in paths):
        if os.path.lexists(path) or not re.search(r"[*?]", str(path)):
            found.append(path)
        elif matching := sorted(glob.glob(str(path).replace("[", "[[]"))):  # noqa: PTH207
            found += map(Path, matching)
        else:
            raise FileError(path, "no file has such a name")
    return found


def files_in(paths: list[Path]) -> list[Path]:
    """The paths, with each folder replaced by the readable files below it."""
    from paramatch.formats import is_readable

    files = []
    for path in expanded(paths):
        if not path.is_dir():
            files.append(path)
        elif found := sorted(f for f in path.rglob("*") if f.is_file() and is_readable(f)):
            files += found
        else:
            raise FileError(path, "this folder holds no file of translations")
    return files


def _memory_of_files(
    args: argparse.Namespace, source_lang: str, target_lang: str, progress: Progress
) -> "Memory":
    from paramatch.memory import Memory

    settings = chosen_settings(args)
    memory: Memory = args.resources.enter_context(
        Memory.temporary(source_lang, target_lang, **settings)
    )
    for path in files_in(args.tm):
        for warning in memory.import_file(path, progress=progress).warnings:
            warn(warning)
    if args.learn or "learned" in settings.get("paraphrases", ()):
        memory.learn(progress)
    memory.load(progress)
    for warning in memory.info().warnings:
        warn(warning)
    return memory
