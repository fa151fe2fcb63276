"""`paramatch serve`: the daemon, in the foreground."""

import argparse
import os
from contextlib import suppress

from paramatch.errors import InvalidValueError
from paramatch.system.address import Address, AlreadyRunningError
from paramatch.system.home import HOME_VARIABLE, home


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="0 takes any free one (default: settings.toml's)")
    parser.add_argument("--home", metavar="FOLDER", help=f"the data folder, as ${HOME_VARIABLE}")
    parser.add_argument(
        "--if-absent", action="store_true", help="if a daemon is running, succeed and do nothing"
    )


def run(args: argparse.Namespace) -> None:
    if args.port is not None and not 0 <= args.port <= 65535:
        raise InvalidValueError("--port", "should be from 0 to 65535")
    if args.home:
        os.environ[HOME_VARIABLE] = args.home
    from paramatch.server.process import run_daemon

    try:
        run_daemon(home(), args.port, _announce)
    except AlreadyRunningError:
        if not args.if_absent:
            raise


def _announce(address: Address) -> None:
    with suppress(OSError):  # nobody need be reading
        print(f"paramatch is listening on {address.url}", flush=True)
