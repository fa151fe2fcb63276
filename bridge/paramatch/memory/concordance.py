"""Finds the units of one store that hold a phrase. A side is indexed when first searched."""

import threading
from pathlib import Path

from paramatch import _kernel
from paramatch.matches import Side, Span
from paramatch.memory.indexing import StoreIndex
from paramatch.memory.records import ORIGIN
from paramatch.memory.store import Store
from paramatch.progress import silent
from paramatch.text.tokens import Tokenizer

Found = tuple[tuple[int, str, str, str | None], list[Span]]
"""Id, source, target and origin; and the phrase's places on the side searched."""


class Concordance:
    """It has indexes of its own, because numbers and all punctuation count here."""

    def __init__(self, store: Store, cache_folder: Path) -> None:
        self._store = store
        self._folder = cache_folder
        self._indexes: dict[Side, StoreIndex] = {}
        self._lock = threading.Lock()

    def find(self, text: str, side: Side, limit: int) -> list[Found]:
        """The newest units first."""
        with self._lock:
            kernel = self._current(side).kernel
        asked = limit
        while True:
            found = kernel.containing(text, asked)
            rows = self._store.select(f"source, target, {ORIGIN}", [unit for unit, _ in found])
            if len(rows) < len(found):
                kernel.commit(_kernel.Batch(), [unit for unit, _ in found if unit not in rows])
            if len(rows) >= limit or len(found) < asked:
                return [(rows[unit], spans) for unit, spans in found if unit in rows][:limit]
            asked *= 4

    def save(self, min_changes: int) -> None:
        with self._lock:
            for index in self._indexes.values():
                if index.unsaved_changes >= min_changes:
                    index.save()

    def forget(self) -> None:
        self._indexes = {}

    def _current(self, side: Side) -> StoreIndex:
        if index := self._indexes.get(side):
            index.add_new_units(silent)
            return index
        language = self._store.source_lang if side == "source" else self._store.target_lang
        tokenizer = Tokenizer(language, tokenizer="fine")
        path = self._folder / f"concordance-{side}"
        index = StoreIndex(self._store, side, tokenizer, path, mark_names=False)
        index.load(silent)
        self._indexes[side] = index
        return index
