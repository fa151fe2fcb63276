"""The order of a request's matches. It is decided here, and nowhere else."""

import heapq
from collections.abc import Iterable, Mapping, Sequence

from paramatch.learning.held_out import LEAST_SIMILARITY
from paramatch.matches import Match

Dates = Mapping[tuple[str, int], str]
"""When each unit was worded, by its memory and id."""

_IDENTICAL, _NEAR, _DISTANT = range(3)
_JOB_ADVANTAGE = 0.5  # in edits


class Ordering:
    def __init__(self, text: str, job: str | None, dates: Dates) -> None:
        self._text = text
        self._job = job
        self._dates = dates
        self._words = max(len(text.split()), len(text) // 6)  # for scripts without spaces

    def by_similarity(self, lists: Iterable[Sequence[Match]]) -> list[Match]:
        """Merges true top lists, each of which keeps its own order."""
        return list(
            heapq.merge(
                *lists,
                key=lambda one: (one.similarity, one.score, self._standing(one)),
                reverse=True,
            )
        )

    def most_promising(self, matches: Sequence[Match], count: int) -> list[Match]:
        """Those worth repairing, still in their order. The job's best is always one of them."""
        if len(matches) <= count:
            return list(matches)
        ranked = sorted(matches, key=lambda one: self._penalty(one) - one.similarity)
        of_job = [one for one in ranked if one.memory == self._job][:1]
        kept = {id(one) for one in (*ranked[:count], *of_job)}
        return [one for one in matches if id(one) in kept]

    def by_metric(self, matches: Sequence[Match]) -> list[Match]:
        return sorted(matches, key=lambda one: (one.source != self._text, -(one.metric or 0)))

    def by_use(self, matches: Sequence[Match]) -> list[Match]:
        """Identical sources, then near matches by the edits that they leave, then distant ones."""
        costs = {id(one): self._cost(one) for one in matches}
        ranked = sorted(matches, key=self._standing, reverse=True)
        ranked.sort(key=lambda one: costs[id(one)])
        ranked = self._revisions_first(ranked)
        # Where several are repaired alike, the one to trust most takes their best place.
        alike: dict[tuple[int, str], list[Match]] = {}
        for one in ranked:
            alike.setdefault((self._tier(one), one.suggestion), []).append(one)
        leaders = [
            max(group, key=lambda one: (not one.unfinished, one.score, one.clean))
            for group in alike.values()
        ]
        leading = set(map(id, leaders))
        return sorted(
            [*leaders, *(one for one in ranked if id(one) not in leading)], key=self._tier
        )

    def _revisions_first(self, ranked: list[Match]) -> list[Match]:
        """Of near matches with one source, the job's and then the newer take the better places."""

        def kind(one: Match) -> tuple[str, int, bool, int]:
            return one.source, one.penalties.get("memory", 0), one.unfinished, one.score

        queues: dict[tuple[str, int, bool, int], list[Match]] = {}
        for one in sorted(ranked, key=self._standing, reverse=True):
            queues.setdefault(kind(one), []).append(one)
        return [queues[kind(one)].pop(0) for one in ranked]

    def _standing(self, match: Match) -> tuple[bool, str]:
        """Greater for the job's unit, and then for a newer one."""
        return match.memory == self._job, self._dates.get((match.memory, match.id), "")

    def _tier(self, match: Match) -> int:
        if match.source == self._text:
            return _IDENTICAL
        return _NEAR if match.similarity >= LEAST_SIMILARITY else _DISTANT

    def _cost(self, match: Match) -> tuple[int, float]:
        """A memory's penalty counts as that share of the query's words."""
        tier = self._tier(match)
        if tier == _IDENTICAL:
            return tier, match.unfinished / 2 - match.score
        edits = (match.expected_edits or 0) + self._penalty(match) * self._words
        return tier, edits - _JOB_ADVANTAGE * (match.memory == self._job)

    @staticmethod
    def _penalty(match: Match) -> float:
        return match.penalties.get("memory", 0) / 100
