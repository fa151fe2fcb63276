"""A memory's sentence vectors on disk: one file that only grows, so that work can resume."""

import logging
import math
import struct
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paramatch.formats.streams import file_errors

Vectors = NDArray[np.float32]

_log = logging.getLogger(__name__)

_MAX_DIMENSIONS = 8192
_SCALE = 127
_ROWS_A_STEP = 4096


class VectorStore:
    """A record is a unit's id, a byte for each dimension, and the length of that vector.

    Ids grow, so what follows a record out of order, or cut short, is dropped and made again.
    """

    def __init__(self, path: Path, dimensions: int) -> None:
        self.path = path
        self._record = _record_type(dimensions)
        self._blocks: list[NDArray[Any]] = []
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return sum(map(len, self._blocks))

    @property
    def last_id(self) -> int:
        return int(self._blocks[-1]["id"][-1]) if self._blocks else 0

    def refresh(self) -> None:
        """Read what has been written since, by this process or another."""
        with self._lock, file_errors(self.path):
            size = self.path.stat().st_size if self.path.exists() else 0
            if size < len(self) * self._record.itemsize:
                self._blocks = []
            if new := size // self._record.itemsize - len(self):
                offset = len(self) * self._record.itemsize
                records = np.fromfile(self.path, self._record, new, offset=offset)
                sound = (np.diff(records["id"], prepend=self.last_id) > 0) & (records["norm"] >= 1)
                if len(kept := records[np.logical_and.accumulate(sound)]):
                    self._keep(kept)

    def append(self, ids: list[int], vectors: Vectors) -> None:
        """The caller has refreshed, and lets one writer run at a time."""
        records = np.zeros(len(ids), self._record)
        largest = abs(vectors).max(axis=1, keepdims=True).clip(min=1e-9)
        rounded = np.rint(vectors * (_SCALE / largest))
        records["id"], records["vector"] = ids, rounded
        records["norm"] = np.linalg.norm(rounded, axis=1).clip(min=1)
        with self._lock, file_errors(self.path):
            with self.path.open("ab") as file:
                file.truncate(len(self) * self._record.itemsize)
                file.write(records.tobytes())
            self._keep(records)

    def cosines(self, vector: Vectors) -> tuple[NDArray[np.int64], Vectors]:
        """Every id, and its cosine with a vector of length 1."""
        ids, cosines = [np.zeros(0, np.int64)], [np.zeros(0, np.float32)]
        for block in self._blocks:
            ids.append(block["id"])
            for start in range(0, len(block), _ROWS_A_STEP):
                rows = block[start : start + _ROWS_A_STEP]
                cosines.append(rows["vector"].astype(np.float32) @ vector / rows["norm"])
        return np.concatenate(ids), np.concatenate(cosines)

    def _keep(self, records: NDArray[Any]) -> None:
        blocks = list(self._blocks)  # a search may be reading the old list
        if blocks and len(blocks[-1]) < _ROWS_A_STEP:
            records = np.concatenate([blocks.pop(), records])
        self._blocks = [*blocks, records]


def erase_vectors(path: Path, ids: Sequence[int]) -> None:
    """Overwrite these units' vectors, which tell much of their text. No encoder is needed."""
    try:
        dimensions = _dimensions_of(path)
        if dimensions is None:
            path.unlink()
            return
        record = _record_type(dimensions)
        records = np.memmap(path, record, "r+", shape=path.stat().st_size // record.itemsize)
        erased = np.isin(records["id"], ids)
        records["vector"][erased], records["norm"][erased] = np.eye(1, dimensions)[0], 1
        records.flush()
    except OSError as error:
        _log.warning("removed units' vectors stay in %s: %s", path, error.strerror)


def _record_type(dimensions: int) -> np.dtype[Any]:
    return np.dtype([("id", "<i8"), ("vector", "i1", dimensions), ("norm", "<f4")])


def _dimensions_of(path: Path) -> int | None:
    """The first record ends where the length of the vector so far stands."""
    with path.open("rb") as file:
        data = file.read(8 + _MAX_DIMENSIONS + 4)[8:]
    norms = np.sqrt(np.cumsum(np.frombuffer(data, np.int8).astype(np.float64) ** 2)).clip(min=1)
    for size in range(1, len(data) - 3):
        if math.isclose(struct.unpack_from("<f", data, size)[0], norms[size - 1], rel_tol=1e-6):
            return size
    return None
