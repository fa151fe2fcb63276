"""`paramatch autostart`: start the daemon at login, or cease to."""

import argparse

from paramatch.cli.common import say
from paramatch.system import autostart


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=["enable", "disable", "status"])


def run(args: argparse.Namespace) -> int:
    if args.action == "disable":
        autostart.disable()
        say("The daemon will not start at login. If it is running, `paramatch stop` stops it.")
        return 0
    entry = autostart.enable() if args.action == "enable" else autostart.status()
    if entry is None:
        say("The daemon does not start at login; `paramatch autostart enable` makes it.")
        return 1
    say(f"The daemon starts at login ({entry.kind}: {entry.place}).")
    if not entry.is_current:
        say("That entry is for another installation or data folder: enable it again.")
    return 0
