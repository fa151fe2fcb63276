"""Percent match (Bloodgood and Strauss 2014): the share of the query's items that are found."""

from collections.abc import Hashable

from paramatch.metrics.sequences import Items, SequenceMetric


class PercentMatch(SequenceMetric[set[Hashable]]):
    family = "pm"

    def view(self, items: Items) -> set[Hashable]:
        return set(items)

    def compare_views(self, query: set[Hashable], stored: set[Hashable]) -> float:
        return len(query & stored) / len(query) if query else float(not stored)
