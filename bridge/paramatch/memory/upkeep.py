"""What a library needs done in the background: following, learning, backing up and unloading."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

from paramatch._learning import release_freed_memory
from paramatch.errors import CancelledError, ParamatchError, StorageError
from paramatch.memory import budget, compacting, connections, generations, guard
from paramatch.memory.chores import Chore
from paramatch.memory.folders import MemoryFolder
from paramatch.memory.generations import BackupPolicy
from paramatch.memory.library import SNAPSHOT_CHANGES, Library
from paramatch.memory.memory import Memory
from paramatch.memory.store import Revision
from paramatch.memory.watching import Watcher
from paramatch.progress import Progress

__all__ = ["DEFAULT_RAM_MB", "Activity", "BackupPolicy", "Upkeep"]

_log = logging.getLogger(__name__)

SETTLE_SECONDS = 0.7
"""A file changed more recently than this may be half written."""
RESCAN_SECONDS = 60.0
"""Network drives report no changes."""
QUIET_SECONDS = 2.0
"""Learning waits for a pause, so that a row of imports is learned from once."""
CLOSE_SECONDS = 60.0
REBUILD_SECONDS = 600.0
"""A snapshot that a removal has cost is made again after so long without use."""
UNLOAD_SECONDS = 6 * 3600.0
"""After so long without use, a memory is unloaded and its paths are no longer watched."""
FIRST_BACKUP_SECONDS = 30.0
BACKUP_CHECK_SECONDS = 3600.0
MAX_WATCHED_UNLOADED = 50
SMALL_MEMORY_UNITS = 200
MIN_CHANGES_TO_LEARN_SMALL = 10
MIN_CHANGES_TO_LEARN = 50
GROWTH_TO_LEARN = 0.05
DEFAULT_RAM_MB = 2048


@dataclass(frozen=True, slots=True)
class Activity:
    memory: str
    stage: str
    done: int
    total: int


class Upkeep:
    def __init__(
        self,
        library: Library,
        learn: bool = True,
        *,
        ram_mb: int = DEFAULT_RAM_MB,
        backups: BackupPolicy | None = None,
        on_thread: Callable[[], None] = lambda: None,
    ) -> None:
        """`on_thread` is called first on the threads that learn and back up."""
        self.ram_mb = ram_mb
        self.after_backups: Callable[[BackupPolicy], None] = lambda policy: None
        self._library = library
        self._learns = learn
        self._policy = backups or BackupPolicy()
        self._stopping = self._paused = False
        self._heavy_work = threading.Lock()
        """Learning takes all cores but one, so a backup beside it would leave none free."""
        self._activities: dict[int, Activity] = {}
        self._failed: dict[Path, Revision] = {}
        self._roots: dict[Path, list[str]] = {}
        self._files = Chore(self._follow_files)
        self._caches = Chore(self._renew_caches, on_thread)
        self._backing_up = Chore(self._back_up, on_thread)
        self._tidying = Chore(self._tidy)
        self._chores = self._files, self._caches, self._backing_up, self._tidying
        self._watcher = Watcher(partial(self._files.schedule, 0))

    def __enter__(self) -> Self:
        self._library.on_change = self._note_change
        self._library.before_load = self._catch_up
        for chore in self._chores:
            chore.schedule(FIRST_BACKUP_SECONDS if chore is self._backing_up else 0)
            chore.thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopping = True
        self._library.on_change = lambda memory: None
        self._library.before_load = lambda memory, progress: None
        for chore in self._chores:
            chore.stop()
        self._watcher.close()

    @property
    def backups(self) -> BackupPolicy:
        return self._policy

    @backups.setter
    def backups(self, policy: BackupPolicy) -> None:
        self._policy = policy
        self._backing_up.schedule(0)

    @property
    def paused(self) -> bool:
        """Learning and backups are cancelled, and start again afterwards. Following goes on."""
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._paused = paused
        if not paused:
            self._caches.schedule(0)
            self._backing_up.schedule(FIRST_BACKUP_SECONDS)

    def activity(self) -> list[Activity]:
        return list(self._activities.values())

    def _note_change(self, memory: Memory) -> None:
        self._caches.schedule(QUIET_SECONDS, postpone=True)
        self._tidying.schedule(QUIET_SECONDS / 2)
        if not memory.loaded or _roots_of(memory) != self._roots.get(memory.folder, []):
            self._files.schedule(0)

    def _catch_up(self, memory: Memory, progress: Progress) -> None:
        """Its files may have changed while they were not watched."""
        if memory.store.following():
            with suppress(StorageError):  # a full disk stops no search
                memory.refresh(progress, SETTLE_SECONDS)

    def _follow_files(self) -> None:
        memories = self._followers()
        self._roots = {memory.folder: _roots_of(memory) for memory in memories}
        self._watcher.watch(Path(root) for roots in self._roots.values() for root in roots)
        for memory in memories:
            refresh = partial(memory.refresh, settle_seconds=SETTLE_SECONDS)
            self._attempt(memory, "following", refresh, pausable=False)
            self._files.schedule(SETTLE_SECONDS if memory.follower.waiting else RESCAN_SECONDS)

    def _followers(self) -> list[Memory]:
        """The memories in use that follow anything. No other store is opened."""
        memories = [memory for memory in self._library.opened() if memory.loaded]
        recent = [
            folder
            for folder in self._library.catalog.folders()
            if folder.about.followed != [] and time.time() - folder.about.used < UNLOAD_SECONDS
        ]
        for folder in sorted(recent, key=lambda one: -one.about.used)[:MAX_WATCHED_UNLOADED]:
            with suppress(ParamatchError):  # the list of memories names it
                memories.append(self._library.get(folder.id))
        return list(filter(_roots_of, dict.fromkeys(memories)))

    def _renew_caches(self) -> None:
        for memory in self._library.opened():
            if memory.loaded:
                self._attempt(memory, "learning", partial(self._renew, memory))

    def _renew(self, memory: Memory, progress: Progress) -> None:
        if (loaded := memory.loader.current) is None:
            return
        now, then = loaded.index.revision, loaded.learned.revision or Revision("")
        del loaded  # or the old model would outlive the learning
        is_idle = time.monotonic() - memory.loader.last_used > REBUILD_SECONDS
        memory.save_snapshot(max(SNAPSHOT_CHANGES, now.units // 50), rebuild=is_idle)
        last = max(then, self._failed.get(memory.folder, then), key=lambda one: one.changes)
        enough = max(MIN_CHANGES_TO_LEARN, GROWTH_TO_LEARN * last.units)
        if last.units < SMALL_MEMORY_UNITS:
            enough = MIN_CHANGES_TO_LEARN_SMALL
        if self._learns and now.changes - last.changes >= enough:
            progress("learning", 0, 0)
            self._failed[memory.folder] = now  # so that a failure is not repeated at once
            with suppress(CancelledError):
                memory.learn(lambda stage, done, total: progress("learning", done, total))
            del self._failed[memory.folder]

    def _back_up(self) -> None:
        self._backing_up.schedule(BACKUP_CHECK_SECONDS)
        catalog, policy = self._library.catalog, self._policy
        catalog.finish_deletions()
        self._compact_large_stores()
        if not policy.enabled:
            return
        root = policy.place(self._library.home)
        for folder in catalog.folders():
            if not (self._stopping or self._paused) and generations.may_be_due(folder, root):
                try:
                    memory = self._library.get(folder.id)
                except ParamatchError as error:
                    _log.warning("%s was not backed up: %s", folder.id, type(error).__name__)
                else:
                    self._attempt(memory, "backup", partial(self._back_up_one, folder, root))
        generations.prune((root / folder.id for folder in catalog.folders()), policy)
        self.after_backups(policy)

    def _compact_large_stores(self) -> None:
        for folder in self._library.catalog.folders():
            due = compacting.seconds_due(folder.path)
            if due is not None and not (self._stopping or self._paused):
                with suppress(ParamatchError):
                    memory = self._library.get(folder.id)
                    is_urgent = due > generations.DAY_SECONDS or not memory.loaded
                    memory.writer.compact(only_if_quick=not is_urgent)

    def _back_up_one(self, folder: MemoryFolder, root: Path, progress: Progress) -> None:
        memory, place = self._library.get(folder.id), root / folder.id
        if generations.is_changed(memory.store, place):
            guard.check_against(place, self._library.home, self._library.catalog.folders())
            generations.write_generation(
                folder, memory.store, place, lambda _, *counts: progress("backing up", *counts)
            )

    def _tidy(self) -> None:
        self._tidying.schedule(min(CLOSE_SECONDS, UNLOAD_SECONDS / 2))
        opened, now = self._library.opened(), time.monotonic()
        idle = {memory: now - memory.loader.last_used for memory in opened if memory.loaded}
        unused = [memory for memory, seconds in idle.items() if seconds > UNLOAD_SECONDS]
        leaving = dict.fromkeys([*unused, *budget.over_budget(opened, self.ram_mb)])
        for memory in leaving:
            self._attempt(memory, "unloading", partial(_unload, memory), pausable=False)
        for memory in unused:
            memory.editor.forget()
        if leaving:
            release_freed_memory()
        if any(0 < seconds - REBUILD_SECONDS < 2 * CLOSE_SECONDS for seconds in idle.values()):
            self._caches.schedule(0)
        for memory, seconds in idle.items():
            if seconds >= QUIET_SECONDS:
                memory.writer.compact(only_if_quick=True)
            elif compacting.seconds_due(memory.folder) is not None:
                self._tidying.schedule(QUIET_SECONDS)
        for memory in opened:
            if memory.store.log_holds_removed_text:
                memory.store.empty_log()
        connections.close_idle(CLOSE_SECONDS)

    def _attempt(
        self, memory: Memory, task: str, work: Callable[[Progress], object], pausable: bool = True
    ) -> None:
        """A failure becomes a warning of that memory, and holds up no other."""
        worker = threading.get_ident()

        def is_called_off() -> bool:
            return self._stopping or memory.writer.stopping or (pausable and self._paused)

        def progress(stage: str, done: int, total: int) -> None:
            if is_called_off():
                raise CancelledError
            self._activities[worker] = Activity(memory.name, stage, done, total)

        try:
            with self._heavy_work if pausable else nullcontext():
                if not is_called_off():
                    work(progress)
                    if task != "learning":  # which is not tried again at once, so its warning stays
                        memory.warnings.pop(task, None)
        except Exception as error:
            # Other errors may quote a segment, which no log may hold.
            cause = error if isinstance(error, ParamatchError) else type(error).__name__
            warning = f"{task} failed: {cause}"
            if not is_called_off() and memory.warnings.get(task) != warning:
                memory.warnings[task] = warning
                _log.warning("%s: %s", memory.folder.name, warning, exc_info=cause is not error)
        finally:
            self._activities.pop(worker, None)


def _unload(memory: Memory, progress: Progress) -> None:
    """Unless it is being changed."""
    if memory.loader.write_lock.acquire(blocking=False):
        try:
            memory.save_snapshot(SNAPSHOT_CHANGES, rebuild=False)
            memory.unload()
        finally:
            memory.loader.write_lock.release()


def _roots_of(memory: Memory) -> list[str]:
    try:
        return memory.store.following()
    except ParamatchError:
        return []
