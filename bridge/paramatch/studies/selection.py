"""Choose the segments and matches that a study asks about."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest

from rapidfuzz.distance.Levenshtein import normalized_similarity

from paramatch.matches import Match, MatchOptions
from paramatch.memory import Memory, match
from paramatch.studies.study import Candidate, Item

WORDS = range(7, 41)
BANDS = (1.0, 0.85, 0.7)
"""The lowest similarity of each band that a comparison draws from."""

TOURNAMENT_RANGE = (0.4, 0.75)
TOURNAMENT_SIZES = range(3, 7)

_PLAIN = MatchOptions(limit=1, min_similarity=0.39, use_paraphrases=False)
_PARAPHRASED = MatchOptions(limit=1, min_similarity=BANDS[-1])
_SUGGESTED = MatchOptions(limit=1, min_similarity=BANDS[-1], rank="best")
_CONTENDERS = MatchOptions(limit=30, min_similarity=TOURNAMENT_RANGE[0])
_TOO_ALIKE = 0.6


def comparisons(
    memory: Memory, queries: Iterable[str], count: int, *, suggestions: bool
) -> list[Item]:
    """Segments for which our first match is not the plain one, evenly from the bands."""
    bands: dict[float, list[Item]] = {floor: [] for floor in BANDS}
    for query in queries:
        found = match([memory], query, _SUGGESTED) if suggestions else _paraphrased(memory, query)
        plain = memory.search(query, _PLAIN) if found else []
        if not plain or plain[0].source == query or plain[0].target == found[0].suggestion:
            continue
        band = bands[next(floor for floor in BANDS if found[0].similarity >= floor - 1e-9)]
        if len(band) < count and _is_new(query, chain(*bands.values())):
            candidates = [_candidate(plain[0]), _candidate(found[0])]
            if suggestions:
                # A repaired target does not fit its stored source, which would give it away.
                candidates = [one.model_copy(update={"source": ""}) for one in candidates]
            band.append(Item(query=query, candidates=candidates))
        if all(len(items) * len(BANDS) >= count for items in bands.values()):
            break
    return list(islice(filter(None, chain(*zip_longest(*bands.values()))), count))


def full_matches(memory: Memory, queries: Iterable[str], count: int) -> list[Item]:
    """Segments that match in full, thanks to a paraphrase alone."""
    items: list[Item] = []
    for query in queries:
        for found in _paraphrased(memory, query):
            is_full = found.similarity == 1 and "number" not in found.penalties
            if is_full and _is_new(query, items) and not _has_plain_twin(memory, query):
                items.append(Item(query=query, candidates=[_candidate(found)]))
        if len(items) == count:
            break
    return items


def tournaments(memory: Memory, queries: Iterable[str], count: int) -> list[Item]:
    """Segments with several middling matches, where metrics disagree most."""
    items: list[Item] = []
    for query in queries:
        found = memory.search(query, _CONTENDERS)
        if not found or found[0].plain_similarity > TOURNAMENT_RANGE[1]:
            continue
        candidates = list(islice(_distinct(found), TOURNAMENT_SIZES[-1]))
        if len(candidates) in TOURNAMENT_SIZES and _is_new(query, items):
            items.append(Item(query=query, candidates=candidates))
        if len(items) == count:
            break
    return items


def _paraphrased(memory: Memory, query: str) -> list[Match]:
    return [found for found in memory.search(query, _PARAPHRASED) if found.paraphrases]


def _has_plain_twin(memory: Memory, query: str) -> bool:
    return any(found.similarity == 1 for found in memory.search(query, _PLAIN))


def _candidate(found: Match) -> Candidate:
    return Candidate(source=found.source, target=found.suggestion, similarity=found.similarity)


def _distinct(matches: list[Match]) -> Iterator[Candidate]:
    """Matches that differ in more than their numbers, with their differences marked."""
    seen: set[str] = set()
    for found in matches:
        texts = {"".join(filter(str.isalpha, text)) for text in (found.source, found.target)}
        low, high = TOURNAMENT_RANGE
        if seen.isdisjoint(texts) and low <= found.plain_similarity <= high:
            seen |= texts
            spans = [difference.stored_span for difference in found.differences]
            spans += [paraphrase.stored_span for paraphrase in found.paraphrases]
            yield _candidate(found).model_copy(update={"differences": sorted(spans)})


def _is_new(query: str, items: Iterable[Item]) -> bool:
    """A segment much like an earlier one would be answered from memory."""
    words = query.split()
    return all(normalized_similarity(words, item.query.split()) < _TOO_ALIKE for item in items)
