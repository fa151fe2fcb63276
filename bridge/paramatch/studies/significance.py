"""The papers' tests. A result is None where the sample cannot give one."""

from collections.abc import Sequence
from statistics import fmean, stdev
from typing import Any, Literal

from paramatch.metrics.extras import require


def welch_p(a: Sequence[float], b: Sequence[float]) -> float | None:
    """Welch's t-test, one-tailed in the direction that the means differ."""
    if min(len(a), len(b)) < 2 or stdev(a) == stdev(b) == 0:
        return None
    result = _stats().ttest_ind_from_stats(
        fmean(a), stdev(a), len(a), fmean(b), stdev(b), len(b), equal_var=False
    )
    return float(result.pvalue) / 2


def chi_square_p(votes: Sequence[int]) -> float | None:
    """The chance of votes this uneven if every option were as likely."""
    return float(_stats().chisquare(votes).pvalue) if any(votes) else None


def correlation(
    kind: Literal["pearson", "spearman"], a: Sequence[float], b: Sequence[float]
) -> tuple[float | None, float | None]:
    """The coefficient and its p-value."""
    if len(a) < 3 or min(len(set(a)), len(set(b))) < 2:
        return None, None
    result = (_stats().pearsonr if kind == "pearson" else _stats().spearmanr)(a, b)
    return float(result.statistic), float(result.pvalue)


def _stats() -> Any:
    return require("scipy.stats", "studies")
