"""METEOR's choice among candidate matches: a beam search along the reference."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

BEAM = 40
MAX_CHOICES = 40
"""Of more matches than this for one word, the nearest are tried."""


class Link(NamedTuple):
    stage: int
    reference: int
    reference_end: int
    hypothesis: int
    hypothesis_end: int

    @property
    def exact(self) -> bool:
        return self.stage == 0

    @property
    def words(self) -> int:
        return self.reference_end - self.reference + self.hypothesis_end - self.hypothesis

    @property
    def coverage(self) -> int:
        """METEOR counts an inexact match half, and rounds down on each side."""
        if self.exact:
            return self.words
        sides = self.reference_end - self.reference, self.hypothesis_end - self.hypothesis
        return sides[0] // 2 + sides[1] // 2

    @property
    def offset(self) -> int:
        return abs(self.reference - self.hypothesis)


_Chain = tuple[Link, "_Chain"] | None
# Rank (negated coverage, chunks, distance), the next free word of the reference, the end of the
# open chunk in the hypothesis or -1, a bit for each used word of the hypothesis, the links.
_Path = tuple[tuple[int, int, int], int, int, int, _Chain]


def count_chunks(links: Sequence[Link]) -> int:
    return len(links) - sum(
        (a.reference_end, a.hypothesis_end) == (b.reference, b.hypothesis)
        for a, b in pairwise(links)
    )


def align(candidates: Iterable[Link], hypothesis_words: int, reference_words: int) -> list[Link]:
    """The links that cover most, in the fewest chunks, in the order of the reference."""
    starting: list[list[Link]] = [[] for _ in range(reference_words)]
    in_reference, in_hypothesis = [0] * reference_words, [0] * hypothesis_words
    for link in candidates:
        starting[link.reference].append(link)
        for at in range(link.reference, link.reference_end):
            in_reference[at] += 1
        for at in range(link.hypothesis, link.hypothesis_end):
            in_hypothesis[at] += 1
    paths: list[_Path] = [((0, 0, 0), 0, -1, 0, None)]
    for at, links in enumerate(starting):
        uncontested = len(links) == 1 and links[0].words == (
            sum(in_reference[at : links[0].reference_end])
            + sum(in_hypothesis[links[0].hypothesis : links[0].hypothesis_end])
        )
        if len(links) > MAX_CHOICES:
            links = sorted(links, key=lambda link: link.offset)[:MAX_CHOICES]
        paths = sorted(_advance(paths, at, links, uncontested), key=itemgetter(0))[:BEAM]
    chain = min(paths, key=lambda p: (p[0][0], p[0][1] + (p[2] >= 0), p[0][2]))[-1]
    chosen = []
    while chain:
        link, chain = chain
        chosen.append(link)
    return chosen[::-1]


def _advance(paths: list[_Path], at: int, links: list[Link], uncontested: bool) -> list[_Path]:
    steps = [
        (link, link.coverage, link.offset, (1 << link.hypothesis_end) - (1 << link.hypothesis))
        for link in links
    ]
    longer = []
    for path in paths:
        (loss, chunks, distance), free, open_end, used, chain = path
        if at < free:
            longer.append(path)
            continue
        for link, coverage, offset, bits in steps:
            if used & bits:
                continue
            broken = 0 <= open_end != link.hypothesis
            rank = loss - coverage, chunks + broken, distance + offset * uncontested
            longer.append(
                (rank, link.reference_end, link.hypothesis_end, used | bits, (link, chain))
            )
            # METEOR 1.5 charges a contested link's distance to the choices after it, not to it.
            distance += offset
        if not uncontested:
            longer.append(((loss, chunks + (open_end >= 0), distance), at + 1, -1, used, chain))
    return longer
