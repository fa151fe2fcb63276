"""Levenshtein similarity: 1 - distance / length of the longer side."""

from rapidfuzz.distance import Levenshtein as Distance

from paramatch.metrics.sequences import Items, SequenceMetric


class Levenshtein(SequenceMetric[Items]):
    family = "lev"

    def view(self, items: Items) -> Items:
        return items

    def compare_views(self, query: Items, stored: Items) -> float:
        return 1 - Distance.distance(query, stored) / max(len(query), len(stored), 1)
