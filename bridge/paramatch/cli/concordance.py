"""`paramatch concordance`: how a word or phrase was translated."""

import argparse

from rich.text import Text

from paramatch.cli import common, display
from paramatch.cli.access import search


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", metavar="TEXT", help="a word or phrase; with --fragments, a whole segment")
    add("--side", choices=["source", "target"], default="source", help="(default: source)")
    add("--limit", type=int, default=50, metavar="N", help="the most to show (default: 50)")
    add("--loose", action="store_true", help="also other inflections, immovab* and words between")
    add("--fragments", action="store_true", help="find stored segments and phrases inside TEXT")
    add("--json", action="store_true", help="print the result of the daemon's method")
    common.add_memory_arguments(parser)


def run(args: argparse.Namespace) -> None:
    params = {"text": args.text, "limit": args.limit}
    if args.fragments:
        result = search(args, "fragments", params)
    else:
        result = search(args, "concordance", {**params, "side": args.side, "loose": args.loose})
    if args.json:
        return common.print_json(result)
    screen = common.console()
    found = result["fragments" if args.fragments else "hits"]
    for number, each in enumerate(found):
        rows = []
        for side in ("source", "target"):
            marks = [(span, display.FOUND) for span in each.get(f"{side}_spans", [])]
            rows.append((side, display.marked(screen, each[side], marks)))
        if project := each.get("project"):
            rows.append(("from", Text(common.printable(f"{project}, {(each['date'] or '')[:10]}"))))
        screen.line(min(number, 1))
        screen.print(display.labelled(rows))
    if counted := [f"{one['text']} ({one['count']})" for one in result.get("translations", [])]:
        screen.print(common.printable(f"\nTranslated as: {', '.join(counted[:10])}"))
    return None if found else screen.print("Not found.")
