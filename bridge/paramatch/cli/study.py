"""`paramatch study`: make a human study from a memory, and read its answers."""

import argparse
from pathlib import Path
from typing import get_args

from paramatch.atomic import replacing
from paramatch.cli.common import (
    add_settings_arguments,
    chosen_settings,
    console,
    files_in,
    print_json,
    printable,
    progress_bar,
    say,
    warn,
)
from paramatch.errors import FileError
from paramatch.evaluation.split import document_of, held_out
from paramatch.formats import ReadReport, read_units
from paramatch.memory import Memory
from paramatch.metrics import BASE_METRICS
from paramatch.progress import Progress
from paramatch.studies.analysis import analyse
from paramatch.studies.findings import Cell, Table
from paramatch.studies.making import make_study
from paramatch.studies.page import render_page
from paramatch.studies.study import Task, load_sheets, load_study
from paramatch.units import Unit

_KEY_SUFFIX = ".key.json"


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    make = actions.add_parser("make", help="write a page for participants, and its key")
    make.set_defaults(action=_make)
    make.add_argument("task", choices=get_args(Task), help="what participants do")
    make.add_argument("files", nargs="+", type=Path, metavar="FILE", help="the memory")
    make.add_argument("--source-lang", required=True, metavar="CODE")
    make.add_argument("--target-lang", required=True, metavar="CODE")
    make.add_argument(
        "--output", "-o", type=Path, default=Path("study.html"), help="default: study.html"
    )
    make.add_argument(
        "--queries",
        type=Path,
        metavar="FILE",
        help="take the segments from this bilingual file (default: hold out an eighth)",
    )
    make.add_argument("--segments", type=int, default=30, metavar="N", help="default: 30")
    make.add_argument("--seed", type=int, default=1, metavar="N", help="default: 1")
    make.add_argument(
        "--suggestions",
        action="store_true",
        help="compare plain matches with repaired suggestions, not with paraphrase matches",
    )
    add_settings_arguments(make)

    read = actions.add_parser("read", help="work out what the answers show")
    read.set_defaults(action=_read)
    read.add_argument("key", type=Path, metavar="KEY", help=f"the study's {_KEY_SUFFIX} file")
    read.add_argument("answers", nargs="+", type=Path, metavar="ANSWERS", help="files or folders")
    read.add_argument(
        "--metric",
        action="append",
        metavar="NAME",
        help=f"to correlate with a tournament; repeatable (default: {', '.join(BASE_METRICS)})",
    )
    read.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> None:
    args.action(args)


def _make(args: argparse.Namespace) -> None:
    page = args.output.expanduser()
    key = page.parent / (page.stem + _KEY_SUFFIX)
    for path in (page, key):
        if path.exists():
            raise FileError(path, "exists, and answers may depend on it; choose another --output")
    if not page.parent.is_dir():
        raise FileError(page.parent, "there is no such folder")
    with (
        progress_bar() as progress,
        Memory.temporary(args.source_lang, args.target_lang, **chosen_settings(args)) as memory,
    ):
        queries = _fill(memory, args, progress)
        if args.suggestions or "learned" in memory.settings.paraphrases:
            memory.learn(progress)
        memory.load(progress)
        study = make_study(
            memory,
            queries,
            args.task,
            segments=args.segments,
            seed=args.seed,
            suggestions=args.suggestions,
            progress=progress,
        )
    for path, text in ((key, study.model_dump_json(indent=1)), (page, render_page(study))):
        with replacing(path) as file:
            file.write(text.encode())
    if len(study.items) < args.segments:
        warn(f"only {len(study.items)} of the {args.segments} segments asked for fit this task")
    say(f"Give {page} to the participants. It holds text from your memory.")
    if study.task == "post-edit":
        say("Put half of them in group 1 and half in group 2.")
    say(f"Keep {key} to yourself: `paramatch study read` needs it, with their answers.")


def _fill(memory: Memory, args: argparse.Namespace, progress: Progress) -> list[str]:
    """Add the units, and return the segments that are kept out to be asked about."""
    units = _units(args.files, memory, progress)
    if args.queries:
        memory.add(units)
        return [unit.source for unit in _units([args.queries], memory, progress)]
    is_query = held_out([document_of(unit) for unit in units])
    memory.add(unit for unit, out in zip(units, is_query, strict=True) if not out)
    return [unit.source for unit, out in zip(units, is_query, strict=True) if out]


def _units(paths: list[Path], memory: Memory, progress: Progress) -> list[Unit]:
    units: list[Unit] = []
    report = ReadReport()
    languages = memory.source_lang, memory.target_lang
    for path in files_in(paths):
        units += read_units(path, *languages, report=report, progress=progress)
    for warning in report.warnings:
        warn(warning)
    return units


def _read(args: argparse.Namespace) -> None:
    study = load_study(args.key.expanduser())
    paths: list[Path] = []
    for path in (path.expanduser() for path in args.answers):
        paths += sorted(path.glob("answers*.json")) if path.is_dir() else [path]
    report = analyse(study, load_sheets(study, paths), args.metric or BASE_METRICS)
    if args.json:
        print_json(report)
        return
    say(f"Task: {report.task}. Participants: {report.participants}.")
    for table in report.tables:
        _show(table)
    say(f"\n{report.signature}")
    for warning in report.warnings:
        warn(warning)


def _show(table: Table) -> None:
    from rich import box
    from rich.table import Table as Grid

    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False)
    for column, cell in table.rows[-1].items():
        grid.add_column(column, justify="left" if isinstance(cell, str) else "right")
    for row in table.rows:
        grid.add_row(*(_text(column, cell) for column, cell in row.items()))
    say(f"\n{table.title}")
    console().print(grid)


def _text(column: str, cell: Cell) -> str:
    if not isinstance(cell, float):
        return "-" if cell is None else printable(str(cell))
    if column.split()[-1] == "p":
        return "<0.001" if cell < 0.001 else f"{cell:.3f}"
    return f"{cell:.2f}"
