"""Commands that are a choice of actions on the stored memories, such as `paramatch memory`."""

import argparse
import sys
from collections.abc import Callable
from typing import Any

from paramatch.cli.access import Ask, stored_memories
from paramatch.cli.common import printable
from paramatch.errors import InvalidValueError

Json = dict[str, Any]
Action = Callable[[Ask, argparse.Namespace], None]


class ActionParser(argparse.ArgumentParser):
    """`late` adds the arguments that cost an import of the engine, if this action is chosen."""

    late: Callable[[argparse.ArgumentParser], None] | None = None

    def parse_known_args(self, *arguments: Any, **options: Any) -> Any:
        late, self.late = self.late, None
        if late:
            late(self)
        return super().parse_known_args(*arguments, **options)


class Actions:
    """`list` is the default. Each other action first takes the argument given as `subject`."""

    def __init__(
        self, parser: argparse.ArgumentParser, listing: Action, summary: str, **subject: Any
    ) -> None:
        self._actions = parser.add_subparsers(
            title="actions", metavar="ACTION", parser_class=ActionParser
        )
        self.subject: dict[str, Any] = {}
        parser.set_defaults(action=listing, json=False)
        self.add("list", listing, summary, json=True)
        self.subject = subject

    def add(
        self, name: str, action: Action, summary: str, *, json: bool = False, asks: bool = False
    ) -> ActionParser:
        parser = self._actions.add_parser(name, help=summary, description=summary)
        parser.set_defaults(action=action)
        if self.subject:
            parser.add_argument(**self.subject)
        if json:
            parser.add_argument("--json", action="store_true", help="print JSON")
        if asks:
            parser.add_argument("--yes", action="store_true", help="do not ask first")
        return parser


def run_action(args: argparse.Namespace) -> None:
    with stored_memories() as ask:
        args.action(ask, args)


def is_agreed(args: argparse.Namespace, deed: str, caution: str = "") -> bool:
    """Whether `--yes` was given, or else the user says so."""
    if args.yes:
        return True
    if not sys.stdin.isatty():
        raise InvalidValueError("--yes", f"is needed to {deed} without asking")
    print(printable(f"{deed[0].upper()}{deed[1:]}? {caution}".strip()), end=" [y/N] ", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
