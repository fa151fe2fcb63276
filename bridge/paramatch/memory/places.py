"""Finds the files at followed paths, and tells a removed file from one that is out of reach."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from paramatch.formats import is_readable


class Survey:
    """What is at some paths now."""

    def __init__(self, roots: Iterable[str]) -> None:
        self.roots = [Path(root) for root in roots]
        self.links: list[Path] = []
        """Symbolic links on the way, which may lead out of the roots."""
        self.stamps: dict[Path, str] = {}
        self._errors: list[OSError] = []
        for path in (path for root in self.roots for path in self._files(root)):
            try:
                self.stamps[path] = stamp_of(path)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                self._errors.append(error)
        self._missing = [path for path in (*self.roots, *self.links) if not os.path.exists(path)]  # noqa: PTH110

    @property
    def warnings(self) -> list[str]:
        closed = {Path(error.filename): error.strerror for error in self._errors}
        missing = dict.fromkeys(self._missing, "is not there")
        return [f"{path}: {cause}" for path, cause in (missing | closed).items()]

    def is_followed(self, path: Path) -> bool:
        return any(path.is_relative_to(root) for root in self.roots)

    def is_out_of_reach(self, path: Path, mount: Path | None) -> bool:
        """Whether a file that was not found may still exist, as on a drive that is unplugged."""
        if any(path.is_relative_to(error.filename) for error in self._errors):
            return True
        if mount is not None and not os.path.ismount(mount):  # an empty folder stays behind
            return True
        return any(
            path != gone or gone in self.links or not os.path.isdir(path.parent)  # noqa: PTH112
            for gone in self._missing
            if path.is_relative_to(gone)
        )

    def _files(self, root: Path) -> Iterator[Path]:
        if os.path.islink(root):  # noqa: PTH114 (these raise no PermissionError)
            self.links.append(root)
        if not os.path.isdir(root):  # noqa: PTH112
            yield root
            return
        visited: set[str] = set()
        for folder, folders, names in os.walk(root, onerror=self._errors.append, followlinks=True):
            real = os.path.realpath(folder)
            if real in visited:
                folders.clear()
                continue
            visited.add(real)
            folders[:] = [name for name in folders if not name.startswith(".")]
            paths = [Path(folder, name) for name in (*folders, *names) if name[0] != "."]
            self.links += filter(os.path.islink, paths)
            yield from (Path(folder, name) for name in names if is_readable(name))


def stamp_of(path: Path) -> str:
    """A text that changes when the file does, and sorts by time."""
    status = path.stat()
    return f"{status.st_mtime_ns:020} {status.st_ctime_ns} {status.st_size}"


def has_stamp(path: Path, stamp: str) -> bool:
    try:
        return stamp_of(path) == stamp
    except (OSError, ValueError):
        return False


def modified(stamp: str) -> float:
    return int(stamp.partition(" ")[0]) / 1e9


def mount_of(path: Path) -> Path:
    real = Path(os.path.realpath(path))
    return next(filter(os.path.ismount, real.parents), Path(real.anchor))
