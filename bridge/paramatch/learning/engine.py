"""Starts the C++ side, and puts matches in the form that it takes."""

import os
import unicodedata
from collections.abc import Sequence
from functools import cache

from paramatch import _learning
from paramatch.languages import primary
from paramatch.learning.locales import months_of
from paramatch.matches import Match
from paramatch.progress import Progress

THREADS = min(os.cpu_count() or 1, 8)
_CHARACTERS = 0x20000  # the later planes hold ideographs, which stand alone as unknown ones do
_UNITS_AT_ONCE = 2000
_COMPOUNDING = {"af", "da", "de", "et", "fi", "fo", "hu", "is", "lb", "nb", "nl", "nn", "no", "sv"}


@cache
def prepare() -> None:
    categories = map(unicodedata.category, map(chr, range(_CHARACTERS)))
    _learning.set_characters("".join(categories))


def new_learner(
    pairs: Sequence[tuple[int, str, str]],
    source_lang: str,
    target_lang: str,
    progress: Progress,
    threads: int = THREADS,
) -> _learning.Learner:
    """A learner that has read the units, which come in order of their ids."""
    prepare()
    source, target = (
        [(month.name, month.number, month.abbreviated) for month in months_of(language).values()]
        for language in (source_lang, target_lang)
    )
    learner = _learning.Learner((source, target), threads, progress)
    starts = range(0, len(pairs), _UNITS_AT_ONCE)
    for start in starts if primary(target_lang) in _COMPOUNDING else ():
        learner.count_words([target for _, _, target in pairs[start : start + _UNITS_AT_ONCE]])
    for start in starts:
        progress("reading units", start, len(pairs))
        learner.add(pairs[start : start + _UNITS_AT_ONCE])
    return learner


def candidates(matches: Sequence[Match]) -> "list[_learning.Candidate]":
    return [
        (
            match.id,
            match.source,
            match.target,
            match.plain_similarity,
            [(p.stored_span, p.query_span) for p in match.paraphrases if p.confirmed],
        )
        for match in matches
    ]


def plain_first(matches: Sequence[Match]) -> int:
    """The place of the match that would come first with no paraphrases and no ranker."""
    ranks = [(match.plain_similarity, match.plain_score, match.id) for match in matches]
    return ranks.index(max(ranks))
