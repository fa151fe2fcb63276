"""Regression trees as plain arrays, which need no scikit-learn to be used."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paramatch.similarity.model_file import ModelFile


class Trees(NamedTuple):
    """The nodes of all trees in one row. A leaf is its own child."""

    roots: NDArray[np.int32]
    children: NDArray[np.int32]
    features: NDArray[np.int32]
    thresholds: NDArray[np.float64]
    values: NDArray[np.float32]

    @classmethod
    def of_forest(cls, forest: Any) -> "Trees":
        trees = [estimator.tree_ for estimator in forest.estimators_]
        sizes = [tree.node_count for tree in trees]
        roots = np.cumsum([0, *sizes[:-1]])
        left, right, features, thresholds, values = (
            np.concatenate([getattr(tree, part).ravel() for tree in trees])
            for part in ("children_left", "children_right", "feature", "threshold", "value")
        )
        children = np.column_stack([left, right]) + np.repeat(roots, sizes)[:, None]
        leaves = np.flatnonzero(left < 0)
        children[leaves] = leaves[:, None]
        features[leaves] = 0
        whole = (array.astype(np.int32) for array in (roots, children, features))
        return cls(next(whole), next(whole), next(whole), thresholds, values.astype(np.float32))

    @classmethod
    def of_file(cls, model: ModelFile, feature_count: int) -> "Trees":
        size = len(values := model.array("values", "f", None))
        roots, children = model.array("roots", "i", None), model.array("children", "i", size, 2)
        features = model.array("features", "i", size)
        # No child comes before its parent, so every walk ends.
        if not (
            len(roots)
            and ((roots >= 0) & (roots < size)).all()
            and ((children >= np.arange(size)[:, None]) & (children < size)).all()
            and ((features >= 0) & (features < feature_count)).all()
        ):
            raise ValueError("its trees are damaged")
        return cls(roots, children, features, model.array("thresholds", "f", size), values)

    def predict(self, rows: NDArray[np.float32]) -> NDArray[np.float64]:
        nodes = np.tile(self.roots, (len(rows), 1))
        while True:
            seen = np.take_along_axis(rows, self.features[nodes], axis=1)
            below = self.children[nodes, (seen > self.thresholds[nodes]).astype(np.intp)]
            if np.array_equal(below, nodes):
                return np.asarray(self.values[nodes].mean(axis=1, dtype=np.float64))
            nodes = below
