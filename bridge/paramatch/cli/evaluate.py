"""`paramatch evaluate`: the edits and keys that paramatch would save on a memory."""

import argparse
from dataclasses import fields
from pathlib import Path

from paramatch.atomic import replacing
from paramatch.cli.common import (
    add_settings_arguments,
    chosen_settings,
    print_json,
    progress_bar,
    warn,
)
from paramatch.cli.corpus import positive, read_corpus
from paramatch.errors import InvalidValueError
from paramatch.evaluation.presenting import as_html, as_text
from paramatch.evaluation.report import Plan, evaluate
from paramatch.evaluation.split import ONE_IN
from paramatch.metrics import get_metric


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "One document in eight is held out and translated from the rest. Nothing is stored."
    )
    add = parser.add_argument
    add("tm", nargs="*", type=Path, metavar="FILE", help="a file or folder of translations")
    add("--memory", metavar="NAME", help="one of your stored memories, in place of files")
    add("--source-lang", metavar="CODE", help="such as en or en-GB; for files")
    add("--target-lang", metavar="CODE", help="such as fr or pt-BR; for files")
    add(
        "--queries",
        type=positive,
        default=Plan.queries,
        metavar="N",
        help=f"held-out segments to try (default: {Plan.queries})",
    )
    add(
        "--eighth",
        type=int,
        choices=range(1, ONE_IN + 1),
        default=Plan.eighth,
        metavar="N",
        help=f"hold out every eighth document, starting at this one (default: {Plan.eighth})",
    )
    add("--tuning", action="store_true", help="set the held-out part aside, and divide the rest")
    add("--replay", action="store_true", help="also translate in order, learning from the job")
    add(
        "--changes",
        type=_count,
        default=Plan.changes,
        metavar="N",
        help=f"changes of meaning to try, of each kind (default: {Plan.changes})",
    )
    add(
        "--faults",
        type=_count,
        default=Plan.faults,
        metavar="N",
        help=f"faults to plant for `check`, of each kind (default: {Plan.faults})",
    )
    add(
        "--typed",
        type=_count,
        default=Plan.typed,
        metavar="N",
        help=f"segments for the simulated typist to enter (default: {Plan.typed})",
    )
    add("--metric", metavar="NAME", help="also measure ranking by this metric")
    add("--edits-only", action="store_true", help="leave out TER, chrF and BLEU, which are slow")
    add("--json", action="store_true", help="print the report as JSON")
    add("--html", type=Path, metavar="FILE", help="also write a page, with examples")
    add_settings_arguments(parser)


def _count(text: str) -> int:
    return 0 if text == "0" else positive(text)


def run(args: argparse.Namespace) -> None:
    if bool(args.tm) == bool(args.memory):
        raise InvalidValueError("FILE", "name either files or a stored memory with --memory")
    if args.tm and not (args.source_lang and args.target_lang):
        raise InvalidValueError("FILE", "also give --source-lang and --target-lang")
    if args.html and not args.html.absolute().parent.is_dir():
        raise InvalidValueError("--html", f"there is no folder {args.html.parent}")
    with progress_bar() as progress:
        units, source_lang, target_lang = read_corpus(args, progress)
        if args.metric:
            get_metric(args.metric, source_lang)  # a wrong name should not wait for the learning
        plan = Plan(**{field.name: getattr(args, field.name) for field in fields(Plan)})
        report, outcomes = evaluate(
            units, source_lang, target_lang, plan, progress, **chosen_settings(args)
        )
    for warning in report.warnings:
        warn(warning)
    if args.json:
        print_json(report)
    else:
        print(as_text(report))
    if args.html:
        with replacing(args.html) as file:
            file.write(as_html(report, outcomes).encode(errors="replace"))
