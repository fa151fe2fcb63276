"""Brings a memory into RAM when it is needed, and lets it go again."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from paramatch.languages import primary
from paramatch.memory.header import write_settings
from paramatch.memory.indexing import StoreIndex
from paramatch.memory.settings import Settings
from paramatch.memory.state import Loaded
from paramatch.memory.store import Store
from paramatch.progress import Progress, silent

_CAPITALISES_NOUNS = ("de", "lb")  # so a capital marks no name

LoadModel = Callable[[Settings, StoreIndex, Progress, bool], Loaded]
"""Joins a model and rules to an index. The flag makes an unreadable table an error."""


class Loader:
    def __init__(
        self, store: Store, cache_folder: Path, load_model: LoadModel, notify: Callable[[], None]
    ) -> None:
        self.write_lock = threading.RLock()
        """Held to change the store, the index or `current`. Searches never take it."""
        self.current: Loaded | None = None
        self.settings = store.settings()
        self.last_used = time.monotonic()
        self._store = store
        self._cache_folder = cache_folder
        self._load_model = load_model
        self._notify = notify

    def get(self, progress: Progress = silent) -> Loaded:
        self.last_used = time.monotonic()
        if (loaded := self.current) is not None:
            return loaded
        with self.write_lock:
            if self.current is None:
                self.current = self._load(self.settings, progress, strict=False)
                self._notify()
            return self.current

    def configure(self, settings: Settings, progress: Progress) -> None:
        with self.write_lock:
            loaded = self.current
            if loaded and replace(loaded.settings, penalty=settings.penalty) == settings:
                loaded = replace(loaded, settings=settings)
            else:
                loaded = self._load(settings, progress, strict=True)
            if settings != self.settings:
                with self._store.transaction() as connection:
                    write_settings(connection, settings)
            self.settings, self.current = settings, loaded
        self._notify()

    def save_snapshot(self, min_changes: int, progress: Progress, *, rebuild: bool) -> None:
        with self.write_lock:
            if self.current is None or self.current.index.unsaved_changes < min_changes:
                return
            index = self.current.index
            if not index.holds_removed_units:
                index.save()
                return
        if rebuild:
            index.save_rebuilt(self.write_lock, progress)

    def _load(self, settings: Settings, progress: Progress, *, strict: bool) -> Loaded:
        language = self._store.source_lang
        index = StoreIndex(
            self._store,
            "source",
            settings.make_tokenizer(language),
            self._cache_folder / "index",
            mark_names=primary(language) not in _CAPITALISES_NOUNS,
        )
        index.load(progress)
        return self._load_model(settings, index, progress, strict)
