"""Units near a query in meaning, which edit distance may not reach."""

import threading
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np
from filelock import FileLock, Timeout

from paramatch.errors import ConflictError, MissingResourceError
from paramatch.memory.vector_store import VectorStore
from paramatch.progress import Progress, silent
from paramatch.similarity.encoder import Encoder, download, encoder_for

if TYPE_CHECKING:
    from paramatch.memory import Memory

MIN_COSINE = 0.5
CATCH_UP_UNITS = 256
"""A search first embeds the new units, if they are no more than this."""

_UNITS_A_STEP = 512
_WAIT_SECONDS = 10

_stores: "WeakKeyDictionary[Memory, dict[str, VectorStore]]" = WeakKeyDictionary()
_opening = threading.Lock()


def embed_memory(memory: "Memory", model: str, progress: Progress = silent) -> int:
    """Embed the sources that are not yet, and count them. Work done before a stop is kept."""
    download(model)
    encoder = encoder_for(model)
    store = _store_of(memory, encoder)
    try:
        with _writer(store, _WAIT_SECONDS):
            return _embed_new(memory, encoder, store, progress)
    except Timeout:
        raise ConflictError(f"the memory {memory.name!r} is being embedded already") from None


def related_units(memory: "Memory", text: str, model: str, limit: int) -> list[tuple[int, float]]:
    """The ids of the nearest units, with their cosines, nearest first."""
    encoder = encoder_for(model)
    store = _store_of(memory, encoder)
    _catch_up(memory, encoder, store, model)
    ids, cosines = store.cosines(encoder.encode([text])[0])
    near = np.flatnonzero(cosines >= MIN_COSINE)
    found: list[tuple[int, float]] = []
    for at in near[np.lexsort((-ids[near], -cosines[near]))]:
        if len(found) >= limit:
            break
        if memory.unit(int(ids[at])) is not None:
            found.append((int(ids[at]), min(1.0, float(cosines[at]))))
    return found


def _catch_up(memory: "Memory", encoder: Encoder, store: VectorStore, model: str) -> None:
    store.refresh()
    missing = len(list(memory.store.scan("1", store.last_id, CATCH_UP_UNITS + 1)))
    if not missing:
        return
    try:
        with _writer(store, 0):
            if missing > CATCH_UP_UNITS:
                raise MissingResourceError(
                    f"the memory {memory.name!r} has units that are not embedded. "
                    f'Run: paramatch embed --memory "{memory.name}" --model "{model}"'
                )
            _embed_new(memory, encoder, store, silent)
    except Timeout:
        pass  # it is being embedded, and what is done so far is searched


def _embed_new(memory: "Memory", encoder: Encoder, store: VectorStore, progress: Progress) -> int:
    store.refresh()
    before = len(store)
    total = before + sum(1 for _ in memory.store.scan("1", store.last_id))
    progress("embedding", before, total)
    while rows := list(memory.store.scan("source", store.last_id, _UNITS_A_STEP)):
        store.append([row[0] for row in rows], encoder.encode([row[1] for row in rows]))
        progress("embedding", len(store), max(total, len(store)))
    return len(store) - before


def _writer(store: VectorStore, seconds: float) -> FileLock:
    return FileLock(store.path.with_suffix(".lock"), timeout=seconds)


def _store_of(memory: "Memory", encoder: Encoder) -> VectorStore:
    name = f"vectors-{memory.store.revision().identity}-{encoder.identity}.bin"
    path = memory.cache_folder / name
    with _opening:
        stores = _stores.setdefault(memory, {})
        if name not in stores or stores[name].path != path:
            stores[name] = VectorStore(path, encoder.dimensions)
        return stores[name]
