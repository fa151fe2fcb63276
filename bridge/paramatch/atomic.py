"""Replaces a file whole, or not at all. Every file that paramatch replaces is written here."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from paramatch.errors import FileError

_guards: list[Callable[[Path], None]] = []


@contextmanager
def guarded(check: Callable[[Path], None]) -> Iterator[None]:
    """Meanwhile `check` sees the path of every file to be replaced, and may refuse it."""
    _guards.append(check)
    try:
        yield
    finally:
        _guards.remove(check)


@contextmanager
def drafting(path: Path, *, private: bool = False, sync: bool = True) -> Iterator[Path]:
    """An empty file to fill by its path, which takes the place of `path` if all goes well.

    A `private` file is its owner's alone; any other keeps the permissions of the one it replaces.
    A cache needs no `sync`: its checksum tells what a power cut did to it.
    """
    for check in _guards:
        check(path)
    try:
        final = path.resolve()
        if final.exists() and not final.is_file():
            raise FileError(path, "is a folder or a device, not a file")
        draft = final.with_name(f"{_draft_prefix(final)}{secrets.token_hex(6)}.part")
        try:
            draft.touch(0o600 if private or final.exists() else 0o666, exist_ok=False)
            yield draft
            if sync:
                with draft.open("r+b") as file:
                    os.fsync(file.fileno())
            if not private:
                with suppress(OSError):  # a new file, or a disk with no permissions
                    shutil.copymode(final, draft)
            _rename(draft, final, path)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error
    if sync:
        sync_folder(final.parent)


@contextmanager
def replacing(path: Path, *, private: bool = False, sync: bool = True) -> Iterator[IO[bytes]]:
    """As `drafting`, with the file open."""
    with drafting(path, private=private, sync=sync) as draft, draft.open("wb") as file:
        yield file


def remove_drafts(path: Path) -> None:
    """Clear away what a process left when it was killed while it wrote `path`."""
    with suppress(OSError):
        final = path.resolve()
        for draft in final.parent.glob(f"{_draft_prefix(final)}*.part*"):
            draft.unlink()


def sync_folder(folder: Path) -> None:
    """So that a new name outlives a power cut. Windows has no such call."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _draft_prefix(final: Path) -> str:
    """Not the name itself, which may already be as long as a name can be."""
    return f".{hashlib.sha256(os.fsencode(final.name)).hexdigest()[:8]}-"


def _rename(draft: Path, final: Path, shown: Path) -> None:
    try:
        draft.replace(final)
    except PermissionError as error:
        cause = "is open in another program, or read-only: close it, or choose another name"
        raise FileError(shown, cause) from error
