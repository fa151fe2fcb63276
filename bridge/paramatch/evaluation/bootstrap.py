"""Paired bootstrap intervals (Koehn 2004)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 1000
SEED = 12345

Sums = NDArray[np.float64]


def interval(
    rows: ArrayLike, statistic: Callable[[Sums], float], resamples: int = RESAMPLES
) -> tuple[float, float]:
    """The 95% interval of a statistic of the rows' column sums.

    A row holds one segment's counts for all the systems compared, so that they are drawn together.
    """
    table = np.asarray(rows, dtype=np.float64)
    size = len(table)
    random = np.random.default_rng(SEED)
    values = [
        statistic(np.bincount(random.integers(size, size=size), minlength=size) @ table)
        for _ in range(resamples)
    ]
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)


def change(before: float, after: float) -> float:
    """In percent. Nothing can be saved of nothing, so a total of 0 counts as 1."""
    return 100 * (after - before) / max(before, 1)


def change_interval(before: ArrayLike, after: ArrayLike) -> tuple[float, float]:
    """The 95% interval of the change in a total, in percent, from each segment's two counts."""
    return interval(np.column_stack([before, after]), lambda sums: change(sums[0], sums[1]))
