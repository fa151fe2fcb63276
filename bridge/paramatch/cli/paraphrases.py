"""`paramatch paraphrases`: what a memory learned, and your say over it."""

import argparse
from typing import Any

from paramatch.cli import common
from paramatch.cli.access import Ask, stored_memories
from paramatch.cli.common import count, say
from paramatch.cli.display import print_table

_CHOICES = {
    "add": ("let two phrases stand for each other", "{a} and {b} now stand for each other."),
    "block": ("never let them", "{a} and {b} will never stand for each other."),
    "forget": ("undo an add or a block", "{a} and {b} are neither added nor blocked."),
}


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", dest="action", metavar="ACTION", required=True)

    def action(name: str, summary: str) -> argparse.ArgumentParser:
        subparser = actions.add_parser(name, help=summary, description=summary)
        subparser.add_argument("memory", metavar="MEMORY")
        return subparser

    add = action("list", "show the learned, added and blocked paraphrases").add_argument
    add("--containing", default="", metavar="TEXT", help="only those that hold this")
    add("--limit", type=int, default=100, metavar="N", help="(default: the strongest 100)")
    add("--examples", action="store_true", help="show the units that each was learned from")
    add("--json", action="store_true", help="print JSON")
    add = action("export", "write them as a table that other memories can use").add_argument
    add("file", metavar="FILE.tsv")
    add("--force", action="store_true", help="replace the file if it exists")
    for name, (summary, _) in _CHOICES.items():
        add = action(name, summary).add_argument
        add("a", metavar="PHRASE")
        add("b", metavar="OTHER_PHRASE")


def run(args: argparse.Namespace) -> None:
    with stored_memories() as ask:
        if args.action == "list":
            _list(ask, args)
        elif args.action == "export":
            params = {"memory": args.memory, "path": common.output_path(args)}
            written = ask("paraphrases.export", params)["paraphrases"]
            say(f"Wrote {count(written, 'paraphrase')} to {args.file}.")
        else:
            ask(f"paraphrases.{args.action}", {"memory": args.memory, "a": args.a, "b": args.b})
            say(_CHOICES[args.action][1].format(a=f'"{args.a}"', b=f'"{args.b}"'))


def _list(ask: Ask, args: argparse.Namespace) -> None:
    params = {"memory": args.memory, "containing": args.containing, "limit": args.limit}
    result = ask("paraphrases.list", params)
    if args.json:
        return common.print_json(result)
    rows = [[pair["a"], pair["b"], f"{pair['choice']}ed by you"] for pair in result["chosen"]]
    if args.examples:
        for pair in result["learned"]:
            _show_examples(ask, args.memory, pair)
    else:
        rows += [[p["a"], p["b"], f"learned, {p['strength']:.2f}"] for p in result["learned"]]
    if rows:
        print_table(["Phrase", "Paraphrase", "Standing"], rows)
    return say(f"Showing {len(result['learned']):,} of {result['total']:,} learned.")


def _show_examples(ask: Ask, memory: str, pair: dict[str, Any]) -> None:
    say(f"{pair['a']} = {pair['b']} ({pair['strength']:.2f})")
    for unit_id in pair["examples"]:
        for unit in ask("memory.units", {"memory": memory, "after": unit_id - 1, "limit": 1})[
            "units"
        ]:
            if unit["id"] == unit_id:  # it may have been removed since
                say(f"  {unit['source']}\n    {unit['target']}")
    say("")
