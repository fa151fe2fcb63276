"""The concordance of one memory or several, and the translations that it shows."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest

from paramatch.errors import InvalidValueError
from paramatch.matches import Hit, Side, Span
from paramatch.memory.memory import Memory
from paramatch.memory.records import check_text
from paramatch.memory.results import Translation


def concordance(
    memories: Sequence[Memory],
    text: str,
    side: Side = "source",
    limit: int = 50,
    loose: bool = False,
) -> list[Hit]:
    """The newest units that hold the text's words in a row.

    With `loose`, these are followed by units with other inflections, with words that start as
    `immovab*` does, or with a few other words between.
    """
    check_text("text", text)
    if side not in ("source", "target"):
        raise InvalidValueError("side", "must be source or target")
    if limit < 1:
        raise InvalidValueError("limit", "must be 1 or more")
    lists = [_hits(memory, text, side, limit, loose) for memory in dict.fromkeys(memories)]
    # Taken from each memory in turn, so that a big one does not crowd out a small one.
    in_turn = filter(None, chain.from_iterable(zip_longest(*lists)))
    return sorted(in_turn, key=lambda hit: not hit.exact)[:limit]


def translations(hits: Sequence[Hit], side: Side = "source") -> list[Translation]:
    """How the hits translate what was looked for on `side`, the commonest first."""
    spellings: dict[str, Counter[str]] = {}
    for hit in hits:
        sides = [(hit.source, hit.source_spans), (hit.target, hit.target_spans)]
        (searched, places), (other, aligned) = sides if side == "source" else sides[::-1]
        is_whole = _pieces(searched, places) == [searched.strip()]
        pieces = [other.strip()] if is_whole else _pieces(other, aligned)
        # With several on both sides, which translates which is not known.
        if pieces and 1 in (len(pieces), len(places)):
            text = " … ".join(pieces)
            spellings.setdefault(text.casefold(), Counter())[text] += 1
    found = [Translation(one.most_common(1)[0][0], one.total()) for one in spellings.values()]
    return sorted(found, key=lambda one: -one.count)


def _hits(memory: Memory, text: str, side: Side, limit: int, loose: bool) -> list[Hit]:
    model = memory.model
    find = memory.concordance.find_loosely if loose else memory.concordance.find
    hits = []
    for (unit_id, source, target, *history), spans, exact, _ in find(text, side, limit):
        aligned = model.aligned_spans(source, target, side, spans)
        marks = (spans, aligned) if side == "source" else (aligned, spans)
        origin, date, project = history
        hits.append(Hit(unit_id, memory.name, source, target, *marks, origin, date, project, exact))
    return hits


def _pieces(text: str, spans: Sequence[Span]) -> list[str]:
    """Spans with only spaces between are one piece, and a piece that recurs is given once."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and not text[joined[-1][1] : start].strip():
            start, earlier_end = joined.pop()
            end = max(end, earlier_end)
        joined.append((start, end))
    pieces = {text[start:end].casefold(): text[start:end] for start, end in joined}
    return list(pieces.values())
