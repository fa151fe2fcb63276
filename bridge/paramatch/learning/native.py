"""Puts units and matches in the form that the C++ library takes."""

import os
from collections.abc import Mapping, Sequence
from functools import lru_cache

from paramatch import _learning
from paramatch.languages import primary
from paramatch.matches import Difference, Match
from paramatch.progress import Progress
from paramatch.text.tokens import Tokenizer

THREADS = min(max((os.cpu_count() or 1) - 1, 1), 8)
"""One core stays free for the translator."""
_UNITS_AT_ONCE = 2000
_COMPOUNDING = {"af", "da", "de", "et", "fi", "fo", "hu", "is", "lb", "nb", "nl", "nn", "no", "sv"}

Pair = tuple[int, str, str]
"""A unit's id, source and target."""


@lru_cache(maxsize=32)
def tokenizer_of(language: str) -> Tokenizer:
    """A memory's settings change what search counts, and not what is aligned."""
    return Tokenizer(language)


def new_learner(
    pairs: Sequence[Pair],
    source_lang: str,
    target_lang: str,
    progress: Progress,
    threads: int = THREADS,
    dates: Mapping[int, int] | None = None,
) -> _learning.Learner:
    """A learner that has read the units, which come in order of their ids."""
    source, target = tokenizer_of(source_lang).kernel, tokenizer_of(target_lang).kernel
    learner = _learning.Learner(source, target, threads, progress)
    for page in _pages(pairs) if primary(target_lang) in _COMPOUNDING else ():
        learner.count_target_words([target for _, _, target in page])
    add_pairs(learner, pairs, progress, dates)
    return learner


def add_pairs(
    learner: _learning.Learner,
    pairs: Sequence[Pair],
    progress: Progress,
    dates: Mapping[int, int] | None,
) -> None:
    for done, page in enumerate(_pages(pairs)):
        progress("reading units", done * _UNITS_AT_ONCE, len(pairs))
        learner.add([(*pair, dates.get(pair[0], 0) if dates else 0) for pair in page])


def _pages(pairs: Sequence[Pair]) -> list[Sequence[Pair]]:
    return [pairs[at : at + _UNITS_AT_ONCE] for at in range(0, len(pairs), _UNITS_AT_ONCE)]


def differences_in_words(match: Match) -> list[Difference]:
    """Those that the library accounts for, by their positions in this list."""
    return [one for one in match.differences if one.kind in ("words", "number")]


def add_matches(
    request: _learning.Request, matches: Sequence[Match], memories: Sequence[int]
) -> None:
    """`memories` gives the position of each match's memory, or -1."""
    plain = max(matches, key=lambda match: (match.plain_similarity, match.plain_score, match.id))
    for match, memory in zip(matches, memories, strict=True):
        request.add_match(
            memory,
            match.id,
            match.source,
            match.target,
            match.plain_similarity,
            [(one.stored_span, one.query_span) for one in differences_in_words(match)],
            [(one.stored_span, one.query_span) for one in match.paraphrases],
            match is plain,
        )
