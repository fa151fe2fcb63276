"""Keeps a memory in step with files and folders. They are read and never written."""

import logging
import os
import threading
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from paramatch.errors import CancelledError, FileError, ParamatchError, StorageError, printable
from paramatch.formats import ReadReport, read_units
from paramatch.memory.header import write_following
from paramatch.memory.places import Survey, has_stamp, modified, mount_of
from paramatch.memory.references import forget_file, set_file
from paramatch.memory.results import FollowResult
from paramatch.memory.store import Store
from paramatch.memory.writer import Writer
from paramatch.progress import Progress

_log = logging.getLogger(__name__)


class _BeingWrittenError(FileError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "is still being written, and will be read when it is whole")


class _KnownFile(NamedTuple):
    id: int
    stamp: str
    mount: Path | None


class Follower:
    def __init__(self, store: Store, writer: Writer) -> None:
        self._store = store
        self._writer = writer
        self._lock = threading.RLock()
        self._known: dict[Path, _KnownFile] | None = None  # so that a look opens no store
        self._failures: dict[Path, tuple[str, str]] = {}
        self._unreachable: list[str] = []
        self.real_paths: list[str] | None = None
        """Where the followed paths, and the links in them, led at the last refresh."""
        self.waiting = False
        """Whether the last refresh left a file that may soon be whole."""

    @property
    def warnings(self) -> list[str]:
        failures = (message for _, message in list(self._failures.values()))
        return list(map(printable, (*self._unreachable, *failures)))

    def follow(self, paths: Iterable[str | os.PathLike[str]], progress: Progress) -> FollowResult:
        with self._lock:
            before = self._store.following()
            # A path that was listed comes back as it was shown, even one of another system.
            shown = {Path(printable(root)): root for root in before}
            wanted = (shown.get(path, str(path.absolute())) for path in map(Path, paths))
            if (roots := list(dict.fromkeys(wanted))) != before:
                with self._writer.transaction() as connection:
                    write_following(connection, roots)
            return self.refresh(progress)

    def refresh(self, progress: Progress, settle_seconds: float = 0) -> FollowResult:
        """Each file is one change. One that cannot be read keeps the units that it gave."""
        with self._lock:
            result = FollowResult()
            known, survey = self._known_files(), Survey(self._store.following())
            self.real_paths = sorted(set(map(os.path.realpath, (*survey.roots, *survey.links))))
            self.waiting = False
            self._failures = {
                path: seen for path, seen in self._failures.items() if path in survey.stamps
            }
            # Oldest first, so that the newest file's units win ties.
            for path, stamp in sorted(survey.stamps.items(), key=lambda item: item[::-1]):
                if path in known and stamp == known[path].stamp:
                    self._failures.pop(path, None)
                elif 0 <= time.time() - modified(stamp) < settle_seconds:
                    self.waiting = True
                elif not settle_seconds or self._failures.get(path, ("",))[0] != stamp:
                    self._read(path, stamp, result, progress)
            # Removals come last, so that a renamed file's units are never absent.
            self._forget_removed(known, survey, result)
            result.warnings = [*map(printable, result.warnings), *self.warnings]
            return result

    def _known_files(self) -> dict[Path, _KnownFile]:
        if self._known is None:
            with self._store.view() as reader:
                rows = reader.execute("SELECT path, id, stamp, mount FROM followed").fetchall()
            self._known = {
                _path_of(path): _KnownFile(file, stamp, _path_of(mount) if mount else None)
                for path, file, stamp, mount in rows
            }
        return self._known

    def _read(self, path: Path, stamp: str, result: FollowResult, progress: Progress) -> None:
        report = ReadReport()
        languages = self._store.source_lang, self._store.target_lang
        self._known = None
        self._writer.load(progress)
        try:
            with self._writer.changing() as change:
                units = read_units(path, *languages, report=report, progress=progress)
                set_file(change, path, stamp, mount_of(path), units)
                if not has_stamp(path, stamp):
                    raise _BeingWrittenError(path)
        except (CancelledError, StorageError):
            raise
        except ParamatchError as error:
            self.waiting |= isinstance(error, _BeingWrittenError)
            self._failures[path] = stamp, str(error)
        except Exception as error:  # one file must not keep the others from being read
            _log.exception("a followed file of %s could not be read", self._store.path.parent.name)
            self._failures[path] = stamp, f"{path}: cannot be read ({type(error).__name__})"
        else:
            self._failures.pop(path, None)
            result.added += change.added
            result.removed += len(change.removed)
            result.warnings += report.warnings

    def _forget_removed(
        self, known: dict[Path, _KnownFile], survey: Survey, result: FollowResult
    ) -> None:
        absent = {path: file for path, file in known.items() if path not in survey.stamps}
        kept = [
            path
            for path, file in absent.items()
            if survey.is_followed(path) and survey.is_out_of_reach(path, file.mount)
        ]
        self._unreachable = survey.warnings or [f"{path}: is not there" for path in kept[:1]]
        for path in absent.keys() - kept:
            if not (self.waiting and survey.is_followed(path)):
                self._known = None
                with self._writer.changing() as change:
                    forget_file(change, absent[path].id)
                result.removed += len(change.removed)


def _path_of(stored: bytes) -> Path:
    """One from another system may be no name on this one."""
    try:
        return Path(os.fsdecode(stored))
    except UnicodeDecodeError:
        return Path(stored.decode(errors="replace"))
