"""The backups that the daemon makes by itself: a folder for each memory, a file for each day."""

import re
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from paramatch.errors import FileError, InvalidValueError
from paramatch.memory.backups import write_backup
from paramatch.memory.folders import NAME_FILE, MemoryFolder, read_name, write_name
from paramatch.memory.results import Backup
from paramatch.memory.store import Store
from paramatch.progress import Progress

DAY_SECONDS = 20 * 3600.0
"""Less than a day, so that a daemon that is started at about the same hour misses none."""
DEFAULT_FOLDER = "backups"

_SPARE_BYTES = 100 << 20
_TIME = "%Y-%m-%dT%H%M%SZ"
_FILE = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}Z)-(\d+)\.backup")


@dataclass(frozen=True, slots=True)
class BackupPolicy:
    enabled: bool = True
    folder: str | None = None
    """None is `backups` in the data folder."""
    generations: int = 7
    max_mb: int = 4096
    """For all memories together. The newest backup of each is kept, whatever its size."""

    def __post_init__(self) -> None:
        for name in ("generations", "max_mb"):
            if getattr(self, name) < 1:
                raise InvalidValueError(name, "must be 1 or more")
        if self.folder is not None and not Path(self.folder).expanduser().is_absolute():
            raise InvalidValueError("folder", "must be a full path")

    def place(self, home: Path) -> Path:
        return Path(self.folder).expanduser() if self.folder else home / DEFAULT_FOLDER


class Generation(NamedTuple):
    made: datetime
    commits: int
    path: Path
    size: int

    def described(self, memory: str) -> Backup:
        made = self.made.isoformat().replace("+00:00", "Z")
        return Backup(memory, self.path.parent.name, str(self.path), made, self.size)


def generations_in(places: Iterable[Path]) -> list[Generation]:
    """The newest first. One from the future was made by a wrong clock, and comes last."""
    found = []
    for path in (path for place in places for path in _listed(place)):
        if named := _FILE.fullmatch(path.name):
            with suppress(OSError, ValueError):
                made = datetime.strptime(named[1], _TIME).replace(tzinfo=UTC)
                found.append(Generation(made, int(named[2]), path, path.stat().st_size))
    now = datetime.now(UTC)
    return sorted(found, key=lambda one: (one.made <= now, one), reverse=True)


def places_of(folder: MemoryFolder) -> list[Path]:
    """Wherever this memory's generations have been put."""
    default = folder.path.parent.parent / DEFAULT_FOLDER / folder.id
    return list(dict.fromkeys([*map(Path, folder.about.backup_folders), default]))


def kept_after_deletion(roots: Iterable[Path], ids: set[str]) -> list[Backup]:
    places = [place for root in roots for place in _listed(root) if place.name not in ids]
    return [
        generation.described(read_name(generation.path.parent))
        for generation in generations_in(places)
    ]


def may_be_due(folder: MemoryFolder, root: Path) -> bool:
    """Told without opening the store."""
    earlier = generations_in([root / folder.id])
    newest = earlier[0].made.timestamp() if earlier else 0
    if newest > time.time():
        return True
    return time.time() - newest >= DAY_SECONDS and folder.modified() >= newest - 2


def is_changed(store: Store, place: Path) -> bool:
    header, earlier = store.header(), generations_in([place])
    return header.commits != earlier[0].commits if earlier else header.revision.units > 0


def write_generation(folder: MemoryFolder, store: Store, place: Path, progress: Progress) -> Path:
    """The folder above the chosen one is never made: its drive may be unplugged."""
    made = datetime.now(UTC).strftime(_TIME)
    path = place / f"{made}-{store.header().commits}.backup"
    try:
        place.parent.mkdir(mode=0o700, exist_ok=True)
        if shutil.disk_usage(place.parent).free < store.path.stat().st_size + _SPARE_BYTES:
            raise FileError(place.parent, "has too little room for a backup")
        folder.note(backup_folders=list(dict.fromkeys([*folder.about.backup_folders, str(place)])))
        place.mkdir(mode=0o700, exist_ok=True)
        remove_drafts_in(place)
        write_backup(store, path, progress)
        write_name(place, folder.name)
    except OSError as error:
        raise FileError(place.parent, f"cannot take backups: {error.strerror}") from error
    finally:
        with suppress(OSError):
            place.rmdir()  # only if nothing came of it
    return path


def prune(places: Iterable[Path], policy: BackupPolicy) -> None:
    """Delete the oldest, down to the policy's number and size."""
    older: list[Generation] = []
    total = 0
    for place in places:
        generations = generations_in([place])
        for surplus in generations[policy.generations :]:
            _delete(surplus.path)
        older += generations[1 : policy.generations]
        total += sum(one.size for one in generations[: policy.generations])
    for oldest in sorted(older, key=lambda one: one.made):
        if total > policy.max_mb << 20:
            _delete(oldest.path)
            total -= oldest.size


def remove_drafts_in(place: Path) -> None:
    for path in _listed(place):
        if ".part" in path.name and path.name.startswith("."):
            _delete(path)


def delete_generations(places: Iterable[Path]) -> list[Path]:
    """Returns the places that could not be reached or cleared."""
    left = []
    for place in places:
        remove_drafts_in(place)
        for path in (*(one.path for one in generations_in([place])), place / NAME_FILE):
            _delete(path)
        with suppress(OSError):
            place.rmdir()
        if generations_in([place]) or not place.parent.is_dir():
            left.append(place)
    return left


def _listed(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except (OSError, ValueError):
        return []


def _delete(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
