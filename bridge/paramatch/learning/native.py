"""Puts units and matches in the form that the C++ library takes."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from paramatch import _learning
from paramatch.languages import primary
from paramatch.learning.corpus import DatedPair
from paramatch.learning.grammar import (
    articles,
    conjunctions,
    negates_apart_from_verb,
    permissions,
    verb_numbers,
)
from paramatch.learning.kana import kana_words
from paramatch.learning.negations import TWO_PART_NEGATIONS, negation_words
from paramatch.learning.restrictions import restriction_words
from paramatch.matches import Difference, Match
from paramatch.progress import Progress
from paramatch.text.forms import as_typed
from paramatch.text.tokens import Tokenizer

THREADS = min(max((os.cpu_count() or 1) - 1, 1), 8)
"""One core stays free for the translator."""
_UNITS_AT_ONCE = 2000
_DASHES = frozenset("-–—")
_COMPOUNDING = {"af", "da", "de", "et", "fi", "fo", "hu", "is", "lb", "nb", "nl", "nn", "no", "sv"}


@lru_cache(maxsize=32)
def tokenizer_of(language: str) -> Tokenizer:
    """A memory's settings change what search counts, and not what is aligned."""
    return Tokenizer(language)


def new_learner(
    source_lang: str, target_lang: str, progress: Progress, threads: int = THREADS
) -> _learning.Learner:
    source, target = tokenizer_of(source_lang).kernel, tokenizer_of(target_lang).kernel
    learner = _learning.Learner(source, target, threads, progress)
    learner.list_kana_words(kana_words(source_lang, target_lang))
    learner.list_negations(negation_words(source_lang), negation_words(target_lang))
    learner.list_permissions(permissions(source_lang), permissions(target_lang))
    for side, language in enumerate((source_lang, target_lang)):
        learner.list_restrictions(side, *restriction_words(language))
    for singular, plural in verb_numbers(target_lang):
        learner.list_verb_numbers(singular, plural)
    learner.list_conjunctions(conjunctions(target_lang))
    learner.list_articles(articles(target_lang))
    if negates_apart_from_verb(target_lang):
        learner.let_negation_go_alone()
    if parts := TWO_PART_NEGATIONS.get(primary(source_lang)):
        learner.list_two_part_negations(*parts)
    return learner


def count_words(
    learner: _learning.Learner, pairs: Iterable[DatedPair], source_lang: str, target_lang: str
) -> None:
    """Before `add_pairs`, so that compounds can be cut. It reads nothing in other languages."""
    in_source = primary(source_lang) in _COMPOUNDING
    in_target = primary(target_lang) in _COMPOUNDING
    for page in _pages(pairs) if in_source or in_target else ():
        if in_source:
            learner.count_source_words([source for _, source, _, _ in page])
        if in_target:
            learner.count_target_words([target for _, _, target, _ in page])


def add_pairs(
    learner: _learning.Learner, pairs: Iterable[DatedPair], total: int, progress: Progress
) -> int:
    """They come in order of their ids. Returns the last id, or 0."""
    last_id = 0
    for done, page in enumerate(_pages(pairs)):
        progress("reading units", min(done * _UNITS_AT_ONCE, total), total)
        learner.add(page)
        last_id = page[-1][0]
    return last_id


def _pages(pairs: Iterable[DatedPair]) -> Iterator[list[DatedPair]]:
    rest = iter(pairs)
    while page := list(islice(rest, _UNITS_AT_ONCE)):
        yield page


def is_typesetting(one: Difference, match: Match, query: str) -> bool:
    """A curled apostrophe, a hard space or another length of dash asks nothing of the target."""
    stored, asked = match.source[slice(*one.stored_span)], query[slice(*one.query_span)]
    if one.kind == "spacing":
        return as_typed(stored) == as_typed(asked)
    return stored in _DASHES and asked in _DASHES


def differences_in_words(match: Match, query: str) -> list[Difference]:
    """Those that the library accounts for, by their positions in this list."""
    return [
        one
        for one in match.differences
        if one.kind in ("words", "number") and not is_typesetting(one, match, query)
    ]


def add_matches(
    request: _learning.Request, query: str, matches: Sequence[Match], memories: Sequence[int]
) -> None:
    """`memories` gives the position of each match's memory, or -1."""
    plain = max(matches, key=lambda match: (match.plain_similarity, match.plain_score, match.id))
    for match, memory in zip(matches, memories, strict=True):
        dashes = [
            one
            for one in match.differences
            if one.kind == "words" and is_typesetting(one, match, query)
        ]
        request.add_match(
            memory,
            match.id,
            match.source,
            match.target,
            match.plain_similarity,
            [(one.stored_span, one.query_span) for one in differences_in_words(match, query)],
            [(one.stored_span, one.query_span) for one in match.paraphrases]
            + [(one.stored_span, one.query_span) for one in dashes],
            match is plain,
        )
