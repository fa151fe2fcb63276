"""N-gram precision (Bloodgood and Strauss 2014). A higher `z` tolerates longer matches."""

from collections.abc import Hashable, Mapping
from typing import ClassVar

from paramatch.metrics.parameters import Number, Parameter
from paramatch.metrics.sequences import Items, SequenceMetric, ngrams

Orders = list[set[Hashable]]


class NgramPrecision(SequenceMetric[Orders]):
    family = "ngp"
    parameters: ClassVar[Mapping[str, Parameter]] = {
        **SequenceMetric.parameters,
        "n": Number(4, 1, 8, 1),
        "z": Number(0.3, 0, 1, 0.1),
    }

    def view(self, items: Items) -> Orders:
        return [set(ngrams(items, order)) for order in range(1, self.values["n"] + 1)]

    def compare_views(self, query: Orders, stored: Orders) -> float:
        z = self.values["z"]
        # An order that both sides are too short for is left out, so that equal segments score 1.
        precisions = [
            (shared := len(ours & theirs))
            and shared / (len(theirs) + z * (len(ours) - len(theirs)))
            for ours, theirs in zip(query, stored, strict=True)
            if ours or theirs
        ]
        return sum(precisions) / len(precisions) if precisions else 1.0
