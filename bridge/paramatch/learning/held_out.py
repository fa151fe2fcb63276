"""Sets parts of a memory aside, to be translated from the rest as a new document would be."""

import random
from collections.abc import Sequence
from functools import partial

from paramatch import _learning
from paramatch.learning.corpus import Corpus
from paramatch.learning.exercises import FEWEST_UNITS, set_exercises
from paramatch.learning.native import Pair, add_matches
from paramatch.matches import Match, MatchOptions
from paramatch.progress import Progress

LEAST_SIMILARITY = 0.5
"""Of the matches that a model is trained on. Rewording a more distant one would be guessing."""
_WANTED = 8000
_FOLDS = 8
_BLOCK = 100  # units in a row, since a document's segments would give each other away
_MOST_SEARCHES = 30_000
_MOST_UNITS_IN_FOLDS = 600_000  # each fold counts the rest of the memory afresh
_LONGEST_QUERY = 700  # characters
_SHORT_QUERY = 24


def candidates_for(units: int) -> int:
    """The matches that the ranker chooses from. A large memory's first few are nearly as good."""
    return 10 if units < _learning.LARGE_MEMORY else 5


def hold_out_segments(
    learner: _learning.Learner, corpus: Corpus, pairs: Sequence[Pair], progress: Progress
) -> None:
    block = max(1, min(_BLOCK, len(pairs) // (4 * _FOLDS)))
    chance = random.Random(0)
    made = searched = 0
    for fold in range(min(_FOLDS, max(1, _MOST_UNITS_IN_FOLDS // max(len(pairs), 1)))):
        aside = [pair for at, pair in enumerate(pairs) if at // block % _FOLDS == fold]
        ids = {unit_id for unit_id, _, _ in aside}
        # Short segments are many, and few of the edits are theirs.
        queries = [
            pair
            for pair in {pair[1]: pair for pair in aside}.values()
            if _SHORT_QUERY * chance.random() ** 0.2 < len(pair[1]) <= _LONGEST_QUERY
        ]
        chance.shuffle(queries)
        found = []
        for unit_id, source, target in queries:
            if made == _WANTED or searched == _MOST_SEARCHES:
                break
            if searched % 100 == 0:
                progress(
                    "searching the memory", max(made, searched * _WANTED // _MOST_SEARCHES), _WANTED
                )
            searched += 1
            matches = _matches_outside(corpus, source, ids, candidates_for(len(learner)))
            if matches and matches[0].source != source:
                request = _learning.Request(source, _learning.RepairLevel.PHRASES, True, [], [])
                add_matches(request, matches, [0] * len(matches))
                found.append((unit_id, request, target))
                made += 1
        is_typed = fold == 0 and len(pairs) >= FEWEST_UNITS
        if found or is_typed:
            learner.hold_out(list(ids))
        if is_typed:
            search = partial(_matches_outside, corpus, aside=ids, wanted=3)
            set_exercises(learner, corpus, pairs, aside, search)
        for _, request, target in sorted(found, key=lambda segment: segment[0]):
            learner.add_held_out(request, target)


def _matches_outside(corpus: Corpus, text: str, aside: set[int], wanted: int) -> list[Match]:
    for limit in (wanted + 6, 5 * wanted):
        options = MatchOptions(
            limit, LEAST_SIMILARITY, rank="similarity", use_paraphrases=False, repair=False
        )
        found = corpus.search(text, options)
        matches = [match for match in found if match.id not in aside]
        if len(found) < limit or len(matches) >= wanted - 2:
            break
    return matches[:wanted]
