"""`paramatch start`: the daemon, in the background."""

import argparse

from paramatch.cli.common import say
from paramatch.system import daemon


def configure(parser: argparse.ArgumentParser) -> None:
    pass


def run(args: argparse.Namespace) -> None:
    say("The daemon has started." if daemon.start() else "The daemon is already running.")
