"""`paramatch match`: the matches of one segment, with no daemon."""

import argparse
from typing import Any

from pydantic import TypeAdapter
from rich.text import Text

from paramatch.cli import common, display
from paramatch.cli.access import search
from paramatch.errors import InvalidValueError
from paramatch.formats import read_units
from paramatch.matches import Match, Related

_PARAMETERS = (
    "limit",
    "min_similarity",
    "rank",
    "algorithm",
    "guards",
    "use_paraphrases",
    "single_word_rules",
    "repair",
    "metric",
    "embeddings",
)


def configure(parser: argparse.ArgumentParser) -> None:
    switch = argparse.BooleanOptionalAction
    add = parser.add_argument
    add("text", metavar="TEXT", help="the segment to translate")
    add("--json", action="store_true", help="print the result of the daemon's match method")
    common.add_memory_arguments(parser)
    add = parser.add_argument_group("the search").add_argument
    add("--limit", type=int, metavar="N", help="the most matches to show (default: 5)")
    add("--min-similarity", type=float, metavar="X", help="from 0 to 1 (default: 0.5)")
    add("--rank", choices=["best", "similarity"], help="best puts the least editing first")
    add("--algorithm", choices=["exact", "greedy"], help="greedy is the paper's (default: exact)")
    add("--guards", action=switch, help="refuse paraphrases that change the sense (default: yes)")
    add("--use-paraphrases", action=switch, help="(default: yes)")
    add("--single-word-rules", action=switch, help="apply only types 1 and 2 (default: no)")
    add("--repair", action=switch, help="adapt each target to the text (default: yes)")
    add("--glossary", metavar="FILE", help="a table of terms for repairs to prefer")
    add("--metric", metavar="NAME", help="rescore the matches with this metric")
    add("--embeddings", metavar="MODEL", help="also show units that are near in meaning")
    add("--previous", metavar="TEXT", help="the segment before, for a context match")
    add("--next", metavar="TEXT", help="the segment after")
    add("--key", help="the segment's key in its resource file")


def run(args: argparse.Namespace) -> None:
    params = {name: value for name in _PARAMETERS if (value := getattr(args, name)) is not None}
    params["context"] = {"previous": args.previous, "next": args.next, "key": args.key}
    result = search(args, "match", {**params, "glossary": _glossary(args), "text": args.text})
    if args.json:
        common.print_json(result)
    else:
        _show(args, result)


def _glossary(args: argparse.Namespace) -> list[dict[str, str]]:
    if not args.glossary:
        return []
    if not args.source_lang or not args.target_lang:
        raise InvalidValueError("--glossary", "also give --source-lang and --target-lang")
    terms = read_units(args.glossary, args.source_lang, args.target_lang)
    return [{"source": term.source, "target": term.target} for term in terms]


def _show(args: argparse.Namespace, result: dict[str, Any]) -> None:
    screen = common.console()
    matches = TypeAdapter(list[Match]).validate_python(result["matches"])
    if not matches:
        screen.print("No match.")
    for number, match in enumerate(matches):
        place = match.memory if match.memory in args.memory else match.origin or ""
        screen.line(min(number, 1))
        screen.print(display.score_line(match), Text(common.printable(place), "dim"), sep="  ")
        screen.print(display.match_card(screen, args.text, match))
    for near in TypeAdapter(list[Related]).validate_python(result["related"]):
        screen.print(f"\nNear in meaning (cosine {near.cosine:.2f})", style="bold")
        sides = {"stored": near.source, "target": near.target}
        screen.print(display.labelled((k, Text(common.printable(v))) for k, v in sides.items()))
