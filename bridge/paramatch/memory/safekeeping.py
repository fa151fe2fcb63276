"""Looks after one memory's folder: checking it, mending it, clearing it and deleting it."""

import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from paramatch.errors import DamagedError, FileError, StorageError
from paramatch.memory import generations
from paramatch.memory.folders import (
    ABOUT_FILE,
    UNFINISHED,
    About,
    MemoryFolder,
    read_about,
    write_about,
    write_name,
)
from paramatch.memory.integrity import verify
from paramatch.memory.recovery import finish_repair
from paramatch.memory.store import Store
from paramatch.progress import Progress


def backups_of(folder: MemoryFolder) -> list[Path]:
    return [one.path for one in generations.generations_in(generations.places_of(folder))]


def damaged_backups(folder: MemoryFolder, progress: Progress) -> list[Path]:
    damaged = []
    for path in backups_of(folder):
        try:
            verify(path, progress)
        except DamagedError:
            damaged += [path] if path.exists() else []  # or it was pruned meanwhile
        except StorageError:
            damaged.append(path)
    return damaged


def mend_all_but_store(folder: MemoryFolder, store: Store, progress: Progress) -> None:
    """A damaged backup is deleted only once there is a whole one in its place."""
    if folder.faults():
        write_name(folder.path, folder.name)
        write_about(folder.path, folder.about)
    damaged = damaged_backups(folder, progress)
    for place in {path.parent for path in damaged}:
        fresh = generations.write_generation(folder, store, place, progress)
        for path in damaged:
            if path.parent == place and path != fresh:
                path.unlink(missing_ok=True)


def clear_leftovers(folder: MemoryFolder) -> None:
    """What a process that was killed left half done."""
    finish_repair(folder.store)
    for path in (*folder.path.glob("*.part*"), *folder.path.glob("cache/*.part")):
        with suppress(OSError):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def set_aside(folder: MemoryFolder, *, keep_backups: bool) -> Path:
    """The one step that deletes a memory. `remove_set_aside` follows, even after a crash."""
    if keep_backups:
        (folder.path / ABOUT_FILE).unlink(missing_ok=True)
    return folder.path.rename(folder.path.with_name(secrets.token_hex(8) + UNFINISHED))


def remove_set_aside(path: Path, backup_folders: list[Path]) -> None:
    """Of backups on a drive that is unplugged, a note is kept until they can be deleted."""
    noted = list(map(Path, (read_about(path) or About()).backup_folders))
    left = set(generations.delete_generations({*noted, *backup_folders})).intersection(noted)
    with suppress(FileNotFoundError):  # another thread was quicker
        shutil.rmtree(path)
    if left:
        with suppress(OSError, FileError):
            path.mkdir(mode=0o700)
            write_about(path, About(backup_folders=list(map(str, left))))
