"""`paramatch pause`: hold the daemon's learning and backups, as on a battery."""

import argparse

from paramatch.cli.common import say
from paramatch.system.connection import DaemonConnection


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Searching and following files go on. A restart ends the pause."
    parser.add_argument("--resume", action="store_true", help="let them go on")


def run(args: argparse.Namespace) -> None:
    with DaemonConnection() as daemon:
        daemon.call("server.pause", {"paused": not args.resume})
    say(
        "Learning and backups "
        + ("go on." if args.resume else "wait for `paramatch pause --resume`.")
    )
