"""Reaching the stored memories: through the daemon if it runs, else in this process."""

import argparse
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from pydantic_core import to_jsonable_python

from paramatch.cli.common import chosen_settings, open_memories, progress_bar
from paramatch.errors import ConflictError, DaemonError, InvalidValueError
from paramatch.progress import Progress, silent
from paramatch.system import address
from paramatch.system.home import home

if TYPE_CHECKING:
    from paramatch.matches import Term

Caller = Callable[[str, Mapping[str, Any], Progress], Any]
Ask = Callable[[str, Mapping[str, Any]], Any]

_PATIENCE_SECONDS = 10


@contextmanager
def stored_memories() -> Iterator[Ask]:
    """A function that calls any of the daemon's methods, under a progress bar."""
    with ExitStack() as stack:
        call = _reach(stack)

        def ask(method: str, params: Mapping[str, Any]) -> Any:
            with progress_bar() as progress:
                return call(method, params, progress)

        yield ask


def _reach(stack: ExitStack) -> Caller:
    """Wait a little for a daemon that is starting or stopping, or for another command."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            if address.is_held(home()):
                return _through_daemon(stack)
            return _in_this_process(stack)
        except (DaemonError, ConflictError):
            if address.is_waiting(home()):
                deadline = time.monotonic() + _PATIENCE_SECONDS
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def _through_daemon(stack: ExitStack) -> Caller:
    from paramatch.client import Client

    return stack.enter_context(Client()).call


def _in_this_process(stack: ExitStack) -> Caller:
    from paramatch.memory import Library
    from paramatch.service.calls import Call, Service
    from paramatch.service.methods import method_named

    service = Service(home(), stack.enter_context(Library(home())))

    def call(method: str, params: Mapping[str, Any], progress: Progress) -> Any:
        result = method_named(method).run(Call(service, progress), to_jsonable_python(params))
        return to_jsonable_python(result)

    return call


def search(args: argparse.Namespace, method: str, params: dict[str, Any]) -> Any:
    """Run a searching method on the memories and files that the arguments name."""
    only_stored = args.memory and not (args.tm or args.learn or chosen_settings(args))
    if only_stored and address.find(home()):  # the daemon has them loaded already
        with ExitStack() as stack:
            return _through_daemon(stack)(method, {"memories": args.memory, **params}, silent)
    from paramatch.service.calls import SearchCall
    from paramatch.service.methods import method_named

    params = to_jsonable_python(params)
    # Checked first, so that a slip is not reported only after a long import.
    method_named(method).parameters.arguments({"memories": args.memory or ["files"], **params})
    with progress_bar() as progress:
        memories = open_memories(args, progress)
        if args.tm and params.get("embeddings"):
            from paramatch.similarity.embeddings import embed_memory

            embed_memory(memories[-1], params["embeddings"], progress)
    # By position, since the files' memory may have the name of a stored one.
    places = {str(place): memory for place, memory in enumerate(memories)}
    result = method_named(method).run(
        SearchCall(places.__getitem__), {"memories": [*places], **params}
    )
    return to_jsonable_python(result)


def terms_in(args: argparse.Namespace, flag: str) -> "list[Term]":
    """The terms of the table that a flag names, in the languages of the search."""
    if not (path := getattr(args, flag)):
        return []
    from paramatch.formats import read_units
    from paramatch.matches import Term
    from paramatch.memory import Library

    languages = args.source_lang, args.target_lang
    if not all(languages):
        if not args.memory:
            raise InvalidValueError(f"--{flag}", "also give --source-lang and --target-lang")
        with Library(home(), read_only=True) as library:
            stored = library.get(args.memory[0])
            languages = stored.source_lang, stored.target_lang
    return [Term(unit.source, unit.target) for unit in read_units(path, *languages)]
