"""Finds the units of one store that hold a phrase. A side is indexed when first searched."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, get_args

from paramatch import _kernel
from paramatch.matches import Side, Span
from paramatch.memory import loose
from paramatch.memory.indexing import StoreIndex
from paramatch.memory.records import DATED, ORIGIN, PROJECT
from paramatch.memory.store import Store
from paramatch.progress import silent
from paramatch.text.tokens import Tokenizer

_COLUMNS = f"source, target, {ORIGIN}, {DATED}, {PROJECT}"


class Found(NamedTuple):
    row: Sequence[Any]
    """Id, source, target, origin, date and project."""
    spans: list[Span]
    """The phrase's places on the side searched."""
    exact: bool = True
    words_between: int = 0


class Concordance:
    """It has indexes of its own, because numbers and all punctuation count here."""

    def __init__(self, store: Store, cache_folder: Path) -> None:
        self._store = store
        self._folder = cache_folder
        self._indexes: dict[Side, StoreIndex] = {}
        self._vocabularies: dict[Side, loose.Vocabulary] = {}
        self._lock = threading.Lock()

    @property
    def loaded_sides(self) -> int:
        return len(self._indexes)

    def find(self, text: str, side: Side, limit: int) -> list[Found]:
        """The newest units first."""
        with self._lock:
            kernel = self._current(side).kernel
        asked = limit
        while True:
            found = kernel.containing(text, asked)
            rows = self._store.select(_COLUMNS, [unit for unit, _ in found])
            if len(rows) < len(found):
                kernel.commit(_kernel.Batch(), [unit for unit, _ in found if unit not in rows])
            if len(rows) >= limit or len(found) < asked:
                return [Found(rows[unit], spans) for unit, spans in found if unit in rows][:limit]
            asked *= 4

    def find_loosely(self, text: str, side: Side, limit: int) -> list[Found]:
        """The exact hits, then the newest others, those with the fewest words between first."""
        exact = self.find(text, side, limit)
        if len(exact) == limit:
            return exact
        with self._lock:
            index = self._current(side)
            if (vocabulary := self._vocabularies.get(side)) is None:
                vocabulary = loose.Vocabulary(self._store, side, index.tokenizer)
                self._vocabularies[side] = vocabulary
            vocabulary.catch_up()
            query = vocabulary.forms_of_each(text)
        shown = {one.row[0] for one in exact}
        others: list[Found] = []
        for ids in loose.candidates(index.kernel, query, limit):
            rows = self._store.select(_COLUMNS, ids)
            for row in (rows[unit] for unit in ids if unit in rows and unit not in shown):
                tokens = index.tokenizer.tokens(row[1 if side == "source" else 2])
                spans, between = loose.places_of(query, tokens)
                if spans:
                    others.append(Found(row, spans, False, between))
                if len(exact) + len(others) == limit:
                    return exact + sorted(others, key=lambda one: one.words_between)
        return exact + sorted(others, key=lambda one: one.words_between)

    def save(self, min_changes: int) -> None:
        """The caller holds the write lock."""
        with self._lock:
            for index in self._indexes.values():
                if index.unsaved_changes >= min_changes:
                    index.save()

    def delete_snapshots_with(self, ids: Sequence[int]) -> None:
        """The caller holds the write lock."""
        for side in get_args(Side):
            if index := self._indexes.get(side):
                index.delete_snapshot_with(ids)
            else:
                with suppress(OSError):
                    self._path(side).unlink()

    def forget(self) -> None:
        self._indexes, self._vocabularies = {}, {}

    def _current(self, side: Side) -> StoreIndex:
        if index := self._indexes.get(side):
            index.add_new_units(silent)
            return index
        language = self._store.source_lang if side == "source" else self._store.target_lang
        tokenizer = Tokenizer(language, tokenizer="fine")
        index = StoreIndex(self._store, side, tokenizer, self._path(side), mark_names=False)
        index.load(silent)
        self._indexes[side] = index
        return index

    def _path(self, side: Side) -> Path:
        return self._folder / f"concordance-{side}"
