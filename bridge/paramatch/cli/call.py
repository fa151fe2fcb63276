"""`paramatch call`: one request to the running daemon."""

import argparse
import json
import sys
from typing import Any

from paramatch.cli.common import absolute, absolute_table, print_json, progress_bar
from paramatch.client import Client
from paramatch.errors import InvalidValueError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("method", metavar="METHOD", help="such as memory.list or rpc.discover")
    parser.add_argument(
        "params",
        metavar="JSON",
        nargs="?",
        default="{}",
        help="an object of named parameters; - reads it from standard input",
    )


def run(args: argparse.Namespace) -> None:
    try:
        params = json.loads(sys.stdin.buffer.read() if args.params == "-" else args.params)
    except (ValueError, RecursionError) as error:
        raise InvalidValueError("JSON", f"cannot be read: {error}") from None
    if not isinstance(params, dict):
        raise InvalidValueError("JSON", 'should be an object, such as {"memory": "acme"}')
    with Client() as client, progress_bar() as progress:
        result = client.call(args.method, _with_full_paths(params), progress)
    print_json(result)


def _with_full_paths(value: Any, name: str = "settings") -> Any:
    """A relative path means this working folder, which the daemon does not share."""
    match name, value:
        case "settings", dict():
            return {key: _with_full_paths(each, key) for key, each in value.items()}
        case "paths" | "paraphrases", list():
            return [_with_full_paths(each, name) for each in value]
        case "path" | "target_path" | "paths", str():
            return absolute(value)
        case "paraphrases", str():
            return absolute_table(value)
    return value
