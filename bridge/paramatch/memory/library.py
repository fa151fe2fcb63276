"""The memories in a data folder: one folder each, holding its name, its store and its caches."""

import builtins
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from paramatch.errors import (
    ConflictError,
    DamagedError,
    FileError,
    StorageError,
    UnknownMemoryError,
)
from paramatch.languages import normalise
from paramatch.memory import generations, guard, safekeeping, schema
from paramatch.memory.backups import check_replaceable, restore_backup, write_backup
from paramatch.memory.catalog import Catalog
from paramatch.memory.folders import MAX_NAME_CHARS, MemoryFolder
from paramatch.memory.integrity import verify_store
from paramatch.memory.memory import Memory
from paramatch.memory.merging import merge
from paramatch.memory.recovery import recover
from paramatch.memory.results import Backup, MemoryInfo, MergeResult, Recovery
from paramatch.memory.settings import Settings
from paramatch.memory.transfer import AnyPath
from paramatch.progress import Progress, silent

__all__ = ["MAX_NAME_CHARS", "SNAPSHOT_CHANGES", "Library"]

SNAPSHOT_CHANGES = 2000
"""Fewer changes than this are indexed again about as quickly as a snapshot is read."""

_USE_NOTED_SECONDS = 600


class Library:
    """One process owns a data folder. Others may read it at the same time.

    Wherever a memory's name is asked for, its id will do.
    """

    def __init__(self, home: AnyPath, read_only: bool = False, *, wait: float = 0) -> None:
        """`wait` is how many seconds another owner is given to finish."""
        self.home = Path(home)
        self.on_change: Callable[[Memory], None] = lambda memory: None
        self.before_load: Callable[[Memory, Progress], None] = lambda memory, progress: None
        self.catalog = Catalog(self.home / "memories")
        self._read_only = read_only
        self._open: dict[MemoryFolder, Memory] = {}
        if not read_only:
            self.catalog.take_ownership(wait)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.catalog.clear()
        for memory in self.opened():
            memory.save_snapshot(SNAPSHOT_CHANGES, rebuild=False)
            memory.writer.compact(only_if_quick=True)
            memory.close()
        self._open = {}
        self.catalog.give_up_ownership()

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
        with self.catalog.naming_lock:
            if is_new := self.catalog.look_up(name) is None:
                first = Settings().changed(**settings)
                self.catalog.add(name, lambda store: schema.create(store, *languages, first))
        memory = self.get(name)
        if (memory.source_lang, memory.target_lang) != languages:
            raise ConflictError(
                f"the memory {name!r} is from {memory.source_lang} to {memory.target_lang}, "
                f"not from {languages[0]} to {languages[1]}"
            )
        wanted = memory.settings.changed(**settings)
        if wanted != memory.settings or (is_new and wanted.paraphrases != Settings().paraphrases):
            try:
                memory.configure(wanted, progress)
            except BaseException:
                if is_new and not memory.store.closed and not memory.store.revision().units:
                    self.delete(memory.folder.name)
                raise
        return memory

    def get(self, name: str) -> Memory:
        folder = self.catalog.folder(name)
        if (memory := self._open.get(folder)) is not None:
            return memory
        with folder.opening_lock:
            if self.catalog.look_up(folder.id) is not folder:
                raise UnknownMemoryError(name)
            if folder not in self._open:
                self._open[folder] = self._open_memory(folder)
            return self._open[folder]

    def find(self, name: str) -> Memory:
        """As `get`, or else the one memory that once had this name."""
        if self.catalog.look_up(name) is None:
            earlier = [one for one in self.catalog.folders() if name in one.about.former_names]
            name = earlier[0].name if len(earlier) == 1 else name
        return self.get(name)

    def opened(self) -> builtins.list[Memory]:
        return list(self._open.values())

    def list(self) -> builtins.list[MemoryInfo]:
        """One that cannot be opened has no languages, and the cause among its warnings."""
        infos = []
        for folder in sorted(self.catalog.folders(), key=lambda folder: folder.name):
            try:
                info = self.get(folder.id).info()
            except UnknownMemoryError:
                continue
            except StorageError as error:
                info = MemoryInfo(folder.name, "", "", warnings=[str(error)], id=folder.id)
            if self.catalog.look_up(folder.id) is folder:
                infos.append(info)
        return infos

    def rename(self, name: str, new_name: str) -> Memory:
        memory = self.get(name)
        with self.catalog.naming_lock:
            folder = self.catalog.rename(memory.folder.name, new_name)
            memory.name = memory.store.name = folder.name
            memory.former_names = folder.about.former_names
        return memory

    def delete(self, name: str, keep_backups: bool = False) -> None:
        """With its caches and automatic backups. Calls on it are cancelled. Its files stay."""
        folder = self.catalog.take_out(name)
        places = [] if keep_backups else generations.places_of(folder)
        with folder.opening_lock, schema.storage_errors(folder.path):
            self._close_memory(folder)
            try:
                path = safekeeping.set_aside(folder, keep_backups=keep_backups)
            except OSError:
                self.catalog.enter(folder)
                raise
            safekeeping.remove_set_aside(path, places)

    def release(self, name: str) -> None:
        """Unload a memory, and watch its followed paths no more, until it is next used."""
        folder = self.catalog.folder(name)
        if memory := self._open.get(folder):
            memory.save_snapshot(SNAPSHOT_CHANGES, rebuild=False)
            memory.writer.compact(only_if_quick=True)
            memory.unload()
        if not self._read_only and folder.about.followed != []:
            folder.note(used=0)
            self.on_change(self.get(name))

    def merge(self, name: str, into: str, progress: Progress = silent) -> MergeResult:
        """Add one memory's units, keys and chosen paraphrases to another. The first stays."""
        return merge(self.get(name), self.get(into), progress)

    @contextmanager
    def writing(self, path: AnyPath) -> Iterator[None]:
        """Stands around the writing of any file that a user names."""
        if guard.lies_in(path, self.catalog.root):
            raise FileError(path, "is among the memories themselves: choose another folder")
        guard.check_against(path, self.home, self.catalog.folders())
        with guard.noting_write(Path(path), self.catalog.root):
            yield

    def backup(self, name: str, path: AnyPath, progress: Progress = silent) -> int:
        """Write one verified file that holds all but the caches. Returns the number of units."""
        memory, path = self.get(name), Path(path).absolute()
        with self.writing(path):
            check_replaceable(path)
            progress = memory.writer.cancellable(progress)
            return write_backup(memory.store, path, progress).revision.units

    def restore(self, path: AnyPath, name: str, progress: Progress = silent) -> Memory:
        """Make a new memory of a backup."""
        warnings: builtins.list[str] = []
        folder = self.catalog.add(
            name, lambda store: warnings.extend(restore_backup(Path(path), store, progress))
        )
        memory = self.get(folder.id)
        memory.warnings.update({f"restore {at}": text for at, text in enumerate(warnings)})
        self._note_change(folder, memory, is_used=True)
        return memory

    def backups(self, name: str | None = None) -> builtins.list[Backup]:
        """The automatic ones, the newest first. Without a name, those of deleted memories too."""
        folders = self.catalog.folders() if name is None else [self.catalog.folder(name)]
        places = {folder: generations.places_of(folder) for folder in folders}
        found = [
            generation.described(folder.name)
            for folder in folders
            for generation in generations.generations_in(places[folder])
        ]
        if name is None:
            roots = {place.parent for each in places.values() for place in each}
            roots.add(self.home / generations.DEFAULT_FOLDER)
            found += generations.kept_after_deletion(roots, {folder.id for folder in folders})
        return sorted(found, key=lambda backup: backup.made, reverse=True)

    def verify(self, name: str, progress: Progress = silent) -> builtins.list[str]:
        """Read all of a memory and of its automatic backups, and name what is damaged."""
        folder = self.catalog.folder(name)
        faults = folder.faults()
        try:
            self._verify_store(folder, progress)
        except DamagedError:
            faults.insert(0, f"its store is damaged ({folder.store})")
        damaged = safekeeping.damaged_backups(folder, progress)
        return [*faults, *(f"the backup {path} is damaged" for path in damaged)]

    def repair(self, name: str, progress: Progress = silent) -> Recovery:
        """Mend what `verify` finds. The memory keeps its name and its id."""
        self.catalog.check_owner()
        folder = self.catalog.folder(name)
        with folder.opening_lock:
            try:
                result = Recovery(self._verify_store(folder, progress))
            except DamagedError:
                self._close_memory(folder)
                backups = safekeeping.backups_of(folder)
                result = recover(folder.store, backups, folder.about.languages, progress)
            memory = self.get(folder.id)
        with schema.storage_errors(folder.path):
            safekeeping.mend_all_but_store(folder, memory.store, progress)
        self._note_change(folder, memory, is_used=True)
        return result

    def _open_memory(self, folder: MemoryFolder) -> Memory:
        if not self._read_only:
            with schema.storage_errors(folder.path):
                safekeeping.clear_leftovers(folder)
        memory = Memory(folder.name, folder.path, read_only=self._read_only)
        memory.former_names = folder.about.former_names
        memory.writing = self.writing
        memory.before_load = lambda progress: self.before_load(memory, progress)
        memory.on_change = lambda changed: self._note_change(folder, changed)
        if not self._read_only:
            roots = list(map(os.path.realpath, memory.store.following()))
            followed = sorted({*roots, *(folder.about.followed or ())}) if roots else []
            languages = [memory.source_lang, memory.target_lang]
            name = folder.about.name if folder.name == folder.id else folder.name
            folder.note(name=name, languages=languages, followed=followed)
        return memory

    def _close_memory(self, folder: MemoryFolder) -> None:
        if (memory := self._open.pop(folder, None)) is not None:
            memory.close()
            self.on_change(memory)

    def _verify_store(self, folder: MemoryFolder, progress: Progress) -> int:
        memory = self.get(folder.id)
        return verify_store(memory.store, memory.writer.cancellable(progress)).revision.units

    def _note_change(self, folder: MemoryFolder, memory: Memory, is_used: bool = False) -> None:
        if not self._read_only and not memory.store.closed:
            before, followed = folder.about, memory.follower.real_paths
            followed = before.followed if followed is None else followed
            is_stale = abs(time.time() - before.used) > _USE_NOTED_SECONDS
            is_used |= followed != before.followed or (memory.loaded and is_stale)
            folder.note(
                followed=followed, used=time.time() if followed and is_used else before.used
            )
        self.on_change(memory)
