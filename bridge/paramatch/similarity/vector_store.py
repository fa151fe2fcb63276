"""A memory's sentence vectors on disk: one file that only grows, so that work can resume."""

import threading
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paramatch.formats.streams import file_errors
from paramatch.similarity.encoder import Vectors

_SCALE = 127
_ROWS_A_STEP = 4096


class VectorStore:
    """A record is a unit's id, a byte for each dimension, and the length of that vector.

    Ids grow, so what follows a record out of order, or cut short, is dropped and made again.
    """

    def __init__(self, path: Path, dimensions: int) -> None:
        self.path = path
        self._record = np.dtype([("id", "<i8"), ("vector", "i1", dimensions), ("norm", "<f4")])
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
