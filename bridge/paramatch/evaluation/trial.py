"""Translates held-out segments from the rest of a corpus, one step of paramatch after another."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from paramatch.errors import InvalidValueError
from paramatch.evaluation.split import document_of, held_out
from paramatch.learning import Model
from paramatch.matches import Match, MatchOptions
from paramatch.memory import Memory, match
from paramatch.progress import Progress
from paramatch.text.tokens import Tokenizer
from paramatch.units import Unit

PLAIN = "plain match"
DEFAULT = "+ ranking"
FEWEST_WORDS, MOST_WORDS = 5, 80
SEED = 1

_BY_SIMILARITY = MatchOptions(rank="similarity")
_PLAIN = MatchOptions(limit=1, rank="similarity", use_paraphrases=False, repair=False)


@dataclass(frozen=True, slots=True)
class Outcome:
    """What one held-out segment was offered."""

    source: str
    translation: str
    plain_similarity: float
    """Of its best match, or 0 if it has none. Likewise `similarity`."""
    similarity: float
    suggestions: dict[str, str]
    """The first suggestion after each step. Empty if there is no plain match."""
    confirmed_full: str | None = None
    """The suggestion of a full match that only confirmed paraphrases made."""


def divide(corpus: Iterable[Unit], source_lang: str, most: int) -> tuple[list[Unit], list[Unit]]:
    """The memory, and a sample of the distinct held-out segments that it does not have."""
    units, documents = [], []
    for unit in corpus:
        units.append(Unit(unit.source, unit.target))
        documents.append(document_of(unit))
    held = held_out(documents)
    kept = [unit for unit, is_out in zip(units, held, strict=True) if not is_out]
    known = {unit.source for unit in kept}
    asked: dict[str, Unit] = {}
    for unit, is_out in zip(units, held, strict=True):
        if is_out and unit.source not in known:
            asked.setdefault(unit.source, unit)
    tokenizer = Tokenizer(source_lang, punctuation=False)
    queries = [
        u for u in asked.values() if FEWEST_WORDS <= _words(u.source, tokenizer) <= MOST_WORDS
    ]
    if not queries:
        raise InvalidValueError(
            "memory",
            f"too small to measure: of its {len(units)} units, the eighth that is held out has"
            f" no new source of {FEWEST_WORDS} to {MOST_WORDS} words",
        )
    return kept, random.Random(SEED).sample(queries, min(most, len(queries)))


def _words(text: str, tokenizer: Tokenizer) -> int:
    """Counted by spaces, unless the script has few."""
    spaced = len(text.split())
    return spaced if text.isascii() else max(spaced, len(tokenizer.words(text)) // 2)


def outcomes(
    memory: Memory, queries: list[Unit], metric: str | None, progress: Progress
) -> Iterator[Outcome]:
    untrained = Model.untrained(memory.source_lang, memory.target_lang)
    for done, query in enumerate(queries):
        progress("matching held-out segments", done, len(queries))
        yield _outcome(memory, untrained, query, metric)


def _outcome(memory: Memory, untrained: Model, query: Unit, metric: str | None) -> Outcome:
    text = query.source
    plain = memory.search(text, _PLAIN)
    found = match([memory], text, _BY_SIMILARITY)
    similarity = found[0].similarity if found else 0
    if not plain or not found:
        return Outcome(text, query.target, 0, similarity, {})
    best = match([memory], text)
    carried = replace(found[0], repairs=[])
    untrained.advise(text, [carried], _BY_SIMILARITY)
    suggestions = {
        PLAIN: plain[0].target,
        "+ paraphrases": found[0].target,
        "+ numbers and tags": carried.suggestion,
        "+ phrase repair": found[0].suggestion,
        DEFAULT: best[0].suggestion,
    }
    if metric is not None:
        by_metric = match([memory], text, MatchOptions(metric=metric))
        suggestions[f"ranked by {metric}"] = by_metric[0].suggestion
    is_new = plain[0].similarity < 1
    full = next(
        (one.suggestion for one in best + found if is_new and _is_confirmed_full(one)), None
    )
    return Outcome(text, query.target, plain[0].similarity, similarity, suggestions, full)


def _is_confirmed_full(one: Match) -> bool:
    return one.similarity == 1 and all(paraphrase.confirmed for paraphrase in one.paraphrases)
