"""What a trial's first suggestions save, and how far their marks can be trusted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from paramatch.evaluation.edits import EditCounter
from paramatch.evaluation.trial import DEFAULT, PLAIN, Outcome, Trial, without


@dataclass(frozen=True)
class Edits:
    segments: int
    plain: int
    """Left by the best plain matches."""
    suggested: int
    worse: int
    """Segments in which the suggestion leaves more."""


@dataclass(frozen=True)
class Harm:
    repairs: int
    harmful: int
    """Those whose undoing brings the suggestion nearer to the real translation."""


@dataclass(frozen=True)
class Trust:
    suggestions: int
    clean: int
    clean_unedited: int
    sure: Harm
    """Of phrase repairs, as are `guesses`."""
    guesses: Harm
    saved: int
    """Edits that repairs of every kind take off the first matches' stored targets."""
    saved_by_sure: int
    """The same, were only the sure ones made."""


@dataclass(frozen=True)
class Replay:
    """The same segments, without the job's own translations and with them."""

    matched_before: int
    """Edits in the queries that have a plain match either way."""
    matched_after: int
    whole_job: Edits
    """With them, for the plain match too."""


def matched_edits(outcomes: Sequence[Outcome], edits: EditCounter) -> Edits:
    """Over the segments that have a plain match."""
    return _summed(
        (edits(o.suggestions[PLAIN], o.translation), edits(o.suggestions[DEFAULT], o.translation))
        for o in outcomes
        if o.suggestions
    )


def whole_job(outcomes: Sequence[Outcome], edits: EditCounter) -> Edits:
    """A segment is typed afresh where that is less work, or there is no match."""

    def cost(text: str, translation: str) -> int:
        return min(edits(text, translation), edits("", translation))

    return _summed(
        (
            cost(o.suggestions.get(PLAIN, ""), o.translation),
            cost(o.first.suggestion if o.first else "", o.translation),
        )
        for o in outcomes
    )


def replay_gain(apart: Trial, replayed: Trial, edits: EditCounter) -> Replay:
    both = zip(apart.queries, replayed.queries, strict=True)
    again = [after for before, after in both if before.suggestions]
    return Replay(
        matched_edits(apart.queries, edits).suggested,
        matched_edits(again, edits).suggested,
        whole_job(replayed.job, edits),
    )


def trust(outcomes: Sequence[Outcome], edits: EditCounter) -> Trust:
    """Over the segments that have a plain match."""
    firsts = [(o.first, o.translation) for o in outcomes if o.first and o.suggestions]
    clean_edits = []
    harms: dict[bool, list[bool]] = {True: [], False: []}
    saved = saved_by_sure = 0
    for first, translation in firsts:
        left, stored = edits(first.suggestion, translation), edits(first.target, translation)
        if first.clean:
            clean_edits.append(left)
        for repair in first.repairs:
            if repair.kind == "phrase":
                harms[repair.sure].append(edits(without(first, [repair]), translation) < left)
        guesses = [repair for repair in first.repairs if not repair.sure]
        saved += stored - left
        saved_by_sure += stored - edits(without(first, guesses), translation)
    sure, guessed = (Harm(len(harms[kind]), sum(harms[kind])) for kind in (True, False))
    return Trust(
        len(firsts), len(clean_edits), clean_edits.count(0), sure, guessed, saved, saved_by_sure
    )


def _summed(costs: Iterable[tuple[int, int]]) -> Edits:
    pairs = list(costs)
    return Edits(
        len(pairs),
        sum(plain for plain, _ in pairs),
        sum(ours for _, ours in pairs),
        sum(ours > plain for plain, ours in pairs),
    )
