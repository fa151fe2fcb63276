"""What a loaded memory holds in RAM."""

from collections.abc import Sequence
from dataclasses import dataclass

from paramatch.learning import Model
from paramatch.memory.indexing import StoreIndex
from paramatch.memory.settings import Settings
from paramatch.memory.store import Revision, Store


@dataclass(frozen=True)
class ModelVersion:
    model: Model
    revision: Revision | None = None
    """The store as it was when the model was learned; None if it never was."""
    key: str = ""
    """Names this model and its file."""


@dataclass(frozen=True)
class Loaded:
    """What a search needs. It is replaced whole, so a search sees parts that fit."""

    store: Store
    settings: Settings
    index: StoreIndex
    learned: ModelVersion
    warnings: Sequence[str]
