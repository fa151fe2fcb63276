"""`paramatch score`: one number for each pair of segments in a file."""

import argparse
import sys
from pathlib import Path
from typing import Any

from paramatch.cli.common import absolute, progress_bar, say, warn
from paramatch.errors import FileError, InvalidValueError, LimitError
from paramatch.languages import normalise
from paramatch.metrics import Metric, Setup, build_metric
from paramatch.metrics.names import ALIASES, FAMILIES
from paramatch.metrics.pairs import Pair, in_turn, read_pairs
from paramatch.metrics.resources.function_words import read_function_words


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pairs",
        type=Path,
        nargs="?",
        metavar="PAIRS.tsv",
        help="a query, a tab and a stored segment on each line (or hypothesis and reference)",
    )
    parser.add_argument(
        "--metric",
        default="lev",
        metavar="NAME",
        help="such as ter, ngp:item=lemma,n=3 or a trained model's file (default: lev)",
    )
    parser.add_argument("--list", action="store_true", help="show the metrics' names")
    parser.add_argument(
        "--signature", action="store_true", help="show the settings, on standard error"
    )
    parser.add_argument("--language", default="en", metavar="CODE", help="default: en")
    parser.add_argument(
        "--tokenizer",
        choices=["unicode", "whitespace"],
        default="unicode",
        help="whitespace is for text that is already tokenised (default: unicode)",
    )
    for flag, meaning in [
        ("--mask-numbers", "let any number or date equal any other"),
        ("--punctuation", "count punctuation marks as tokens"),
    ]:
        parser.add_argument(
            flag, action=argparse.BooleanOptionalAction, default=True, help=f"{meaning} (yes)"
        )
    group = parser.add_argument_group("resources of meteor")
    group.add_argument("--function-words", type=Path, metavar="FILE", help="one word a line")
    group.add_argument("--wordnet", metavar="FOLDER", help="WordNet 3.0's database")
    group.add_argument("--paraphrases", action="append", metavar="TABLE", help="may be repeated")


def run(args: argparse.Namespace) -> None:
    if args.list:
        say("\n".join(FAMILIES))
        say("\n".join(f"{alias:15} {name}" for alias, name in ALIASES.items()))
        return
    if args.pairs is None:
        raise InvalidValueError("PAIRS.tsv", "name a file of pairs, or ask for --list")
    pairs = list(read_pairs(args.pairs))
    metric = build_metric(args.metric, _setup(args))
    # What METEOR computes depends on what is installed, so it always says.
    if args.signature or metric.family == "meteor":
        warn(metric.signature)
    with progress_bar() as progress:
        scores = [
            _score(metric, pair, args.pairs) for pair in in_turn(pairs, metric.expect, progress)
        ]
    # Printed last, so that a bad row leaves no half column of figures.
    sys.stdout.writelines(f"{score:.9f}\n" for score in scores)


def _score(metric: Metric[Any], pair: Pair, path: Path) -> float:
    try:
        return metric.score(pair.query, pair.stored)
    except LimitError as error:
        raise FileError(path, str(error), pair.line) from None


def _setup(args: argparse.Namespace) -> Setup:
    return Setup(
        normalise(args.language),
        args.tokenizer,
        args.mask_numbers,
        args.punctuation,
        function_words=args.function_words and read_function_words(args.function_words),
        paraphrases=args.paraphrases and tuple(args.paraphrases),
        wordnet=args.wordnet and absolute(args.wordnet),
    )
