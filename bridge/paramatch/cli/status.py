"""`paramatch status`: whether the daemon runs, and what it is doing."""

import argparse
from typing import Any

from paramatch.cli.common import print_json, say, warn
from paramatch.cli.memory import show_memories
from paramatch.client import Client


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> None:
    with Client() as client:
        status = client.call("server.info") | client.call("server.activity")
        status |= client.call("memory.list") | {"url": client.url}
    if args.json:
        return print_json(status)
    say(f"paramatch {status['version']} is running on {status['url']} (process {status['pid']}).")
    say(f"Data folder: {status['home']}")
    for activity in status["activity"]:
        say(_describe(activity))
    if status["paused"]:
        say("Learning and backups are paused; `paramatch pause --resume` lets them go on.")
    for warning in status["warnings"]:
        warn(warning)
    say("")
    return show_memories(status["memories"])


def _describe(activity: dict[str, Any]) -> str:
    share = f" {100 * activity['done'] // activity['total']}%" if activity["total"] else ""
    return f"{activity['memory']}: {activity['stage']}{share}"
