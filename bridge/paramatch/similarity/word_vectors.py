"""word2vec, trained on the memory's sources, and a segment as the mean of its words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from paramatch.metrics.extras import require
from paramatch.similarity.trials import SEED

DIMENSIONS = 100
MIN_COUNT = 5


class WordVectors:
    def __init__(self, words: Sequence[str], vectors: NDArray[np.float32]) -> None:
        self.words = list(words)
        self.vectors = vectors
        self._rows = {word: row for row, word in enumerate(words)}

    @classmethod
    def train(cls, segments: Sequence[Sequence[str]]) -> "WordVectors":
        """CBOW at the thesis's settings. One thread, so that a seed gives one result."""
        model = require("gensim.models", "train").Word2Vec(
            vector_size=DIMENSIONS, min_count=MIN_COUNT, sg=0, workers=1, seed=SEED
        )
        model.build_vocab(segments)
        if len(model.wv):
            model.train(segments, total_examples=len(segments), epochs=model.epochs)
        return cls(model.wv.index_to_key, model.wv.vectors.reshape(-1, DIMENSIONS))

    def mean(self, words: Sequence[str]) -> NDArray[np.float32]:
        rows = [self._rows[word] for word in words if word in self._rows]
        total: NDArray[np.float32] = self.vectors[rows].sum(axis=0)
        return total / np.float32(max(len(rows), 1))
