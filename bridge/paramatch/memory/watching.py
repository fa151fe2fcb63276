"""Tells when anything changes at some paths, without reading them over and over."""

import logging
import os
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

_log = logging.getLogger(__name__)

CHECK_SECONDS = 2.0
"""How often it sees that the watched folders are still the ones at those paths."""
_STEP_MS = 250

_Folders = dict[str, tuple[int, int]]
"""Real paths, each with its device and inode."""


class Watcher:
    """Folders are watched with their subfolders. A file may be replaced, and anything may be
    yet to come, so these are watched through the nearest folder above.
    """

    def __init__(self, notify: Callable[[], None]) -> None:
        self._notify = notify
        self._roots: frozenset[Path] = frozenset()
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []

    def watch(self, paths: Iterable[Path]) -> None:
        """Watch these from now on, and no others."""
        if (roots := frozenset(paths)) == self._roots:
            return
        self.close()
        self._roots, self._stop = roots, threading.Event()
        for recursive in (True, False) if roots else ():
            arguments = roots, recursive, self._stop
            self._threads.append(threading.Thread(target=self._run, args=arguments, daemon=True))
            self._threads[-1].start()

    def close(self) -> None:
        self._stop.set()
        while self._threads:
            self._threads.pop().join()

    def _run(self, roots: frozenset[Path], recursive: bool, stop: threading.Event) -> None:
        has_failed = False
        while not stop.is_set():
            try:
                if folders := _folders(roots, recursive):
                    self._watch(roots, folders, recursive, stop)
                else:
                    stop.wait(CHECK_SECONDS)
            except Exception as error:  # such as a name that is not text, or a limit on watches
                if not has_failed:
                    _log.warning("a watch failed, and is retried: %s", type(error).__name__)
                has_failed = True
                self._notify()
                stop.wait(CHECK_SECONDS)

    def _watch(
        self, roots: frozenset[Path], folders: _Folders, recursive: bool, stop: threading.Event
    ) -> None:
        """Returns when other folders must be watched."""
        import watchfiles

        real_roots = list(map(Path, map(os.path.realpath, roots)))
        is_first = True
        for changes in watchfiles.watch(
            *folders,
            watch_filter=None,
            step=_STEP_MS,
            stop_event=stop,
            rust_timeout=int(CHECK_SECONDS * 1000),
            yield_on_timeout=True,
            recursive=recursive,
            ignore_permission_denied=True,
        ):
            paths = {path for _, path in changes}
            concerns_roots = recursive or any(
                root.is_relative_to(path) for path in paths for root in real_roots
            )
            # A folder that is made again may have its old inode.
            is_stale = _folders(roots, recursive) != folders or any(
                kind == watchfiles.Change.deleted and path in folders for kind, path in changes
            )
            # The first time, for what changed while the watch was being set up.
            if is_first or is_stale or (paths and concerns_roots):
                self._notify()
            if is_stale:
                return
            is_first = False


def _folders(roots: Iterable[Path], recursive: bool) -> _Folders:
    folders = {}
    for root in map(Path, map(os.path.realpath, roots)):
        nearest = next(filter(os.path.isdir, (root, *root.parents)), None)
        if nearest is not None and (nearest == root) == recursive:
            status = nearest.stat()
            folders[str(nearest)] = status.st_dev, status.st_ino
    return folders
