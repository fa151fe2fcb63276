"""`paramatch complete`: how a translation that has been begun may go on."""

import argparse

from rich.text import Text

from paramatch.cli import common
from paramatch.cli.access import search, terms_in


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", metavar="TEXT", help="the source segment")
    add("prefix", metavar="PREFIX", nargs="?", default="", help="its translation, as far as typed")
    add("--limit", type=int, default=3, metavar="N", help="the most to show (default: 3)")
    add("--glossary", metavar="FILE", help="a table of terms to prefer")
    add("--json", action="store_true", help="print the result of the daemon's method")
    common.add_memory_arguments(parser)


def run(args: argparse.Namespace) -> None:
    params = {"text": args.text, "prefix": args.prefix, "limit": args.limit}
    result = search(args, "complete", {**params, "glossary": terms_in(args, "glossary")})
    if args.json:
        return common.print_json(result)
    screen = common.console()
    for one in result["completions"]:
        typed, added = common.printable(args.prefix), common.printable(one["text"])
        screen.print(Text.assemble(f"{one['confidence']:4.0%}  ", typed, (f"[{added}]", "bold")))
    return None if result["completions"] else screen.print("No completion.")
