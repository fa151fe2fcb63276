"""Questions put to one memory or several."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import TypeVar

from paramatch.errors import InvalidValueError
from paramatch.matches import Fragment, Hit, Match, MatchOptions, Related, Side
from paramatch.memory.memory import Memory
from paramatch.memory.records import check_text
from paramatch.memory.search import Search

_METRIC_CANDIDATES = 50
_LONG_WORD = 10
_Item = TypeVar("_Item")


def match(
    memories: Sequence[Memory], text: str, options: MatchOptions | None = None
) -> list[Match]:
    check_text("text", text)
    options = options or MatchOptions()
    by_use = options.rank == "best" and options.metric is None
    found: list[Match] = []
    for memory in dict.fromkeys(memories):
        loaded = memory.state()
        model = loaded.learned.model
        wanted = _METRIC_CANDIDATES if options.metric else model.candidates if by_use else 0
        matches = Search(loaded, memory.name, text, options).top(max(wanted, options.limit))
        if options.metric is not None:
            _rescore(matches, text, options.metric, memory)
            del matches[options.limit :]
        model.advise(text, matches, options)
        found += matches
    # Each sort is stable, so ties keep the order of the one before.
    found.sort(key=lambda one: (one.similarity, one.score), reverse=True)
    if options.metric is not None:
        found.sort(key=lambda one: (one.source != text, -(one.metric or 0)))
    elif by_use:
        _order_by_use(found, text)
    return found[: options.limit]


def _rescore(matches: list[Match], text: str, name: str, memory: Memory) -> None:
    from paramatch.metrics import get_metric

    tokenizer, mask_numbers, punctuation = memory.settings.tokenizing
    metric = get_metric(
        name,
        memory.source_lang,
        tokenizer=tokenizer,
        mask_numbers=mask_numbers,
        punctuation=punctuation,
    )
    for one, figure in zip(matches, metric.scores(text, [m.source for m in matches]), strict=True):
        one.metric = figure
    matches.sort(key=lambda one: (one.source != text, -(one.metric or 0)))


def _order_by_use(matches: list[Match], text: str) -> None:
    """Identical sources come first. A memory's penalty counts as that share of the words."""
    words = max(len(text.split()), len(text) // 6)  # the second for scripts without spaces

    def cost(one: Match) -> tuple[bool, float]:
        if one.source == text:
            return False, one.unfinished / 2 - one.score
        return True, (one.expected_edits or 0) + one.penalties.get("memory", 0) / 100 * words

    # Where several are repaired alike, the highest score stands for them: it is the one to trust.
    costs = {id(one): cost(one) for one in matches}
    leaders: dict[str, Match] = {}
    for one in sorted(matches, key=lambda one: -one.score):
        leader = leaders.setdefault(one.suggestion, one)
        if leader.score > one.score and one.source != text:
            costs[id(leader)] = min(costs[id(leader)], costs[id(one)])
    matches.sort(key=lambda one: (costs[id(one)], leaders[one.suggestion] is not one))


def concordance(
    memories: Sequence[Memory], text: str, side: Side = "source", limit: int = 50
) -> list[Hit]:
    """The newest units that hold the text's words in a row."""
    check_text("text", text)
    if side not in ("source", "target"):
        raise InvalidValueError("side", "must be source or target")
    if limit < 1:
        raise InvalidValueError("limit", "must be 1 or more")
    return _in_turn([_hits(memory, text, side, limit) for memory in dict.fromkeys(memories)], limit)


def _hits(memory: Memory, text: str, side: Side, limit: int) -> list[Hit]:
    hits = []
    for (unit_id, source, target, origin), spans in memory.concordance.find(text, side, limit):
        aligned = memory.model.aligned_spans(source, target, side, spans)
        marks = (spans, aligned) if side == "source" else (aligned, spans)
        hits.append(Hit(unit_id, memory.name, source, target, *marks, origin))
    return hits


def fragments(memories: Sequence[Memory], text: str, limit: int = 10) -> list[Fragment]:
    """Stored segments, then frequent phrases, that stand inside the text. Longest first."""
    check_text("text", text)
    found = []
    for memory in dict.fromkeys(memories):
        inside = sorted(memory.state().index.kernel.contained(text), reverse=True)
        rows = memory.store.select("source, target", [unit_id for unit_id, _ in inside])
        found += [
            Fragment("segment", memory.name, rows[unit_id][1], rows[unit_id][2], spans[0], unit_id)
            for unit_id, spans in inside
            if unit_id in rows
            and _is_worth_offering(rows[unit_id][1], text[slice(*spans[0])], memory)
        ]
        found += [
            Fragment("phrase", memory.name, text[slice(*span)], target, span)
            for span, target in memory.model.phrases_in(text)
        ]
    found.sort(key=lambda one: (one.kind == "phrase", one.query_span[0] - one.query_span[1]))
    chosen: list[Fragment] = []
    for fragment in found:
        start, end = fragment.query_span
        is_inside = any(one.query_span[0] <= start and end <= one.query_span[1] for one in chosen)
        if len(chosen) < limit and not is_inside:
            chosen.append(fragment)
    return chosen


def _is_worth_offering(stored: str, part: str, memory: Memory) -> bool:
    """A single short word or a heading in capitals is seldom translated as running text is."""
    words = [word for word in memory.tokenizer.words(stored) if word[0].isalpha()]
    is_long = len(words) > 1 or any(len(word) >= _LONG_WORD for word in words)
    return is_long and (part.isupper() or not stored.isupper())


def related(
    memories: Sequence[Memory], text: str, options: MatchOptions, matches: Sequence[Match] = ()
) -> list[Related]:
    """Units near the text in meaning that are not among `matches`, if embeddings are asked for."""
    if options.embeddings is None:
        return []
    from paramatch.similarity.embeddings import related_units

    check_text("text", text)
    shown = {(one.memory, one.id) for one in matches}
    found = []
    for memory in dict.fromkeys(memories):
        near = related_units(memory, text, options.embeddings, options.limit + len(matches))
        rows = memory.store.select("source, target", [unit_id for unit_id, _ in near])
        found += [
            Related(unit_id, memory.name, rows[unit_id][1], rows[unit_id][2], cosine)
            for unit_id, cosine in near
            if unit_id in rows and (memory.name, unit_id) not in shown
        ]
    return sorted(found, key=lambda one: -one.cosine)[: options.limit]


def _in_turn(lists: list[list[_Item]], limit: int) -> list[_Item]:
    """Taken from each list in turn, so that a big memory does not crowd out a small one."""
    return [item for item in chain.from_iterable(zip_longest(*lists)) if item is not None][:limit]
