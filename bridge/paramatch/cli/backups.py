"""`paramatch backups`: the automatic backups, and their settings."""

import argparse

from paramatch.cli import common
from paramatch.cli.access import stored_memories
from paramatch.cli.common import count, say
from paramatch.cli.display import print_table
from paramatch.cli.flags import add_flags, given_flags
from paramatch.memory import BackupPolicy
from paramatch.system.home import home

_HELPS = {
    "enabled": "let the daemon back up changed memories each day",
    "folder": "where they go, best on another disk; '' is the data folder",
    "generations": "how many to keep of each memory",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "`paramatch memory restore NEW_NAME FILE` makes a memory of one."
    parser.add_argument("--memory", metavar="NAME", help="list only this memory's")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_flags(parser.add_argument_group("to change"), BackupPolicy, _HELPS, metavar="FOLDER")


def run(args: argparse.Namespace) -> None:
    changes = given_flags(args, BackupPolicy)
    if "folder" in changes:
        changes["folder"] = common.absolute(args.folder) if args.folder else None
    with stored_memories() as ask:
        policy = ask("server.backups", changes)
        backups = ask("memory.backups", {"memory": args.memory})["backups"]
    if args.json:
        return common.print_json({**policy, "backups": backups})
    if policy["enabled"]:
        folder = policy["folder"] or home() / "backups"
        say(f"Each day the daemon backs up the changed memories to {folder}.")
        say(f"It keeps {count(policy['generations'], 'generation')} in {policy['max_mb']:,} MB.")
    else:
        say("Automatic backups are off.")
    rows = [[one["memory"], one["made"], one["path"]] for one in backups]
    return print_table(["Memory", "Made", "File"], rows) if rows else say("There are none yet.")
