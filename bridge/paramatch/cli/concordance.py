"""`paramatch concordance`: how a word or phrase was translated."""

import argparse

from paramatch.cli import common, display
from paramatch.cli.access import search


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", metavar="TEXT", help="a word or phrase; with --fragments, a whole segment")
    add("--side", choices=["source", "target"], default="source", help="(default: source)")
    add("--limit", type=int, default=50, metavar="N", help="the most to show (default: 50)")
    add("--fragments", action="store_true", help="find stored segments and phrases inside TEXT")
    add("--json", action="store_true", help="print the result of the daemon's method")
    common.add_memory_arguments(parser)


def run(args: argparse.Namespace) -> None:
    params = {"text": args.text, "limit": args.limit}
    if args.fragments:
        result = search(args, "fragments", params)
    else:
        result = search(args, "concordance", {**params, "side": args.side})
    if args.json:
        return common.print_json(result)
    screen = common.console()
    found = result["fragments" if args.fragments else "hits"]
    for number, each in enumerate(found):
        rows = []
        for side in ("source", "target"):
            marks = [(span, display.FOUND) for span in each.get(f"{side}_spans", [])]
            rows.append((side, display.marked(screen, each[side], marks)))
        screen.line(min(number, 1))
        screen.print(display.labelled(rows))
    return None if found else screen.print("Not found.")
