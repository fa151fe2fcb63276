"""Keeps every write away from followed files and folders, and from the stores."""

import os
import secrets
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from paramatch.atomic import remove_drafts
from paramatch.errors import FileError, StorageError
from paramatch.memory import schema
from paramatch.memory.folders import MemoryFolder, find_folders
from paramatch.memory.header import read_header

_NOTE = ".writing"


def check_writable(path: str | os.PathLike[str], home: Path) -> None:
    """Refuse a path that any memory of this data folder follows. It needs no `Library`."""
    if not lies_in(path, home / "memories"):
        check_against(path, home, find_folders(home / "memories").values())
    elif Path(path).name.startswith(schema.STORE_FILE):  # only SQLite writes these
        raise FileError(path, "is a memory's own store: choose another place")


def check_against(
    path: str | os.PathLike[str], home: Path, folders: Iterable[MemoryFolder]
) -> None:
    real, real_home = os.path.realpath(path), os.path.realpath(home)
    is_our_own = _is_within(real, real_home)
    for folder in folders:
        roots = _followed(folder)
        if is_our_own:  # following a folder above the data folder does not close that
            roots = [root for root in roots if not _is_within(real_home, root)]
        _refuse_within(path, real, roots, folder.name)


def check_not_followed(path: str | os.PathLike[str], real_roots: list[str], memory: str) -> None:
    _refuse_within(path, os.path.realpath(path), real_roots, memory)


def _refuse_within(
    path: str | os.PathLike[str], real: str, real_roots: list[str], memory: str
) -> None:
    for root in real_roots:
        if _is_within(real, root):
            place = "is" if _is_within(root, real) else f"is in {root}, which is"
            cause = f"{place} followed by the memory {memory!r}, and so is never written"
            raise FileError(path, f"{cause}: choose another place")


def lies_in(path: str | os.PathLike[str], folder: Path) -> bool:
    return _is_within(os.path.realpath(path), os.path.realpath(folder))


@contextmanager
def noting_write(path: Path, root: Path) -> Iterator[None]:
    """Leave a note meanwhile, by which the next start finds the draft if this process is killed."""
    note = root / f"{secrets.token_hex(8)}{_NOTE}"
    with suppress(OSError):
        note.write_bytes(os.fsencode(path.absolute()))
    try:
        yield
    finally:
        with suppress(OSError):
            note.unlink()


def remove_noted_drafts(root: Path) -> None:
    for note in root.glob(f"*{_NOTE}"):
        with suppress(OSError):
            with suppress(ValueError):
                remove_drafts(Path(os.fsdecode(note.read_bytes())))
            note.unlink()


def _followed(folder: MemoryFolder) -> list[str]:
    if (followed := folder.about.followed) is not None:
        return followed
    store = folder.store
    try:
        with schema.storage_errors(store), closing(schema.connect_reader(store)) as reader:
            return list(map(os.path.realpath, read_header(reader).following))
    except StorageError:
        return []


def _is_within(real: str, real_root: str) -> bool:
    if sys.platform in ("win32", "darwin"):  # their disks ignore case, as a rule
        real, real_root = (unicodedata.normalize("NFC", x).casefold() for x in (real, real_root))
    return (real + os.sep).startswith(real_root.rstrip(os.sep) + os.sep)
