"""Translates held-out segments from a memory that has learned the rest of a corpus."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from paramatch.evaluation.split import Division
from paramatch.matches import Match, MatchOptions, Repair
from paramatch.memory import Memory, match
from paramatch.progress import Progress, silent
from paramatch.units import Unit

PLAIN = "plain match"
DEFAULT = "+ ranking"

_PLAIN = MatchOptions(limit=1, rank="similarity", use_paraphrases=False, repair=False)
_NEAREST = MatchOptions(limit=1, rank="similarity")


@dataclass(frozen=True, slots=True)
class Outcome:
    """What one held-out segment was offered."""

    source: str
    translation: str
    plain_similarity: float
    """Of its best match, or 0 if it has none. Likewise `similarity`."""
    similarity: float
    first: Match | None
    """The first match, with default settings."""
    suggestions: dict[str, str]
    """The first suggestion after each step. Empty if there is no plain match."""
    confirmed_full: str | None = None
    """The suggestion of a full match that only confirmed paraphrases made."""


@dataclass(frozen=True)
class Trial:
    """The outcomes of a division's two samples, each in its random order."""

    queries: list[Outcome]
    job: list[Outcome]


def translate(
    memory: Memory,
    division: Division,
    *,
    steps: bool = False,
    metric: str | None = None,
    progress: Progress = silent,
) -> Trial:
    """Each segment costs one `match`. With `steps`, a query also gets what each step suggests."""
    rows = list(dict.fromkeys(division.queries + division.job))
    outcomes: dict[int, Outcome] = {}
    for done, row in enumerate(rows):
        progress("matching held-out segments", done, len(rows))
        outcome = _outcome([memory], division.held[row], MatchOptions())
        if done < len(division.queries) and outcome.suggestions:
            outcome = _with_steps(memory, outcome) if steps else outcome
            if metric is not None:
                ranked = match([memory], outcome.source, MatchOptions(metric=metric))
                outcome.suggestions[f"ranked by {metric}"] = ranked[0].suggestion
        outcomes[row] = outcome
    return _trial(division, outcomes)


def replay(memory: Memory, division: Division, progress: Progress = silent) -> Trial:
    """Translates in order, while every real translation goes into a memory for the job."""
    rows = sorted({*division.queries, *division.job})
    outcomes: dict[int, Outcome] = {}
    languages = memory.source_lang, memory.target_lang
    with Memory.temporary(*languages, name=f"{memory.name} job") as job:
        job.configure(memory.settings)
        options = MatchOptions(job=job.name)
        added = 0
        for done, row in enumerate(rows):
            progress("replaying held-out documents", done, len(rows))
            job.add(division.held[added:row])
            added = row
            outcomes[row] = _outcome([memory, job], division.held[row], options)
    return _trial(division, outcomes)


def without(one: Match, repairs: Iterable[Repair]) -> str:
    """The suggestion with these repairs undone."""
    text = one.suggestion
    for repair in sorted(repairs, key=lambda repair: repair.suggestion_span, reverse=True):
        start, end = repair.suggestion_span
        text = text[:start] + repair.old + text[end:]
    return text


def _trial(division: Division, outcomes: dict[int, Outcome]) -> Trial:
    return Trial(*([outcomes[row] for row in rows] for rows in (division.queries, division.job)))


def _outcome(memories: Sequence[Memory], unit: Unit, options: MatchOptions) -> Outcome:
    found = match(memories, unit.source, options)
    if not found:
        return Outcome(unit.source, unit.target, 0, 0, None, {})
    similarity = max(one.similarity for one in found)
    plains = [one for memory in reversed(memories) for one in memory.search(unit.source, _PLAIN)]
    if not plains:
        return Outcome(unit.source, unit.target, 0, similarity, found[0], {})
    plain = max(plains, key=lambda one: (one.similarity, one.score))
    return Outcome(
        unit.source,
        unit.target,
        plain.similarity,
        max(similarity, plain.similarity),
        found[0],
        {PLAIN: plain.target, DEFAULT: found[0].suggestion},
        _confirmed_full(found) if plain.similarity < 1 else None,
    )


def _with_steps(memory: Memory, outcome: Outcome) -> Outcome:
    (nearest,) = match([memory], outcome.source, _NEAREST)
    wording = [one for one in nearest.repairs if one.kind not in ("number", "code", "tag")]
    suggestions = {
        PLAIN: outcome.suggestions[PLAIN],
        "+ paraphrases": nearest.target,
        "+ numbers and tags": without(nearest, wording),
        "+ phrase repair": nearest.suggestion,
        DEFAULT: outcome.suggestions[DEFAULT],
    }
    return replace(outcome, similarity=nearest.similarity, suggestions=suggestions)


def _confirmed_full(matches: Iterable[Match]) -> str | None:
    for one in matches:
        if one.similarity == 1 and all(paraphrase.confirmed for paraphrase in one.paraphrases):
            return one.suggestion
    return None
