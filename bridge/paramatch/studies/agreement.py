"""How far participants agree. A kappa is None where the answers leave it undefined."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import product
from statistics import fmean
from typing import TypeVar

_Label = TypeVar("_Label", bound=Hashable)


def fleiss_kappa(questions: Iterable[Sequence[Hashable]]) -> float | None:
    """From all the answers to each question. Those with one answer say nothing, and are left."""
    counts = [Counter(answers) for answers in questions if len(answers) > 1]
    if not counts:
        return None
    observed = fmean(
        sum(n * (n - 1) for n in count.values()) / (count.total() * (count.total() - 1))
        for count in counts
    )
    overall: Counter[Hashable] = sum(counts, Counter())
    expected = sum((n / overall.total()) ** 2 for n in overall.values())
    return (observed - expected) / (1 - expected) if expected < 1 else None


def cohen_kappa(answers: Sequence[tuple[_Label, _Label]]) -> float | None:
    """From two participants' answers to each question."""
    return weighted_kappa(answers, lambda a, b: a != b)


def weighted_kappa(
    answers: Sequence[tuple[_Label, _Label]], disagreement: Callable[[_Label, _Label], float]
) -> float | None:
    first, second = Counter(a for a, _ in answers), Counter(b for _, b in answers)
    expected = sum(first[a] * second[b] * disagreement(a, b) for a, b in product(first, second))
    observed = len(answers) * sum(disagreement(a, b) for a, b in answers)
    return 1 - observed / expected if expected else None
