"""What a loaded memory holds in RAM."""

import threading
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from paramatch._learning import MOST_RECENT_UNITS
from paramatch.learning import DatedPair, Model
from paramatch.memory.indexing import StoreIndex
from paramatch.memory.records import DATED
from paramatch.memory.settings import Settings
from paramatch.memory.store import Revision, Store

_SECONDS = f"min(max(coalesce(0 + strftime('%s', {DATED}), 0), 0), {2**32 - 1})"


def dated_pairs(store: Store, after: int) -> Iterator[DatedPair]:
    return store.scan(f"source, target, {_SECONDS}", after)


class LiveModel:
    """A learned model, kept in step with the units that its memory gains and loses."""

    def __init__(
        self,
        model: Model,
        store: Store,
        index: StoreIndex,
        revision: Revision | None = None,
        key: str = "",
    ) -> None:
        self.revision = revision
        """The store as it was when the model was learned; None if it never was."""
        self.key = key
        """Names this model and its file."""
        self.is_saved = True
        self.is_trained = model.summary.units > 0
        self._model = model
        self._store = store
        self._index = index
        self._last_id = model.last_id
        self._lock = threading.Lock()

    @property
    def model(self) -> Model:
        """An untrained model cannot use new units by itself, so it does not read them here."""
        return self.with_new_units() if self.is_trained else self._model

    def with_new_units(self) -> Model:
        """They are read at the first request after they came, so that adding stays quick."""
        if self._last_id < (last_id := self._index.revision.last_id):
            with self._lock:
                after = max(self._last_id, last_id - MOST_RECENT_UNITS)
                if rows := list(dated_pairs(self._store, after)):
                    self._model = self._model.with_added(rows)
                self._last_id = max(self._last_id, last_id, rows[-1][0] if rows else 0)
        return self._model

    def forget(self, ids: Collection[int]) -> bool:
        """Whether any of these units had been learned from."""
        with self._lock:
            before, self._model = self._model, self._model.without(ids)
            return self._model.native.removed_count > before.native.removed_count


@dataclass(frozen=True)
class Loaded:
    """What a search needs. It is replaced whole, so a search sees parts that fit."""

    store: Store
    settings: Settings
    index: StoreIndex
    learned: LiveModel
    warnings: Sequence[str]
