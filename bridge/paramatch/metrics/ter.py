"""Translation edit rate (Snover et al. 2006), normalised as in the thesis's Appendix I."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance.Levenshtein import distance

from paramatch.metrics.base import Metric, check_length

# The first two are tercom's limits and the third is sacreBLEU's.
MAX_SHIFT_WORDS = 10
MAX_SHIFT_DISTANCE = 50
MAX_TRIALS = 1000


class Ter(Metric[list[str]]):
    family = "ter"

    def prepare(self, text: str) -> list[str]:
        words = self.setup.splitter.words(text)
        check_length(self.family, words)
        return words

    def compare(self, query: list[str], stored: list[str]) -> float:
        if not stored:
            return float(not query)
        return max(0.0, 1 - math.log1p(ter_edits(query, stored) / len(stored)) / 3)

    def rate(self, hypothesis: str, reference: str) -> float:
        """TER itself: edits for each word of the reference. Lower is better, and it can pass 1."""
        words = self._prepared(reference)
        edits = ter_edits(self._prepared(hypothesis), words)
        return edits / len(words) if words else float(edits > 0)


def ter_edits(hypothesis: Sequence[str], reference: Sequence[str]) -> int:
    """Shifts, taken greedily while they help, plus the Levenshtein distance that remains."""
    # One character a word, which makes a distance cost under a microsecond.
    letters = {word: chr(at) for at, word in enumerate({*hypothesis, *reference})}
    text, goal = ("".join(map(letters.__getitem__, side)) for side in (hypothesis, reference))
    shifts = trials = 0
    while True:
        remaining = distance(text, goal)
        best = None
        for start, length, place in _shifts_worth_trying(text, goal):
            trials += 1
            if trials >= MAX_TRIALS:
                return shifts + remaining
            shifted = _shift(text, start, length, place)
            trial = (distance(shifted, goal), -length, start, place, shifted)
            best = trial if best is None else min(best, trial)
        if best is None or best[0] >= remaining:
            return shifts + remaining
        text = best[-1]
        shifts += 1


class _Alignment(NamedTuple):
    after: list[int]
    """For each prefix of the goal, the length of the text that is aligned with it."""
    text_right: list[bool]
    goal_right: list[bool]


def _align(text: str, goal: str) -> _Alignment:
    """A cheapest alignment. Ties break as in tercom, since they decide which shifts are tried."""
    i, j = len(text), len(goal)
    found = _Alignment([0] * (j + 1), [False] * i, [False] * j)
    cost = distance(text, goal)
    while i and j:
        if text[i - 1] == goal[j - 1]:
            found.after[j] = i
            i, j = i - 1, j - 1
            found.text_right[i] = found.goal_right[j] = True
            continue
        cost -= 1
        if distance(text[: i - 1], goal[: j - 1]) == cost:
            found.after[j] = i
            i, j = i - 1, j - 1
        elif distance(text[: i - 1], goal[:j]) == cost:
            i -= 1
        else:
            found.after[j] = i
            j -= 1
    return found


def _shifts_worth_trying(text: str, goal: str) -> Iterator[tuple[int, int, int]]:
    """(start, length, place) for each run of the text that the goal wants somewhere else."""
    after, text_right, goal_right = _align(text, goal)
    places = defaultdict(list)
    for at, letter in enumerate(goal):
        places[letter].append(at)
    for start, letter in enumerate(text):
        for at in places[letter]:
            if abs(at - start) > MAX_SHIFT_DISTANCE:
                continue
            for length in range(1, min(MAX_SHIFT_WORDS, len(text) - start, len(goal) - at) + 1):
                end = start + length
                if text[end - 1] != goal[at + length - 1]:
                    break
                settled = all(text_right[start:end]) or all(goal_right[at : at + length])
                if not settled and not start < after[at + 1] <= end:
                    for place in dict.fromkeys(after[at : at + length + 1]):
                        yield start, length, place


def _shift(text: str, start: int, length: int, place: int) -> str:
    rest = text[:start] + text[start + length :]
    if place > start + length:
        place -= length
    return rest[:place] + text[start : start + length] + rest[place:]
