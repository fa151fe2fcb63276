"""Whether a suggestion carries a change of meaning in its source, or at least owns up."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from paramatch.matches import Match
from paramatch.memory import Memory, match
from paramatch.progress import Progress, silent
from paramatch.units import Unit

ALL = "all"
Verdict = Literal["right and clean", "right", "flagged", "silently wrong"]


@dataclass(frozen=True, slots=True)
class Change:
    kind: str
    stored: Unit
    query: str
    """The stored source, with one thing changed."""
    is_carried: Callable[[str], bool]
    """Given a suggestion."""


@dataclass(frozen=True, slots=True)
class Judged:
    change: Change
    first: Match | None

    @property
    def verdict(self) -> Verdict:
        if self.first is None:
            return "flagged"
        if self.change.is_carried(self.first.suggestion):
            return "right and clean" if self.first.clean else "right"
        return "silently wrong" if self.first.clean else "flagged"


@dataclass(frozen=True)
class Tally:
    kind: str
    changes: int
    right: int
    right_and_clean: int
    flagged: int
    silently_wrong: int


def judge(memory: Memory, changes: Sequence[Change], progress: Progress = silent) -> list[Judged]:
    judged = []
    for done, change in enumerate(changes):
        progress("trying changes of meaning", done, len(changes))
        first = next(iter(match([memory], change.query)), None)
        judged.append(Judged(change, first))
    return judged


def tallies(judged: Iterable[Judged]) -> list[Tally]:
    """One for each kind, and last one for all."""
    kinds: dict[str, list[Verdict]] = defaultdict(list)
    for one in judged:
        kinds[one.change.kind].append(one.verdict)
    kinds[ALL] = [verdict for verdicts in kinds.values() for verdict in verdicts]
    return [
        Tally(
            kind,
            len(verdicts),
            verdicts.count("right") + verdicts.count("right and clean"),
            verdicts.count("right and clean"),
            verdicts.count("flagged"),
            verdicts.count("silently wrong"),
        )
        for kind, verdicts in kinds.items()
    ]
