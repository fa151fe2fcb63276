"""`paramatch match`: the matches of one segment, with no daemon."""

import argparse
from typing import Any

from pydantic import TypeAdapter
from rich.text import Text

from paramatch.cli import common, display
from paramatch.cli.access import search, terms_in
from paramatch.cli.flags import add_flags, given_flags
from paramatch.matches import Match, MatchOptions, Related
from paramatch.units import Context

_HELPS = {
    "limit": "the most matches to show",
    "min_similarity": "from 0 to 1",
    "rank": "best puts the least editing first",
    "algorithm": "greedy is the paper's",
    "guards": "refuse paraphrases that change the sense",
    "repair": "adapt each target to the text; safe carries over only values, codes and tags",
    "previous": "the segment before, for a context match",
    "next": "the segment after",
    "key": "the segment's key in its resource file",
}
_TABLES = {
    "glossary": "a table of terms for repairs to prefer",
    "blocked": "a table of wordings that no repair may use",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", help="the segment to translate")
    parser.add_argument("--json", action="store_true", help="print the match method's result")
    common.add_memory_arguments(parser)
    group = parser.add_argument_group("the search")
    add_flags(group, MatchOptions, _HELPS)
    add_flags(group, Context, _HELPS, metavar="TEXT")
    for name, summary in _TABLES.items():
        group.add_argument(f"--{name}", metavar="FILE", help=summary)


def run(args: argparse.Namespace) -> None:
    params = given_flags(args, MatchOptions) | {name: terms_in(args, name) for name in _TABLES}
    params |= {"text": args.text, "context": given_flags(args, Context)}
    result = search(args, "match", params)
    if args.json:
        common.print_json(result)
    else:
        _show(args, result)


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
    if legend := display.legend(screen, matches):
        screen.line()
        screen.print(legend)
    for near in TypeAdapter(list[Related]).validate_python(result["related"]):
        screen.print(f"\nNear in meaning (cosine {near.cosine:.2f})", style="bold")
        sides = {"stored": near.source, "target": near.target}
        screen.print(display.labelled((k, Text(common.printable(v))) for k, v in sides.items()))
