"""The actions of `paramatch memory` that look through units and correct them."""

import argparse

from paramatch.cli import common
from paramatch.cli.access import Ask
from paramatch.cli.actions import Actions, Json, is_agreed
from paramatch.cli.common import count, say
from paramatch.cli.display import print_table
from paramatch.cli.flags import add_flags, given_flags
from paramatch.errors import InvalidValueError
from paramatch.system import address
from paramatch.system.home import home

_TERM_HELPS = {
    "side": "where to replace it",
    "whole_words": "not inside a longer word",
    "match_case": "only as it is written here; otherwise capitals are kept",
}


def add_actions(actions: Actions) -> None:
    browse = actions.add("browse", _browse, "list units, the newest first", json=True)
    browse.late = _add_filter_flags
    browse.add_argument("--before", type=int, metavar="ID", help="go on below this id")

    edit = actions.add("edit", _edit, "correct a unit")
    edit.add_argument("id", type=int, metavar="ID", help="as `browse` shows it")
    for side in ("source", "target"):
        edit.add_argument(f"--{side}", metavar="TEXT", help=f"the new {side}")

    remove = actions.add("remove", _remove, "delete units", asks=True)
    remove.add_argument("ids", nargs="+", type=int, metavar="ID")

    replace = actions.add("replace", _replace, "replace a term throughout", asks=True)
    replace.add_argument("old", metavar="OLD")
    replace.add_argument("new", metavar="NEW")
    replace.late = _add_term_flags
    replace.add_argument("--preview", action="store_true", help="show the changes, and make none")

    undo = actions.add("undo", _undo, "take back a removal, a replacement or a merge")
    undo.add_argument("token", metavar="TOKEN", help="as that action printed it")

    clean_up = actions.add("clean-up", _clean_up, "list faulty and conflicting units", json=True)
    for each in (browse, replace, clean_up):
        summary = "the most to show (default: 50)"
        each.add_argument("--limit", type=int, default=50, metavar="N", help=summary)


def _add_filter_flags(parser: argparse.ArgumentParser) -> None:
    from paramatch.memory import Filter

    add_flags(parser.add_argument_group("only units that hold"), Filter, {}, metavar="TEXT")


def _add_term_flags(parser: argparse.ArgumentParser) -> None:
    from paramatch.memory import TermChange

    add_flags(parser, TermChange, _TERM_HELPS, skip=("old", "new"), metavar="TEXT")


def _browse(ask: Ask, args: argparse.Namespace) -> None:
    from paramatch.memory import Filter

    params = {"memory": args.name, "before": args.before, "limit": args.limit}
    page = ask("memory.browse", params | given_flags(args, Filter))
    if args.json:
        return common.print_json(page)
    if not page["units"]:
        return say("No unit.")
    _show_units(page["units"])
    return say(f"There are more: add --before {page['next']}") if page["next"] else None


def _edit(ask: Ask, args: argparse.Namespace) -> None:
    if args.source is None and args.target is None:
        raise InvalidValueError("--target", "give the new --target, --source or both")
    old = _unit(ask, args.name, args.id)
    unit = {side: getattr(args, side) or old[side] for side in ("source", "target")}
    new_id = ask("memory.replace", {"memory": args.name, "id": args.id, "unit": unit})["id"]
    say(f"Corrected. It is unit {new_id} now.")


def _remove(ask: Ask, args: argparse.Namespace) -> None:
    units = [_unit(ask, args.name, unit_id) for unit_id in dict.fromkeys(args.ids)]
    _show_units(units)
    if not is_agreed(args, f"delete {count(len(units), 'unit')}"):
        return say("Nothing was deleted.")
    result = ask("memory.remove", {"memory": args.name, "ids": args.ids, "undoable": True})
    return say_done(args.name, f"Deleted {count(result['removed'], 'unit')}.", result["undo"])


def _replace(ask: Ask, args: argparse.Namespace) -> None:
    from paramatch.memory import TermChange

    params = {"memory": args.name, **given_flags(args, TermChange)}
    preview = ask("memory.preview_term", params | {"limit": args.limit})
    if not preview["total"]:
        return say("No unit holds that term.")
    side = args.side or "target"
    rows = [[str(one["id"]), one[side], one["reworded"]] for one in preview["changes"]]
    print_table(["Id", "Now", "After"], rows)
    units = count(preview["total"], "unit")
    if args.preview or not is_agreed(args, f"change {units}"):
        return say(f"{units} would change. Nothing was changed.")
    edit = ask("memory.replace_term", params | {"up_to": preview["up_to"]})
    return say_done(args.name, f"Changed {count(edit['units'], 'unit')}.", edit["undo"])


def _undo(ask: Ask, args: argparse.Namespace) -> None:
    result = ask("memory.undo", {"memory": args.name, "undo": args.token})
    say(f"Undone, for {count(result['units'], 'unit')}.")


def _clean_up(ask: Ask, args: argparse.Namespace) -> None:
    result = ask("memory.clean_up", {"memory": args.name, "limit": args.limit})
    if args.json:
        return common.print_json(result)
    for fault in result["faults"]:
        unit = fault["unit"]
        say(f"Unit {unit['id']}: {' '.join(one['message'] for one in fault['findings'])}")
        say(f"  {unit['source']}\n  {unit['target']}\n")
    for conflict in result["conflicts"]:
        say(f"Translated in {len(conflict['units'])} ways: {conflict['source']}")
        say("".join(f"  {unit['id']}: {unit['target']}\n" for unit in conflict["units"]))
    faults, conflicts = len(result["faults"]), len(result["conflicts"])
    return say(f"Showing {count(faults, 'faulty unit')} and {count(conflicts, 'conflict')}.")


def _unit(ask: Ask, memory: str, unit_id: int) -> Json:
    params = {"memory": memory, "after": max(unit_id - 1, 0), "limit": 1}
    units: list[Json] = ask("memory.units", params)["units"]
    if not units or units[0]["id"] != unit_id:
        raise InvalidValueError("ID", f"{memory} has no unit {unit_id}")
    return units[0]


def _show_units(units: list[Json]) -> None:
    rows = [[str(u["id"]), u["source"], u["target"], (u["date"] or "")[:10]] for u in units]
    print_table(["Id", "Source", "Target", "Date"], rows)


def say_done(memory: str, done: str, token: str) -> None:
    say(done)
    if address.is_held(home()):  # only the daemon's RAM holds what it takes to undo it
        say(f'Until the daemon stops, this undoes it: paramatch memory undo "{memory}" {token}')
