"""Turns the engine's advice on a match into its suggestion, repairs and what is left unrepaired."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from paramatch.learning import dates, edits, numbers
from paramatch.learning.tags import TagRepair
from paramatch.matches import Difference, Match, Repair, Span
from paramatch.text.tags import TAG

if TYPE_CHECKING:
    from paramatch import _learning

# By Edit::Type in cpp/learning/wording.h.
_KINDS: tuple[Literal["number", "code", "phrase", "glossary", "form"], ...] = (
    "number", "number", "code", "phrase", "glossary", "form",
)  # fmt: skip
_NUMBERED_PLACEHOLDER = re.compile(r"%\d+\$")
_DIGITS = re.compile(r"\d+(?:\D\d+)*")


class Repairer:
    def __init__(self, engine: "_learning.Engine", source_lang: str, target_lang: str) -> None:
        self._engine = engine
        self._languages = source_lang, target_lang

    def repair(self, query: str, match: Match, advice: "_learning.Advice") -> None:
        changes, differences, _ = advice
        repairs = [self._repair_of(change, match) for change in changes]
        repairs = [repair for repair in repairs if repair.new != repair.old]
        tags_are_right = True
        if TAG.search(query) or TAG.search(match.source):
            tags_are_right = TagRepair(query, match.source, match.target, self._locate).add_to(
                repairs
            )
        match.suggestion = edits.apply(match.target, repairs)
        match.repairs = repairs
        match.unrepaired = _unrepaired(match, differences, tags_are_right)

    def _locate(self, source: str, target: str, spans: Sequence[Span]) -> list[list[Span]]:
        return self._engine.aligned_spans(source, target, False, spans)

    def _repair_of(self, change: "_learning.Edit", match: Match) -> Repair:
        number, stored_span, query_span, target_span, new, literals, unit = change
        kind, old = _KINDS[number], match.target[target_span[0] : target_span[1]]
        if kind == "number":
            _, is_date, is_amount = literals[0]
            new = self._imitated(new, match.source[slice(*stored_span)], old, is_date, is_amount)
        elif kind == "code":
            place = _NUMBERED_PLACEHOLDER.match(old)
            if place and new[0] == "%" and "$" not in new + match.source[slice(*stored_span)]:
                new = place[0] + new[1:]
        else:
            for (start, end), is_date, is_amount in reversed(literals):
                new = new[:start] + self._localised(new[start:end], is_date, is_amount) + new[end:]
        return Repair(kind, stored_span, query_span, target_span, target_span, old, new, unit)

    def _imitated(self, text: str, stored: str, old: str, is_date: bool, is_amount: bool) -> str:
        if is_date:
            written = dates.imitated(text, stored, old, *self._languages)
            return written or self._localised(text, is_date, is_amount)
        if _DIGITS.fullmatch(stored) and _DIGITS.fullmatch(old):
            return numbers.imitated(text, stored, old, *self._languages, is_amount)
        return self._localised(text, is_date, is_amount)

    def _localised(self, text: str, is_date: bool, is_amount: bool) -> str:
        if is_date:
            return dates.localised(text, *self._languages, self._engine.date_example)
        return numbers.localised(text, *self._languages) if is_amount else text


def _unrepaired(
    match: Match, ours: list[tuple[Span, Span, bool]], tags_are_right: bool
) -> list[Difference]:
    """The search and the engine cut text into tokens differently, so their spans are compared."""
    mended = [(r.stored_span, r.query_span) for r in match.repairs if r.kind != "tag"]
    mended += [(stored, query) for stored, query, is_mended in ours if is_mended]
    unmended = [(stored, query) for stored, query, is_mended in ours if not is_mended]

    def is_among(stored: Span, query: Span, spans: list[tuple[Span, Span]]) -> bool:
        return any(edits.touches(stored, s) and edits.touches(query, q) for s, q in spans)

    def is_left(difference: Difference) -> bool:
        if difference.kind == "tag":
            return not tags_are_right
        spans = difference.stored_span, difference.query_span
        return is_among(*spans, unmended) or not is_among(*spans, mended)

    left = [difference for difference in match.differences if is_left(difference)]
    if unmended:
        listed = [(one.stored_span, one.query_span) for one in left]
        listed += [(one.stored_span, one.query_span) for one in match.paraphrases]
        left += [Difference("words", *spans) for spans in unmended if not is_among(*spans, listed)]
    if not tags_are_right and all(difference.kind != "tag" for difference in left):
        left.append(Difference("tag", (0, 0), (0, 0)))
    return sorted(left, key=lambda difference: difference.query_span)
