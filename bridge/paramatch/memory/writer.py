"""Changes a memory's units: the store first, then the index, then the model."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from paramatch.errors import CancelledError
from paramatch.memory import compacting
from paramatch.memory.change import Change
from paramatch.memory.concordance import Concordance
from paramatch.memory.loading import Loader
from paramatch.memory.store import Store
from paramatch.progress import Progress

AfterCommit = Callable[[Loader, Sequence[int]], None]


class Writer:
    def __init__(
        self,
        store: Store,
        loader: Loader,
        concordance: Concordance,
        after_commit: AfterCommit,
        notify: Callable[[], None],
    ) -> None:
        self.stopping = False
        """Set when the memory is about to close, which cancels the long calls on it."""
        self._store = store
        self._loader = loader
        self._concordance = concordance
        self._after_commit = after_commit
        self._notify = notify

    def load(self, progress: Progress) -> None:
        """`changing` does so too, but reports no progress."""
        self._loader.get(progress)

    def check_cancelled(self) -> None:
        if self.stopping:
            raise CancelledError

    def cancellable(self, progress: Progress) -> Progress:
        if self._store.closed:
            return progress  # so that the call fails, and says why

        def report(stage: str, done: int, total: int) -> None:
            self.check_cancelled()
            progress(stage, done, total)

        return report

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """For a change that touches no unit."""
        with self._loader.write_lock:
            with self._store.transaction() as connection:
                yield connection
            self._store.empty_log()

    @contextmanager
    def changing(self) -> Iterator[Change]:
        """All is on disk and searchable when this ends, or nothing has changed."""
        with self._loader.write_lock:
            index = self._loader.get().index
            with self._store.transaction() as connection:
                change = Change(connection, index.kernel, self.check_cancelled)
                yield change
                revision = change.finish()
                if change.may_hold_removed_text:
                    compacting.note_removal(self._store.path.parent)
                if change.removed:  # first, so that no crash leaves a snapshot that holds them
                    index.delete_snapshot_with(change.removed)
                    self._concordance.delete_snapshots_with(change.removed)
            try:
                index.kernel.commit(change.batch, change.removed)
                index.revision = revision
                self._after_commit(self._loader, change.removed)
            except BaseException:
                self._loader.current = None  # the store is ahead, and the next use catches up
                raise
            finally:
                self._erase(change)
        self._notify()

    def compact(self, *, only_if_quick: bool) -> None:
        """Unless a change is under way."""
        is_wanted = not only_if_quick or compacting.is_quick(self._store)
        if is_wanted and self._loader.write_lock.acquire(blocking=False):
            try:
                compacting.compact(self._store)
            finally:
                self._loader.write_lock.release()

    def _erase(self, change: Change) -> None:
        if change.may_hold_removed_text:
            self._store.empty_log()
        if change.removed:
            for path in self._store.path.parent.glob("cache/vectors-*.bin"):
                from paramatch.memory.vector_store import erase_vectors  # needs numpy

                erase_vectors(path, change.removed)
