"""Changes a memory's units: the store first, then the index, then the model."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from paramatch.memory.change import Change
from paramatch.memory.loading import Loader
from paramatch.memory.store import Store

AfterCommit = Callable[[Loader, Sequence[int]], None]


class Writer:
    def __init__(
        self, store: Store, loader: Loader, after_commit: AfterCommit, notify: Callable[[], None]
    ) -> None:
        self._store = store
        self._loader = loader
        self._after_commit = after_commit
        self._notify = notify

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """For a change that touches no unit."""
        with self._loader.write_lock, self._store.transaction() as connection:
            yield connection

    @contextmanager
    def changing(self) -> Iterator[Change]:
        """All is on disk and searchable when this ends, or nothing has changed."""
        with self._loader.write_lock:
            index = self._loader.get().index
            with self._store.transaction() as connection:
                change = Change(connection, index.kernel)
                yield change
                revision = change.finish()
            try:
                index.kernel.commit(change.batch, change.removed)
                index.revision = revision
                self._after_commit(self._loader, change.removed)
            except BaseException:
                self._loader.current = None  # the store is ahead, and the next use catches up
                raise
        self._notify()
