"""`paramatch stop`."""

import argparse

from paramatch.cli.common import say
from paramatch.system import daemon


def configure(parser: argparse.ArgumentParser) -> None:
    pass


def run(args: argparse.Namespace) -> None:
    say("The daemon has stopped." if daemon.stop() else "The daemon was not running.")
