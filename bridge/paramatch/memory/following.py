"""Keeps a memory in step with files and folders. They are read and never written."""

import os
import threading
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from paramatch.errors import FileError, LimitError
from paramatch.formats import ReadReport, is_readable, read_units
from paramatch.memory.change import write_following
from paramatch.memory.results import FollowResult
from paramatch.memory.store import Store
from paramatch.memory.writer import Writer
from paramatch.progress import Progress


class _BeingWrittenError(FileError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "is still being written, and will be read when it is whole")


class Follower:
    def __init__(self, store: Store, writer: Writer) -> None:
        self._store = store
        self._writer = writer
        self._lock = threading.RLock()
        self._failures: dict[Path, tuple[str, str]] = {}
        self._unreachable: list[str] = []
        self.waiting = False
        """Whether the last refresh left a file that may soon be whole."""

    @property
    def warnings(self) -> list[str]:
        return [*self._unreachable, *(message for _, message in list(self._failures.values()))]

    def follow(self, paths: Iterable[str | os.PathLike[str]], progress: Progress) -> FollowResult:
        roots = list(dict.fromkeys(str(Path(path).absolute()) for path in paths))
        with self._lock:
            if roots != self._store.following():
                with self._writer.transaction() as connection:
                    write_following(connection, roots)
            return self.refresh(progress)

    def refresh(self, progress: Progress, settle_seconds: float = 0) -> FollowResult:
        """Each file is one change. One that cannot be read keeps the units that it gave."""
        with self._lock:
            return self._refresh(progress, settle_seconds)

    def _refresh(self, progress: Progress, settle_seconds: float) -> FollowResult:
        result = FollowResult()
        self.waiting = False
        known = self._store.followed_stamps()
        closed: list[OSError] = []
        roots = [Path(root) for root in self._store.following()]
        present = {path: stamp for root in roots for path, stamp in _stamps(root, closed)}
        self._failures = {path: seen for path, seen in self._failures.items() if path in present}
        self._unreachable = [f"{error.filename}: {error.strerror}" for error in closed]
        self._unreachable += [
            f"{root}: is not there" for root in roots if not os.path.lexists(root)
        ]
        # Oldest first, so that the newest file's units win ties.
        for path, stamp in sorted(present.items(), key=lambda item: (item[1], item[0])):
            if stamp == known.get(path):
                self._failures.pop(path, None)
            elif 0 <= time.time() - _modified(stamp) < settle_seconds:
                self.waiting = True
            elif not settle_seconds or self._failures.get(path, ("",))[0] != stamp:
                self._read(path, stamp, result, progress)
        # Removals come last, so that a renamed file's units are never absent.
        for path in known.keys() - present.keys():
            is_followed = any(path.is_relative_to(root) for root in roots)
            is_hidden = any(path.is_relative_to(error.filename) for error in closed)
            if is_followed and (is_hidden or self.waiting):
                continue
            with self._writer.changing() as change:
                change.forget_file(path)
            result.removed += len(change.removed)
        result.warnings += self.warnings
        return result

    def _read(self, path: Path, stamp: str, result: FollowResult, progress: Progress) -> None:
        report = ReadReport()
        languages = self._store.source_lang, self._store.target_lang
        try:
            with self._writer.changing() as change:
                units = read_units(path, *languages, report=report, progress=progress)
                change.set_file(path, stamp, units)
                if dict(_stamps(path, [])) != {path: stamp}:
                    raise _BeingWrittenError(path)
        except (FileError, LimitError) as error:
            self.waiting |= isinstance(error, _BeingWrittenError)
            self._failures[path] = stamp, str(error)
            return
        self._failures.pop(path, None)
        result.added += change.added
        result.removed += len(change.removed)
        result.warnings += report.warnings


def _stamps(root: Path, closed: list[OSError]) -> Iterator[tuple[Path, str]]:
    """Each file with a text that changes when it does, and sorts by time."""
    for path in _files(root, closed):
        try:
            status = path.stat()
        except FileNotFoundError:
            continue
        except OSError as error:
            closed.append(error)
            continue
        yield path, f"{status.st_mtime_ns:020} {status.st_ctime_ns} {status.st_size}"


def _modified(stamp: str) -> float:
    return int(stamp.partition(" ")[0]) / 1e9


def _files(root: Path, closed: list[OSError]) -> Iterator[Path]:
    if not os.path.isdir(root):  # noqa: PTH112 (this one raises no PermissionError)
        yield root
        return
    visited: set[str] = set()
    for folder, folders, names in os.walk(root, onerror=closed.append, followlinks=True):
        real = os.path.realpath(folder)
        if real in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(folder, name) for name in names if is_readable(name))
