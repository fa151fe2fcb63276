"""Paraphrases from a memory: source phrases that it translates alike."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass

from paramatch import _learning
from paramatch.learning.native import THREADS, add_pairs, count_words, new_learner
from paramatch.paraphrases.guards import guards_for
from paramatch.progress import Progress, silent
from paramatch.text.tokens import Tokenizer

LEAST_STRENGTH = 0.2
_MOST_PAIRS = 100_000


@dataclass(frozen=True, slots=True)
class LearnedParaphrase:
    a: str
    b: str
    strength: float
    """How far their translations overlap, from 0 to 1."""
    examples: tuple[int, ...]
    """Ids of a unit that has `a` and of one that has `b`, translated alike."""


Row = tuple[str, str, float, tuple[int, ...], tuple[str, ...], tuple[str, ...]]
"""A paraphrase and the words of its two sides. The garbage collector skips plain tuples, and would
otherwise stall a match to walk them all."""


def words_of(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(sys.intern, words))


def paraphrases_in(rows: Iterable[Row]) -> list[LearnedParaphrase]:
    return [LearnedParaphrase(*row[:4]) for row in rows]


def paraphrases_of(
    model: _learning.Model, tokenizer: Tokenizer, language: str, progress: Progress
) -> list[Row]:
    """Those that the guards allow, strongest first."""
    pairs = _learning.pivot(model, LEAST_STRENGTH, THREADS, progress)[:_MOST_PAIRS]
    guards = guards_for(language)
    kept: list[Row] = []
    for done, pair in enumerate(pairs):
        a, b, strength, examples = pair.a, pair.b, pair.strength, pair.examples
        if done % 2000 == 0:
            progress("checking paraphrases", done, len(pairs))
        ours, theirs = tokenizer.words_of_each([a, b])
        if not ours or not theirs or ours == theirs:
            continue
        if not guards or not guards.objection(ours, theirs):
            kept.append(
                (a, b, round(strength, 3), tuple(examples), words_of(ours), words_of(theirs))
            )
    return kept


def pivot(
    pairs: Iterable[tuple[str, str]],
    source_lang: str,
    target_lang: str,
    progress: Progress = silent,
) -> list[LearnedParaphrase]:
    """The paraphrases of any sources and targets. Their examples count the pairs from 0."""
    units = [(number, source, target, 0) for number, (source, target) in enumerate(pairs)]
    learner = new_learner(source_lang, target_lang, progress)
    count_words(learner, units, source_lang, target_lang)
    add_pairs(learner, units, len(units), progress)
    learner.align()
    found = paraphrases_of(learner.finish(), Tokenizer(source_lang), source_lang, progress)
    return paraphrases_in(found)
