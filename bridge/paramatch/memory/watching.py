"""Tells when anything changes at some paths, without polling them."""

import logging
import os
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

_log = logging.getLogger(__name__)
_STEP_MS = 250


class Watcher:
    def __init__(self, notify: Callable[[], None]) -> None:
        self._notify = notify
        self._watched: tuple[frozenset[Path], frozenset[Path]] = frozenset(), frozenset()
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []

    def watch(self, paths: Iterable[Path]) -> bool:
        """Watch these from now on, and say whether that is a change.

        Folders are watched with their subfolders. A file may be replaced or be yet to come, so
        it is watched through the nearest folder above it.
        """
        roots = frozenset(paths)
        trees = frozenset(filter(os.path.isdir, roots))
        above = frozenset(next(filter(os.path.isdir, path.parents), path) for path in roots - trees)
        if (trees, above) == self._watched:
            return False
        self.close()
        self._watched = trees, above
        self._stop = threading.Event()
        for folders, recursive in ((trees, True), (above, False)):
            if folders:
                arguments = folders, recursive, self._stop
                self._threads.append(
                    threading.Thread(target=self._run, args=arguments, daemon=True)
                )
                self._threads[-1].start()
        return True

    def close(self) -> None:
        self._stop.set()
        while self._threads:
            self._threads.pop().join()

    def _run(self, folders: frozenset[Path], recursive: bool, stop: threading.Event) -> None:
        import watchfiles

        try:
            for _ in watchfiles.watch(
                *folders,
                watch_filter=None,
                step=_STEP_MS,
                stop_event=stop,
                recursive=recursive,
                ignore_permission_denied=True,
            ):
                self._notify()
        except (OSError, RuntimeError) as error:
            _log.warning("followed files are only checked now and then: %s", error)
