"""Approximate query coverage: the share of the query's words that a segment also has.

It is a metric, and with an inverted index the prefilter of the thesis's section 4.3.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from paramatch.metrics.base import Metric
from paramatch.metrics.resources.phrases import PhraseTable

THRESHOLD = 0.2
N_BEST = 50


class QueryCoverage(Metric[Counter[str]]):
    family = "aqc"

    def prepare(self, text: str) -> Counter[str]:
        return Counter(self.setup.splitter.words(text))

    def compare(self, query: Counter[str], stored: Counter[str]) -> float:
        return (query & stored).total() / query.total() if query else float(not stored)


class CoverageFilter:
    """Unlike a memory's own search, it can miss the nearest segment."""

    def __init__(
        self, segments: Iterable[Sequence[str]], paraphrases: PhraseTable | None = None
    ) -> None:
        postings: dict[tuple[str, int], array[int]] = defaultdict(lambda: array("i"))
        lengths = []
        for number, words in enumerate(segments):
            lengths.append(len(words))
            for occurrence in _occurrences(words):
                postings[occurrence].append(number)
        self._postings = dict(postings)
        self._lengths = np.array(lengths)
        self._paraphrases = paraphrases

    def candidates(
        self, query: Sequence[str], threshold: float = THRESHOLD, n_best: int = N_BEST
    ) -> list[int]:
        """Numbers of the segments that cover most. Of equals the shorter leads, then the newer."""
        covering = [self._having(occurrence) for occurrence in _occurrences(query)]
        for start, length, segments in self._paraphrased(query):
            for at in range(start, start + length):
                covering[at] = np.union1d(covering[at], segments)
        covered = np.zeros(len(self._lengths), dtype=np.int32)
        for segments in covering:
            covered[segments] += 1
        found = np.flatnonzero(covered / max(len(query), 1) >= threshold)
        if len(found) > n_best:
            found = found[covered[found] >= np.partition(covered[found], -n_best)[-n_best]]
        order = np.lexsort((-found, self._lengths[found], -covered[found]))
        return list(map(int, found[order[:n_best]]))

    def _having(self, occurrence: tuple[str, int]) -> NDArray[np.intc]:
        return np.asarray(self._postings.get(occurrence, ()), dtype=np.intc)

    def _paraphrased(self, query: Sequence[str]) -> Iterator[tuple[int, int, NDArray[np.intc]]]:
        """A span of the query, and the segments with all the words of one of its paraphrases."""
        if self._paraphrases is None:
            return
        for phrase, start, length in self._paraphrases.find(query):
            for partner in self._paraphrases.partners(phrase):
                segments, *others = map(self._having, _occurrences(partner.split(" ")))
                for other in others:
                    segments = np.intersect1d(segments, other, assume_unique=True)
                yield start, length, segments


def _occurrences(words: Sequence[str]) -> Iterator[tuple[str, int]]:
    seen: dict[str, int] = {}
    for word in words:
        seen[word] = count = seen.get(word, 0) + 1
        yield word, count
