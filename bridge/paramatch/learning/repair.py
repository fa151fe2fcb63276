"""Turns the library's edits of a target into a match's suggestion, repairs and what is left."""

import re
from collections.abc import Sequence

from paramatch import _learning
from paramatch.learning import dates, edits, numbers
from paramatch.learning.native import differences_in_words, tokenizer_of
from paramatch.learning.tags import TagRepair
from paramatch.matches import Difference, Match, Repair, RepairKind, Span
from paramatch.text.tags import TAG


class Repairer:
    """For one query."""

    def __init__(
        self,
        model: _learning.Model,
        source_lang: str,
        target_lang: str,
        date_example: str,
        query: str,
        memories: Sequence[str],
    ) -> None:
        self._model = model
        self._languages = source_lang, target_lang
        self._date_example = date_example
        self._query = query
        self._memories = memories

    def repair(self, match: Match, suggestion: _learning.Suggestion) -> None:
        repairs = [self._repair_of(edit, match) for edit in suggestion.edits]
        repairs = [repair for repair in repairs if repair.new != repair.old]
        tags_are_right = True
        if TAG.search(self._query) or TAG.search(match.source):
            tags = TagRepair(self._query, match.source, match.target, self._locate)
            tags_are_right = tags.add_to(repairs)
        match.suggestion = edits.apply(match.target, repairs)
        match.repairs = repairs
        match.unrepaired = _unrepaired(match, suggestion.unrepaired, tags_are_right)
        match.clean = not match.unrepaired and all(repair.sure for repair in repairs)

    def _kind_at(self, span: Span) -> str:
        values = tokenizer_of(self._languages[0]).values(self._query)
        return next((value.kind for value in values if value.span == span), "code")

    def _locate(self, source: str, target: str, spans: Sequence[Span]) -> list[list[Span]]:
        return _learning.aligned_spans(self._model, source, target, False, spans)

    def _repair_of(self, edit: _learning.Edit, match: Match) -> Repair:
        span, new, sure = edit.target_span, edit.text, edit.sure
        old = match.target[span[0] : span[1]]
        kind: RepairKind = "number" if edit.type in ("value", "unit") else edit.type
        for value in reversed(edit.values):
            text = new[slice(*value.span)]
            is_date = self._kind_at(value.query_span) == "date"
            stored = match.source[slice(*edit.stored_span)]
            if self._kind_at(value.query_span) in ("code", "placeholder"):
                kind = "code" if kind == "number" else kind
                place = re.match(r"%\d+\$", old)
                if place and edit.type == "value" and new[0] == "%" and "$" not in new + stored:
                    new = place[0] + new[1:]
                continue
            written = None
            if edit.type == "value" and is_date:
                written = dates.imitated(text, stored, old, *self._languages)
            elif edit.type == "value":
                written = numbers.imitated(text, stored, old, *self._languages, value.localised)
            if written is None and is_date:
                written = dates.localised(text, *self._languages, self._date_example)
            elif written is None:
                written = numbers.localised(text, *self._languages) if value.localised else text
            new = new[: value.span[0]] + written + new[value.span[1] :]
        repair = Repair(kind, edit.stored_span, edit.query_span, span, span, old, new, sure=sure)
        if edit.memory >= 0:
            repair.unit, repair.memory = edit.unit, self._memories[edit.memory]
        return repair


def _unrepaired(
    match: Match, left: Sequence[_learning.Unrepaired], tags_are_right: bool
) -> list[Difference]:
    """Every difference that is not carried whole, or that no repair answers to."""
    in_words = differences_in_words(match)
    places = {id(in_words[one.difference]): one.target_span for one in left}
    made = [repair for repair in match.repairs if repair.kind != "tag"]

    def is_left(one: Difference) -> bool:
        if one.kind == "tag":
            return not tags_are_right
        return id(one) in places or not any(
            edits.touches(one.stored_span, repair.stored_span)
            and edits.touches(one.query_span, repair.query_span)
            for repair in made
        )

    unrepaired = [
        Difference(one.kind, one.stored_span, one.query_span, _moved(places.get(id(one)), match))
        for one in match.differences
        if is_left(one)
    ]
    if not tags_are_right and all(one.kind != "tag" for one in unrepaired):
        unrepaired.insert(0, Difference("tag", (0, 0), (0, 0)))
    return unrepaired


def _moved(span: Span | None, match: Match) -> Span | None:
    """A span of the stored target in the suggestion, with the repairs that it touches."""
    if span is None:
        return None
    start, end = span
    shift = 0
    touched = []
    for repair in match.repairs:
        if edits.touches(span, repair.target_span):
            touched.append(repair)
        elif repair.target_span[1] <= start:
            shift = repair.suggestion_span[1] - repair.target_span[1]
    if not touched:
        return start + shift, end + shift
    first, last = touched[0], touched[-1]
    return (
        first.suggestion_span[0] - max(first.target_span[0] - start, 0),
        last.suggestion_span[1] + max(end - last.target_span[1], 0),
    )
