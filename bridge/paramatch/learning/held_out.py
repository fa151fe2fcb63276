"""Sets parts of a memory aside, to be translated from the rest as a new document would be."""

import random
from functools import partial

from paramatch import _learning
from paramatch.learning.corpus import Corpus, pairs_of
from paramatch.learning.exercises import FEWEST_UNITS, set_exercises, training_request
from paramatch.matches import Match, MatchOptions
from paramatch.progress import Progress

LEAST_SIMILARITY = 0.5
"""Of the matches that a model is trained on. Rewording a more distant one would be guessing."""
_FEWEST_WANTED, _MOST_WANTED, _UNITS_FOR_EACH = 1000, 3000, 100
_FOLDS = 8
_BLOCK = 100  # units in a row, since a document's segments would give each other away
_MOST_SEARCHES_EACH = 5
_MOST_UNITS_IN_FOLDS = 100_000  # each fold counts the rest of the memory afresh
_LONGEST_QUERY = 700  # characters
_SHORT_QUERY = 24


def candidates_for(units: int) -> int:
    """The matches that the ranker chooses from. A large memory's first few are nearly as good."""
    return 10 if units < _learning.LARGE_MEMORY else 5


def hold_out_segments(
    learner: _learning.Learner, corpus: Corpus, progress: Progress, at_least: int = _FEWEST_WANTED
) -> None:
    ids = learner.unit_ids()
    wanted = max(at_least, min(len(ids) // _UNITS_FOR_EACH, _MOST_WANTED))
    block = max(1, min(_BLOCK, len(ids) // (4 * _FOLDS)))
    chance = random.Random(0)
    made, searched = 0, set[str]()

    def has_enough() -> bool:
        return made == wanted or len(searched) == wanted * _MOST_SEARCHES_EACH

    for fold in range(min(_FOLDS, max(1, _MOST_UNITS_IN_FOLDS // max(len(ids), 1)))):
        starts = range(fold * block, len(ids), _FOLDS * block)
        aside = [unit_id for start in starts for unit_id in ids[start : start + block]]
        outside = partial(matches_outside, corpus, aside=set(aside))
        found = []
        for unit_id, source, target in pairs_of(corpus, chance.sample(aside, len(aside))):
            if has_enough():
                break
            # Short segments are many, and few of the edits are theirs.
            fits = _SHORT_QUERY * chance.random() ** 0.2 < len(source) <= _LONGEST_QUERY
            if not fits or source in searched:
                continue
            if len(searched) % 100 == 0:
                done = max(made, len(searched) // _MOST_SEARCHES_EACH)
                progress("searching the memory", done, wanted)
            searched.add(source)
            matches = outside(source, wanted=candidates_for(len(ids)))
            if matches and matches[0].source != source:
                found.append((unit_id, training_request(source, matches), target))
                made += 1
        is_typed = fold == 0 and len(ids) >= FEWEST_UNITS
        if found or is_typed:
            learner.hold_out(aside)
        if is_typed:
            set_exercises(learner, corpus, aside, partial(outside, wanted=3))
        for _, request, target in sorted(found, key=lambda segment: segment[0]):
            learner.add_held_out(request, target)
        if has_enough():
            return


def matches_outside(corpus: Corpus, text: str, aside: set[int], wanted: int) -> list[Match]:
    for limit in (wanted + 6, 5 * wanted):
        options = MatchOptions(
            limit, LEAST_SIMILARITY, rank="similarity", use_paraphrases=False, repair=False
        )
        found = corpus.search(text, options)
        matches = [match for match in found if match.id not in aside]
        if len(found) < limit or len(matches) >= wanted - 2:
            break
    return matches[:wanted]
