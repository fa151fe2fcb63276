"""The daemon as a process: one to a data folder, with a log, stopped by a signal or a call."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from paramatch import __version__
from paramatch.errors import ConflictError, ParamatchError
from paramatch.memory import Library
from paramatch.memory.upkeep import Activity, Upkeep
from paramatch.server.listener import Listener
from paramatch.server.logs import logging_to
from paramatch.service.calls import Service
from paramatch.service.settings import DaemonSettings, read_settings
from paramatch.system.address import Address, publish, sole_daemon, waiting
from paramatch.system.priority import lower_thread_priority

log = logging.getLogger(__name__)

# A match takes Python's lock back a dozen times. Beside a busy import, it waits this long each
# time, and the default is 5 ms.
SWITCH_SECONDS = 0.0001
_WAIT_SECONDS = 24 * 3600


def run_daemon(home: Path, port: int | None, on_listening: Callable[[Address], None]) -> None:
    """Serve until told to stop. Call it on the main thread, which alone gets signals."""
    with sole_daemon(home), logging_to(home) as warnings:
        try:
            settings = read_settings(home)
            if port is not None:
                settings.port = port
            sys.setswitchinterval(SWITCH_SECONDS)
            gc.freeze()  # spares each full collection a walk over every module
            with _library_when_free(home) as library:
                asyncio.run(_serve(library, settings, warnings, on_listening))
        except ParamatchError as error:
            log.error("cannot run: %s", error)
            raise
        log.info("stopped")


def _library_when_free(home: Path) -> Library:
    """A command that found no daemon has the memories until it ends."""
    try:
        return Library(home)
    except ConflictError:
        log.info("waiting for a command to finish with the memories")
        with waiting(home):
            return Library(home, wait=_WAIT_SECONDS)


async def _serve(
    library: Library,
    settings: DaemonSettings,
    warnings: list[str],
    on_listening: Callable[[Address], None],
) -> None:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()

    def ask_to_stop() -> None:
        loop.call_soon_threadsafe(stop.set)

    def activity() -> list[Activity]:
        # Calls that wait for one piece of work would each report it.
        everything = [*upkeep.activity(), *listener.activity()]
        everything.sort(key=lambda each: each.done)
        return list({(each.memory, each.stage): each for each in everything}.values())

    def announce(address: Address) -> None:
        publish(library.home, address)
        log.info("paramatch %s is listening on %s", __version__, address.url)
        on_listening(address)

    _on_signals(loop, ask_to_stop)
    upkeep = Upkeep(
        library,
        learn=settings.learn,
        ram_mb=settings.ram_mb,
        backups=settings.backups,
        on_thread=lower_thread_priority,
    )
    service = Service(library.home, library, activity, ask_to_stop, upkeep, warnings)
    listener = Listener(service, settings)
    with ExitStack() as background:
        background.enter_context(upkeep)
        # Both end at once, since a call may be waiting for background work or the reverse.
        ending = asyncio.create_task(_close_when(stop, background))
        try:
            await listener.run(stop, announce)
        finally:
            stop.set()
            await ending


async def _close_when(stop: asyncio.Event, resources: ExitStack) -> None:
    await stop.wait()
    await asyncio.to_thread(resources.close)


def _on_signals(loop: asyncio.AbstractEventLoop, handle: Callable[[], None]) -> None:
    if sys.platform == "win32":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
            signal.signal(number, lambda *_: handle())
    else:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, handle)
