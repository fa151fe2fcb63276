"""The memories in a data folder: one folder each, holding its name, its store and its caches."""

import secrets
import shutil
import threading
import unicodedata
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from paramatch.atomic import drafting, replacing, sync_folder
from paramatch.errors import (
    ConflictError,
    FileError,
    InvalidValueError,
    StorageError,
    UnknownMemoryError,
)
from paramatch.languages import normalise
from paramatch.memory import schema
from paramatch.memory.memory import STORE_FILE, AnyPath, Memory
from paramatch.memory.results import MemoryInfo
from paramatch.memory.settings import Settings
from paramatch.memory.store import copy_store
from paramatch.progress import Progress, silent

MAX_NAME_CHARS = 200
SNAPSHOT_CHANGES = 2000
"""Fewer changes than this are indexed again about as quickly as a snapshot is read."""

_NAME_FILE = "name.txt"
_UNFINISHED = ".unfinished"


class Library:
    """One process owns a data folder. Others may read it at the same time."""

    def __init__(self, home: AnyPath, read_only: bool = False) -> None:
        self.on_change: Callable[[Memory], None] = lambda memory: None
        self._root = Path(home) / "memories"
        self._read_only = read_only
        self._open: dict[str, Memory] = {}
        self._opening_lock = threading.RLock()
        self._naming_lock = threading.RLock()
        self._ownership = FileLock(self._root / "owner.lock", thread_local=False)
        with schema.storage_errors(self._root):
            if not read_only:
                self._take_ownership()
            self._folders = self._find_folders()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with self._naming_lock:
            self._folders = {}
            for memory in self.opened():
                memory.save_snapshot(SNAPSHOT_CHANGES)
                memory.close()
            self._open = {}
            self._ownership.release()

    def open(
        self,
        name: str,
        source_lang: str,
        target_lang: str,
        progress: Progress = silent,
        **settings: Any,
    ) -> Memory:
        """The memory of this name, created if it is new, with any settings that are given."""
        languages = normalise(source_lang), normalise(target_lang)
        with self._naming_lock:
            if name not in self._folders:
                return self._create(name, languages, Settings().changed(**settings), progress)
            memory = self.get(name)
        if (memory.source_lang, memory.target_lang) != languages:
            raise ConflictError(
                f"the memory {name!r} is from {memory.source_lang} to {memory.target_lang}, "
                f"not from {languages[0]} to {languages[1]}"
            )
        if (wanted := memory.settings.changed(**settings)) != memory.settings:
            memory.configure(wanted, progress)
        return memory

    def get(self, name: str) -> Memory:
        if (memory := self._open.get(name)) is not None:
            return memory
        with self._opening_lock:
            if name not in self._folders:
                raise UnknownMemoryError(name)
            if name not in self._open:
                memory = Memory(name, self._folders[name], read_only=self._read_only)
                memory.on_change = lambda changed: self.on_change(changed)
                self._open[name] = memory
            return self._open[name]

    def opened(self) -> list[Memory]:
        return list(self._open.values())

    def list(self) -> list[MemoryInfo]:
        """One that cannot be opened has no languages, and the cause among its warnings."""
        infos = []
        for name in sorted(self._folders):
            try:
                infos.append(self.get(name).info())
            except UnknownMemoryError:
                continue
            except StorageError as error:
                if name in self._folders:
                    infos.append(MemoryInfo(name, "", "", warnings=[str(error)]))
        return infos

    def rename(self, name: str, new_name: str) -> None:
        with self._naming_lock:
            memory = self.get(name)
            if new_name == name:
                return
            self._check_new(new_name)
            _write_name(memory.folder, new_name)
            with self._opening_lock:
                memory.name = new_name
                self._folders[new_name] = self._folders.pop(name)
                self._open[new_name] = self._open.pop(name)

    def delete(self, name: str) -> None:
        """With its snapshots and models. Files that it follows stay."""
        self._check_owner()
        with self._naming_lock:
            with self._opening_lock:
                if name not in self._folders:
                    raise UnknownMemoryError(name)
                folder, memory = self._folders.pop(name), self._open.pop(name, None)
            if memory is not None:
                memory.close()
                self.on_change(memory)
            with schema.storage_errors(folder):
                try:
                    folder = folder.rename(folder.with_name(secrets.token_hex(8) + _UNFINISHED))
                except OSError:
                    self._folders[name] = folder
                    raise
                shutil.rmtree(folder)

    def backup(self, name: str, path: AnyPath, progress: Progress = silent) -> None:
        """Write one file that holds all but the caches. Work goes on meanwhile."""
        memory, path = self.get(name), Path(path).absolute()
        if path.exists():
            try:
                schema.format_of(path)
            except StorageError:
                raise FileError(path, "exists and is no backup, so it is left as it is") from None
        if path.resolve().is_relative_to(self._root.resolve()):
            raise FileError(path, "is among the memories themselves: choose another folder")
        with drafting(path, private=True) as draft:
            memory.store.copy_to(draft, progress)

    def restore(self, path: AnyPath, name: str, progress: Progress = silent) -> Memory:
        """Make a new memory of a backup."""
        path = Path(path)
        if not path.is_file():
            raise FileError(path, "there is no such file")
        schema.format_of(path)

        def fill(store: Path) -> None:
            with schema.storage_errors(path), closing(schema.connect(path, "ro")) as backup:
                if backup.execute("PRAGMA quick_check").fetchone() != ("ok",):
                    raise FileError(path, "this backup is damaged")
                copy_store(backup, store, progress)

        with self._naming_lock:
            memory = self._add_folder(name, fill)
        self.on_change(memory)
        return memory

    def _create(
        self, name: str, languages: tuple[str, str], settings: Settings, progress: Progress
    ) -> Memory:
        memory = self._add_folder(name, lambda store: schema.create(store, *languages, settings))
        if settings.paraphrases != Settings().paraphrases:
            try:
                memory.configure(settings, progress)
            except BaseException:
                self.delete(name)
                raise
        return memory

    def _add_folder(self, name: str, fill: Callable[[Path], None]) -> Memory:
        """The folder takes its final name only when it is whole."""
        self._check_new(name)
        folder = self._root / secrets.token_hex(8)
        draft = folder.with_suffix(_UNFINISHED)
        with schema.storage_errors(self._root):
            try:
                draft.mkdir(mode=0o700)
                fill(draft / STORE_FILE)
                _write_name(draft, name)
                draft.rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
        sync_folder(self._root)
        self._folders[name] = folder
        return self.get(name)

    def _check_owner(self) -> None:
        if not self._ownership.is_locked:
            raise StorageError("the memories are closed, or open for reading only")

    def _check_new(self, name: str) -> None:
        self._check_owner()
        if not name.strip() or len(name) > MAX_NAME_CHARS:
            raise InvalidValueError("name", f"must have 1 to {MAX_NAME_CHARS} characters")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise InvalidValueError("name", "must hold no control characters")
        if name in self._folders:
            raise ConflictError(f"there is already a memory named {name!r}")

    def _take_ownership(self) -> None:
        self._root.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._root.mkdir(mode=0o700, exist_ok=True)
        try:
            self._ownership.acquire(timeout=0)
        except Timeout:
            raise ConflictError(
                f"{self._root}: another paramatch is using these memories"
            ) from None
        for folder in self._root.glob(f"*{_UNFINISHED}"):
            shutil.rmtree(folder, ignore_errors=True)
        for draft in self._root.glob("*/cache/*.part"):
            draft.unlink(missing_ok=True)

    def _find_folders(self) -> dict[str, Path]:
        """A folder whose name is lost or taken goes by the folder's own."""
        folders: dict[str, Path] = {}
        for folder in sorted(store.parent for store in self._root.glob(f"*/{STORE_FILE}")):
            name = ""
            with suppress(OSError, ValueError):
                name = (folder / _NAME_FILE).read_text(encoding="utf-8")
            if folder.suffix != _UNFINISHED:
                folders[name if name and name not in folders else folder.name] = folder
        return folders


def _write_name(folder: Path, name: str) -> None:
    with replacing(folder / _NAME_FILE) as file:
        file.write(name.encode())
