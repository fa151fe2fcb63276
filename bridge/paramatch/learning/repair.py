"""Turns the library's edits of a target into a match's suggestion, repairs and what is left."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from paramatch import _learning
from paramatch.learning import edits
from paramatch.learning.labels import LabelRepair
from paramatch.learning.native import differences_in_words, is_typesetting, tokenizer_of
from paramatch.learning.numerals import NumeralRepair
from paramatch.learning.tags import TagRepair
from paramatch.matches import Difference, Match, Repair, RepairKind, Span
from paramatch.text.tags import TAG
from paramatch.text.tokens import Value
from paramatch.text.writing import ValueWriter

_NOUN = re.compile(r"\s([^\W\d_]{4,})")  # shorter words follow references, as in "point 1 of"
_MOST_CARRIED_BY_RULE = 100  # differences, as each is held against all the repairs
_LETTER = re.compile(r"[^\W_]")


class _Edit(NamedTuple):
    type: Literal["value", "unit", "phrase", "glossary", "form"]
    stored_span: Span
    query_span: Span
    target_span: Span
    text: str
    values: list[tuple[Span, Span, bool]]
    """Those that are copied: the span in `text`, that in the query, and whether it is localised."""
    memory: int
    unit: int
    sure: bool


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
        self._tokenizers = tokenizer_of(source_lang), tokenizer_of(target_lang)
        self._writer = ValueWriter(*self._tokenizers)
        self._date_example = date_example
        self._query = query
        self._memories = memories
        self._numerals = NumeralRepair(query, self._tokenizers, self._writer)
        self._labels = LabelRepair(query)

    def repair(self, match: Match, suggestion: _learning.Suggestion) -> None:
        repairs, unwritten = [], []
        for edit in map(_Edit._make, suggestion.edits):
            repair = self._repair_of(edit, match)
            if repair is None:
                unwritten.append(edit)
            elif repair.new != repair.old:
                repairs.append(repair)
        carried = self._carry_by_rule(repairs, match)
        unplaced = []
        if TAG.search(self._query) or TAG.search(match.source):
            unplaced = self._tags.add_to(repairs, match.source, match.target)
        match.suggestion = edits.apply(match.target, repairs)
        match.repairs = repairs
        match.unrepaired = _unrepaired(match, self._query, suggestion.unrepaired, unwritten)
        for repair in carried:
            match.unrepaired = [one for one in match.unrepaired if not edits.is_within(one, repair)]
        match.unrepaired += [self._tag_to_move(span, match) for span in unplaced]
        match.clean = not match.unrepaired and all(repair.sure for repair in repairs)

    def _carry_by_rule(self, repairs: list[Repair], match: Match) -> list[Repair]:
        """Adds and returns the repairs of labels and of numbers in words."""
        made = {repair.query_span for repair in repairs if repair.kind != "phrase"}
        left = [one for one in match.differences if one.query_span not in made]
        del left[_MOST_CARRIED_BY_RULE:]
        offered = [*self._numerals.repairs(match, left), *self._labels.repairs(match, left)]
        return [repair for repair in offered if edits.overrule(repairs, repair)]

    @cached_property
    def _values(self) -> dict[Span, Value]:
        return {value.span: value for value in self._tokenizers[0].values(self._query)}

    @cached_property
    def _tags(self) -> TagRepair:
        model = self._model

        def locate(source: str, target: str, spans: Sequence[Span]) -> list[list[Span]]:
            return _learning.aligned_spans(model, source, target, False, spans)

        return TagRepair(self._query, self._tokenizers, locate)

    def _tag_to_move(self, span: Span, match: Match) -> Difference:
        tag = self._query[slice(*span)]
        at = match.suggestion.find(tag)
        return Difference("tag", (0, 0), span, (at, at + len(tag)))

    def _leaves_noun_behind(self, edit: _Edit, match: Match) -> bool:
        """English has "1 million" and "2 million", where French has "millions"."""
        stored = _NOUN.match(match.source, edit.stored_span[1])
        asked = stored and _NOUN.match(self._query, edit.query_span[1])
        if not (stored and asked and stored[1] == asked[1] and stored[1].islower()):
            return False
        numbers = self._query[slice(*edit.query_span)], match.source[slice(*edit.stored_span)]
        return self._writer.changes_plural(*numbers)

    def _repair_of(self, edit: _Edit, match: Match) -> Repair | None:
        """None if one of its values cannot be carried whole."""
        span, new, sure = edit.target_span, edit.text, edit.sure
        old = match.target[span[0] : span[1]]
        kind: RepairKind = "number" if edit.type in ("value", "unit") else edit.type
        model = (match.source[slice(*edit.stored_span)], old) if edit.type == "value" else ()
        for (start, end), query_span, is_localised in reversed(edit.values):
            value = self._values.get(query_span)
            if value and value.kind in ("code", "placeholder") and kind == "number":
                kind = "code"
            amount = is_localised or bool(value and value.unit)
            written = self._writer.write(
                new[start:end], *model, example=self._date_example, amount=amount
            )
            if written is None:
                return None
            new, sure = new[:start] + written.text + new[end:], sure and written.certain
        sure = sure and not (edit.type == "value" and self._leaves_noun_behind(edit, match))
        repair = Repair(kind, edit.stored_span, edit.query_span, span, span, old, new, sure=sure)
        if edit.memory >= 0:
            repair.unit, repair.memory = edit.unit, self._memories[edit.memory]
        return repair


def _unrepaired(
    match: Match,
    query: str,
    left: Mapping[int, Span | None],
    unwritten: Sequence[_Edit],
) -> list[Difference]:
    """Every difference that is not carried whole, or that no repair answers to."""
    in_words = differences_in_words(match, query)
    places = {id(in_words[position]): span for position, span in left.items()}
    made = [repair for repair in match.repairs if repair.kind != "tag"]
    reworded = [repair for repair in made if repair.kind != "form"]
    spans = {(repair.stored_span, repair.query_span) for repair in reworded}
    for edit in unwritten:
        places |= {id(one): edit.target_span for one in in_words if edits.answers(edit, one)}

    def is_answered(one: Difference) -> bool:
        if (one.stored_span, one.query_span) in spans:  # as a value's are, which spares the search
            return True
        if is_typesetting(one, match, query):
            return True
        if one.kind != "case":
            return any(edits.answers(repair, one) for repair in reworded)
        is_repaired = any(edits.answers(repair, one) for repair in made)
        return is_repaired or _follows_start(one, match, query)

    return [
        Difference(one.kind, one.stored_span, one.query_span, _moved(places.get(id(one)), match))
        for one in match.differences
        if one.kind != "tag" and (id(one) in places or not is_answered(one))
    ]


def _follows_start(one: Difference, match: Match, query: str) -> bool:
    """A capital comes or goes with the segment's start, and the suggestion starts as it should."""
    stored, asked = match.source[slice(*one.stored_span)], query[slice(*one.query_span)]
    if not stored or stored[0].swapcase() + stored[1:] != asked:
        return False
    capital, at = (
        (match.source, one.stored_span[0]) if stored[0].isupper() else (query, one.query_span[0])
    )
    first, own, wanted = (_LETTER.search(text) for text in (capital, match.suggestion, query))
    if not (first and own and wanted) or first.start() != at:
        return False
    return own[0].isupper() == wanted[0].isupper() or own[0].upper() == own[0].lower()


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
