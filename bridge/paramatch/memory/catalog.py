"""Which memories a data folder has, by name and by id, and who owns it."""

import secrets
import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from paramatch.atomic import sync_folder
from paramatch.errors import ConflictError, StorageError, UnknownMemoryError
from paramatch.memory import guard, safekeeping
from paramatch.memory.folders import UNFINISHED, MemoryFolder, check_name, find_folders, write_name
from paramatch.memory.schema import STORE_FILE, storage_errors


class Catalog:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.naming_lock = threading.RLock()
        self._found: dict[str, MemoryFolder] | None = None
        self._being_made: set[Path] = set()
        self._ownership = FileLock(root / "owner.lock", thread_local=False)

    def take_ownership(self, wait: float) -> None:
        with storage_errors(self.root):
            self.root.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.root.mkdir(mode=0o700, exist_ok=True)
            try:
                self._ownership.acquire(timeout=wait)
            except Timeout:
                cause = "another paramatch is using these memories"
                raise ConflictError(f"{self.root}: {cause}") from None
            self.finish_deletions()
            guard.remove_noted_drafts(self.root)

    def check_owner(self) -> None:
        if not self._ownership.is_locked:
            raise StorageError("the memories are closed, or open for reading only")

    def clear(self) -> None:
        """No memory is found from now on."""
        with self.naming_lock:
            self._found = {}

    def give_up_ownership(self) -> None:
        self._ownership.release()

    def folders(self) -> list[MemoryFolder]:
        return list(dict.fromkeys(list(self._entries.values())))

    def look_up(self, name_or_id: str) -> MemoryFolder | None:
        return self._entries.get(name_or_id)

    def folder(self, name_or_id: str) -> MemoryFolder:
        if (folder := self._entries.get(name_or_id)) is None:
            raise UnknownMemoryError(name_or_id)
        return folder

    def add(self, name: str, fill: Callable[[Path], object]) -> MemoryFolder:
        """`fill` makes the store. The folder takes its final name only when it is whole."""
        self._check_new(name)
        path = self.root / secrets.token_hex(8)
        draft = path.with_suffix(UNFINISHED)
        self._being_made.add(draft)
        with storage_errors(self.root):
            try:
                draft.mkdir(mode=0o700)
                fill(draft / STORE_FILE)
                write_name(draft, name)
                with self.naming_lock:
                    self._check_new(name)
                    draft.rename(path)
                    sync_folder(self.root)
                    return self.enter(MemoryFolder(path, name))
            finally:
                shutil.rmtree(draft, ignore_errors=True)
                self._being_made.discard(draft)

    def enter(self, folder: MemoryFolder) -> MemoryFolder:
        """One whose name is taken goes by its id."""
        with self.naming_lock:
            folder.name = folder.id if folder.name in self._entries else folder.name
            self._entries.update({folder.id: folder, folder.name: folder})
        return folder

    def take_out(self, name: str) -> MemoryFolder:
        self.check_owner()
        with self.naming_lock:
            folder = self.folder(name)
            for key in {folder.name, folder.id}:
                del self._entries[key]
        return folder

    def rename(self, name: str, new_name: str) -> MemoryFolder:
        with self.naming_lock:
            folder = self.folder(name)
            if new_name != (old_name := folder.name):
                self._check_new(new_name)
                former = dict.fromkeys([old_name, *folder.about.former_names])
                folder.note(former_names=[one for one in former if one != new_name])
                write_name(folder.path, new_name)
                folder.note(name=new_name)
                folder.name, self._entries[new_name] = new_name, folder
                if old_name != folder.id:
                    del self._entries[old_name]
        return folder

    def finish_deletions(self) -> None:
        """Those that a crash cut short, or that wait for the drive of their backups."""
        for path in self.root.glob(f"*{UNFINISHED}"):
            if path not in self._being_made:
                with suppress(OSError):
                    safekeeping.remove_set_aside(path, [])

    @property
    def _entries(self) -> dict[str, MemoryFolder]:
        """Found when first needed, so that a start takes no longer for thousands."""
        if self._found is None:
            with self.naming_lock, storage_errors(self.root):
                if self._found is None:
                    by_name = find_folders(self.root)
                    self._found = {folder.id: folder for folder in by_name.values()} | by_name
        return self._found

    def _check_new(self, name: str) -> None:
        self.check_owner()
        check_name(name)
        if name in self._entries:
            raise ConflictError(f"there is already a memory named {name!r}")
