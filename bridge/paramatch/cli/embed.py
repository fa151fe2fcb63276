"""`paramatch embed`: prepare stored memories for search by meaning."""

import argparse
from pathlib import Path

from paramatch.cli.common import absolute, progress_bar, say
from paramatch.memory import Library
from paramatch.similarity.embeddings import embed_memory
from paramatch.similarity.encoder import DEFAULT_MODEL
from paramatch.system.home import home


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "You can stop it at any time: it goes on from where it was."
    add = parser.add_argument
    add("--memory", action="append", required=True, metavar="NAME", help="may be repeated")
    add(
        "--model",
        default=DEFAULT_MODEL,
        help="a folder, or a model on Hugging Face, which is downloaded (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> None:
    model = absolute(args.model) if Path(args.model).is_dir() else args.model
    # Vectors are a cache with a lock of its own, so a running daemon need not be asked.
    with Library(home(), read_only=True) as library:
        for memory in [library.get(name) for name in args.memory]:
            with progress_bar() as progress:
                new = embed_memory(memory, model, progress)
            say(f"{memory.name}: embedded {new:,} more, and all {memory.info().units:,} are ready.")
    say(f"Search with: paramatch match --memory NAME --embeddings {model} TEXT")
