"""A full ranking from a few comparisons (Šoštarić 2018, 4.4, after Pighin et al. 2012)."""

from collections.abc import Iterable, Sequence
from itertools import product
from random import Random

Pair = tuple[int, int]


def bracket(size: int, chance: Random) -> list[Pair]:
    """Comparisons that connect `size` candidates: six for five or six of them."""
    groups = [[candidate] for candidate in chance.sample(range(size), size)]
    pairs: list[Pair] = []
    while len(groups) > 1:
        if len(groups) % 2:
            groups.append(chance.choice(groups[:-1]))
        merged = []
        for left, right in zip(groups[::2], groups[1::2], strict=True):
            fresh = [
                (a, b)
                for a, b in product(left, right)
                if a != b and (a, b) not in pairs and (b, a) not in pairs
            ]
            # Between groups that overlap, any fresh pair will do: they are connected already.
            pairs += chance.sample(fresh, min(1, len(fresh)))
            merged.append(sorted({*left, *right}))
        groups = merged
    return pairs


def ranking(size: int, at_least_as_good: Iterable[Pair]) -> list[float]:
    """Each candidate's rank, from 0 for the worst to 1 for the best.

    A tie is given as both pairs. Candidates in a cycle tie too. The order is by how many a
    candidate beats, directly or through others, less how many beat it.
    """
    reaches = {(candidate, candidate) for candidate in range(size)} | set(at_least_as_good)
    for via, a, b in product(range(size), repeat=3):
        if (a, via) in reaches and (via, b) in reaches:
            reaches.add((a, b))
    return normalised_ranks(
        [sum(((a, b) in reaches) - ((b, a) in reaches) for b in range(size)) for a in range(size)]
    )


def normalised_ranks(scores: Sequence[float]) -> list[float]:
    """The share of the others that each score is above, counting a tie as half."""
    others = max(1, len(scores) - 1)
    return [
        (sum(other < score for other in scores) + (scores.count(score) - 1) / 2) / others
        for score in scores
    ]
