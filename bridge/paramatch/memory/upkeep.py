"""What a library needs done in the background: following files, learning and snapshots."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

from paramatch.errors import CancelledError, ParamatchError
from paramatch.memory.library import SNAPSHOT_CHANGES, Library
from paramatch.memory.memory import Memory
from paramatch.memory.store import Revision
from paramatch.memory.watching import Watcher
from paramatch.progress import Progress

_log = logging.getLogger(__name__)

SETTLE_SECONDS = 0.7
"""A file changed more recently than this may be half written."""
RESCAN_SECONDS = 60.0
"""Network drives report no changes."""
QUIET_SECONDS = 2.0
"""Learning waits for a pause, so that a row of imports is learned from once."""
UNLOAD_SECONDS = 6 * 3600.0
"""The memories of past projects would otherwise fill the RAM of a daemon that never stops."""
MIN_CHANGES_TO_LEARN = 50
GROWTH_TO_LEARN = 0.05


@dataclass(frozen=True, slots=True)
class Activity:
    memory: str
    stage: str
    done: int
    total: int


class _Chore:
    """A thread that sleeps until its work is due."""

    def __init__(self, work: Callable[[], None]) -> None:
        self._work = work
        self._due: float | None = None
        self._stopped = False
        self._changed = threading.Condition()
        self.thread = threading.Thread(target=self._run, daemon=True)

    def schedule(self, seconds: float, *, postpone: bool = False) -> None:
        with self._changed:
            due = time.monotonic() + seconds
            if self._due is None or due < self._due:
                self._due = due
                self._changed.notify()
            elif postpone:
                self._due = due

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify()
        self.thread.join()

    def _run(self) -> None:
        while self._wait():
            self._work()

    def _wait(self) -> bool:
        with self._changed:
            while not self._stopped and (self._due is None or self._due > time.monotonic()):
                self._changed.wait(self._due and self._due - time.monotonic())
            self._due = None
            return not self._stopped


class Upkeep:
    def __init__(self, library: Library, learn: bool = True) -> None:
        self._library = library
        self._learns = learn
        self._stopping = False
        self._activities: dict[int, Activity] = {}
        self._failed: dict[Path, Revision] = {}
        self._roots: dict[Path, list[str]] = {}
        self._files = _Chore(self._follow_files)
        self._caches = _Chore(self._renew_caches)
        self._tidying = _Chore(self._unload_unused)
        self._chores = self._files, self._caches, self._tidying
        self._watcher = Watcher(partial(self._files.schedule, 0))

    def __enter__(self) -> Self:
        self._library.on_change = self._note_change
        for chore in self._chores:
            chore.schedule(0)
            chore.thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopping = True
        self._library.on_change = lambda memory: None
        for chore in self._chores:
            chore.stop()
        self._watcher.close()

    def activity(self) -> list[Activity]:
        return list(self._activities.values())

    def _note_change(self, memory: Memory) -> None:
        self._caches.schedule(QUIET_SECONDS, postpone=True)
        if _roots_of(memory) != self._roots.get(memory.folder, []):
            self._files.schedule(0)

    def _follow_files(self) -> None:
        self._library.list()  # opens every store, and loads none
        memories = self._library.opened()
        self._roots = {memory.folder: _roots_of(memory) for memory in memories}
        roots = [Path(root) for roots in self._roots.values() for root in roots]
        if self._watcher.watch(roots):
            self._files.schedule(SETTLE_SECONDS)  # for what changes while the watch is set up
        for memory in memories:
            if self._roots[memory.folder]:
                self._attempt(memory, partial(memory.refresh, settle_seconds=SETTLE_SECONDS))
                self._files.schedule(SETTLE_SECONDS if memory.follower.waiting else RESCAN_SECONDS)

    def _renew_caches(self) -> None:
        for memory in self._library.opened():
            if memory.loaded:
                self._attempt(memory, partial(self._renew, memory))

    def _unload_unused(self) -> None:
        for memory in self._library.opened():
            if memory.loaded and time.monotonic() - memory.loader.last_used > UNLOAD_SECONDS:
                memory.save_snapshot(SNAPSHOT_CHANGES)
                memory.unload()
        self._tidying.schedule(UNLOAD_SECONDS / 2)

    def _renew(self, memory: Memory, progress: Progress) -> None:
        used, loaded = memory.loader.last_used, memory.state()
        memory.loader.last_used = used  # looking after it is no use of it
        now, then = loaded.index.revision, loaded.learned.revision or Revision("")
        memory.save_snapshot(max(SNAPSHOT_CHANGES, now.units // 50))
        last = max(then, self._failed.get(memory.folder, then), key=lambda one: one.changes)
        enough = max(MIN_CHANGES_TO_LEARN, GROWTH_TO_LEARN * last.units)
        if self._learns and now.changes - last.changes >= enough:
            self._failed[memory.folder] = now  # so that a failure is not repeated at once
            progress("learning", 0, 0)
            memory.learn(lambda stage, done, total: progress("learning", done, total))
            del self._failed[memory.folder]

    def _attempt(self, memory: Memory, work: Callable[[Progress], object]) -> None:
        worker = threading.get_ident()

        def progress(stage: str, done: int, total: int) -> None:
            if self._stopping or memory.store.closed:
                raise CancelledError
            self._activities[worker] = Activity(memory.name, stage, done, total)

        try:
            if not self._stopping:
                work(progress)
        except CancelledError:
            pass
        except Exception as error:
            # Other errors may quote a segment, which no log may hold.
            cause = error if isinstance(error, ParamatchError) else type(error).__name__
            _log.warning("upkeep of %s failed: %s", memory.folder.name, cause)
        finally:
            self._activities.pop(worker, None)


def _roots_of(memory: Memory) -> list[str]:
    try:
        return memory.store.following()
    except ParamatchError:
        return []
