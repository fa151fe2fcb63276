"""What `train` and `reproduce` share: reading a corpus without indexing it."""

import argparse
import math
from collections.abc import Iterator
from pathlib import Path

from paramatch.cli.common import files_in, warn
from paramatch.errors import InvalidValueError
from paramatch.formats import ReadReport, read_units
from paramatch.languages import normalise
from paramatch.metrics.aqc import N_BEST
from paramatch.progress import Progress
from paramatch.system.home import home
from paramatch.units import Unit


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number above 0, not {text!r}")
    return int(text)


def amount(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"must be a number above 0, not {text!r}")
    return float(text)


def add_corpus_arguments(parser: argparse.ArgumentParser, queries: int) -> None:
    where = parser.add_mutually_exclusive_group(required=True).add_argument
    where("--tm", action="append", type=Path, metavar="FILE", help="or a folder; may be repeated")
    where("--memory", metavar="NAME", help="one of your stored memories")
    add = parser.add_argument
    add("--source-lang", metavar="CODE", help="such as en or en-GB; for --tm")
    add("--target-lang", metavar="CODE", help="such as fr or pt-BR; for --tm")
    add("--units", type=positive, metavar="N", help="search a sample of the units (default: all)")
    add("--queries", type=positive, default=queries, metavar="N", help=f"default: {queries}")


def add_candidates_argument(parser: argparse.ArgumentParser) -> None:
    meaning = f"units scored for each query (default: {N_BEST})"
    parser.add_argument("--candidates", type=positive, default=N_BEST, metavar="N", help=meaning)


def read_corpus(args: argparse.Namespace, progress: Progress) -> tuple[Iterator[Unit], str, str]:
    """The units in their order, and the two languages."""
    if args.memory:
        from paramatch.memory import Library

        with Library(home(), read_only=True) as library:
            memory = library.get(args.memory)
            units = [unit for _, unit in memory.units()]
            return iter(units), memory.source_lang, memory.target_lang
    if not args.source_lang or not args.target_lang:
        raise InvalidValueError("--tm", "also give --source-lang and --target-lang")
    languages = normalise(args.source_lang), normalise(args.target_lang)
    return _units_of(files_in(args.tm), *languages, progress), *languages


def _units_of(paths: list[Path], source: str, target: str, progress: Progress) -> Iterator[Unit]:
    for path in paths:
        report = ReadReport()
        yield from read_units(path, source, target, report=report, progress=progress)
        for warning in report.warnings:
            warn(warning)
