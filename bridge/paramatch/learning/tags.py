"""Gives a suggestion the query's inline tags: each of them once, and no other."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from paramatch.learning import edits
from paramatch.learning.tag_elements import (
    Element,
    SamePlaces,
    Tag,
    elements_of,
    spaces_around,
    tags_of,
)
from paramatch.learning.tag_places import Locate, Place, Places, Side
from paramatch.matches import Repair, Span
from paramatch.text.tokens import Tokenizer

_NOWHERE = 0, 0


@dataclass(slots=True)
class _Placed:
    """One of the query's tags in the draft, which has the words repaired and the stored tags."""

    tag: Tag
    element: Element
    gap: int
    sure: bool = True
    old: Tag | None = None
    """The draft's tag that it takes over."""
    leads: bool = False
    """It goes with the word after its gap, and else with the one before."""
    closes: bool = False
    """It is the second of a pair with words between them."""


class TagRepair:
    """Renumbers the tags that stay, removes those that went, and places the new ones."""

    def __init__(self, query: str, tokenizers: tuple[Tokenizer, Tokenizer], locate: Locate) -> None:
        self.query = Side(query, tokenizers[0])
        self.tokenizers = tokenizers
        self.locate = locate
        self.tags = tags_of(self.query)
        self.elements = elements_of(self.tags, self.query)

    def add_to(self, repairs: list[Repair], source: str, target: str) -> list[Span]:
        """Returns the query's tags that were put in with no evidence of where they belong."""
        return _Draft(self, repairs, source, target).repair()


class _Draft:
    def __init__(self, wanted: TagRepair, repairs: list[Repair], source: str, target: str) -> None:
        self._wanted, self._repairs = wanted, repairs
        self._has_new_words = any(repair.kind in ("phrase", "glossary") for repair in repairs)
        self._draft = Side(edits.apply(target, repairs), wanted.tokenizers[1])
        self._present = tags_of(self._draft)
        stored = Side(source, wanted.tokenizers[0])
        stored_tags = tags_of(stored)
        self._same = SamePlaces(wanted.query, wanted.tags, stored, stored_tags)
        named: dict[str, list[Tag]] = defaultdict(list)
        for tag in reversed(self._present):
            named[tag.text].append(tag)
        self._translated = {tag: named[tag.text].pop() for tag in stored_tags if named[tag.text]}
        self._stored_elements = elements_of(stored_tags, stored)
        self._unplaced: list[Span] = []

    @cached_property
    def _places(self) -> Places:
        return Places(self._wanted.query, self._draft, self._wanted.locate)

    def repair(self) -> list[Span]:
        pairs = set(self._stored_elements)
        kept = {element: self._kept(element, pairs) for element in self._wanted.elements}
        taken = {tag for tags in kept.values() for tag in tags}
        spare: dict[tuple[str, ...], list[list[Tag]]] = defaultdict(list)
        for element in reversed(self._stored_elements):
            tags = [self._translated[tag] for tag in element if tag in self._translated]
            if len(tags) == len(element) and taken.isdisjoint(tags):
                spare[tuple(tag.shape for tag in tags)].append(tags)
        placed = []
        for element, tags in kept.items():
            if tags:
                placed += _taking_over(element, tags, sure=True)
            else:
                placed += self._placed(element, spare[tuple(tag.shape for tag in element)])
        self._uncross(placed)
        edits.revise(self._repairs, self._changes(placed))
        return sorted(self._unplaced)

    def _kept(self, element: Element, pairs: set[Element]) -> list[Tag]:
        """The draft's tags that already stand where this element belongs."""
        stored = tuple(self._same.stored[tag] for tag in element if tag in self._same.stored)
        tags = [self._translated[tag] for tag in stored if tag in self._translated]
        is_pair = len(element) == 2
        if len(tags) < len(element) or (
            is_pair and stored[0].shape != "empty" and stored not in pairs
        ):
            return []
        if is_pair and tags[0].span > tags[1].span:
            return []
        # New words at its edge may have been written on the wrong side of a tag.
        changed = [k for k, tag in enumerate(element) if tag.gap in self._same.changed_gaps]
        if is_pair and self._has_new_words and changed:
            gaps = element[0].gap, element[1].gap
            place = self._places.around(*gaps)
            if place and place.certain:
                return tags if all(place[k] == tags[k].gap for k in changed) else []
            if not self._places.fits(*gaps, tags[0].gap, tags[1].gap):
                self._unplaced += [element[k].span for k in changed]
        return tags

    def _placed(self, element: Element, spare: list[list[Tag]]) -> list[_Placed]:
        start, end = element[0].gap, element[-1].gap
        before, after = spaces_around(element[0], self._wanted.query)
        alone_leads = before or start == 0 or (element[0].shape == "opening" and not after)
        place: Place | None
        if start < end:
            place = self._places.around(start, end)
        else:
            place = self._places.between(start, clings_left=not alone_leads)
        if place is None:
            self._unplaced += [tag.span for tag in element]
            if spare:  # better where the stored target has such a tag than anywhere
                return _taking_over(element, spare.pop(), sure=False)
            place = self._places.in_proportion(start, end)
        first = _Placed(element[0], element, place.start, place.certain)
        last = _Placed(element[-1], element, place.end, place.certain)
        first.leads = last.leads = alone_leads
        if place.start < place.end:
            # Word's runs often take in the space that follows.
            first.leads, last.closes = True, True
            last.leads = (
                last.tag.shape == "empty" and spaces_around(last.tag, self._wanted.query)[0]
            )
        return [first, last][: len(element)]

    def _in_order(self, placed: list[_Placed]) -> list[_Placed]:
        """Tags that are taken over keep their order, and the new ones go between them."""
        heirs = {one.old: one for one in placed if one.old}
        kept = [heirs[tag] for tag in self._present if tag in heirs]
        new = sorted((one for one in placed if not one.old), key=_rank, reverse=True)
        merged = []
        for one in kept:
            while new and _precedes(new[-1], one):
                merged.append(new.pop())
            merged.append(one)
        return merged + new[::-1]

    def _uncross(self, placed: list[_Placed]) -> None:
        """A new pair that would cross another is left empty, at its start."""
        opened: dict[Element, _Placed] = {}
        crossing: dict[Element, _Placed] = {}
        for one in self._in_order(placed):
            if len(one.element) < 2 or one.tag.shape == "empty":
                continue
            if one.tag.shape == "opening":
                opened[one.element] = one
                continue
            while one.element in opened and (top := next(reversed(opened))) != one.element:
                if not _are_nested(top, one.element) or (one.old and opened[top].old):
                    break  # as the query or the stored target has it
                loser = top if one.old else one.element
                crossing[loser] = opened.pop(loser)
            opened.pop(one.element, None)
        for one in placed:
            if first := crossing.get(one.element):
                one.gap, one.leads, one.closes, one.sure = first.gap, True, False, False
                self._unplaced.append(one.tag.span)

    def _changes(self, placed: list[_Placed]) -> list[Repair]:
        """As repairs of the draft, in order."""
        draft, ordered = self._draft, self._in_order(placed)
        heirs = {one.old: one for one in ordered if one.old}
        limits = [one.old.span[0] for one in ordered if one.old] + [len(draft.text)]
        changes, at, passed = [], 0, 0
        for one in ordered:
            if one.old:
                at, passed = one.old.span[1], passed + 1
                continue
            gap_start = draft.spans[one.gap - 1][1] if one.gap else 0
            gap_end = draft.spans[one.gap][0] if one.gap < len(draft) else len(draft.text)
            at = min(max(at, gap_end if one.leads else gap_start), limits[passed])
            is_a_word = len(one.element) == 1 and all(spaces_around(one.tag, self._wanted.query))
            text = one.tag.text + " " * (is_a_word and draft.text[at - 1 : at] == " ")
            changes.append(
                Repair("tag", _NOWHERE, one.tag.span, (at, at), _NOWHERE, "", text, sure=one.sure)
            )
        starts = [change.target_span[0] for change in changes]
        edges = {edge for repair in self._repairs for edge in repair.suggestion_span}
        sources = {translation: tag.span for tag, translation in self._translated.items()}
        for old in self._present:
            heir, (start, end) = heirs.get(old), old.span
            if heir and heir.tag.text == old.text:
                continue
            is_alone = bisect_left(starts, start - 1) == bisect_right(starts, end + 1)
            is_alone &= edges.isdisjoint((start, end, end + 1))
            if not heir and is_alone and draft.text[start - 1 : end + 1] == f" {old.text} ":
                end += 1
            query_span, new = (heir.tag.span, heir.tag.text) if heir else (_NOWHERE, "")
            spans = sources.get(old, _NOWHERE), query_span, (start, end), _NOWHERE
            changes.append(
                Repair("tag", *spans, draft.text[start:end], new, sure=not heir or heir.sure)
            )
        return sorted(changes, key=lambda change: change.target_span)


def _taking_over(element: Element, tags: list[Tag], *, sure: bool) -> list[_Placed]:
    return [
        _Placed(tag, element, old.gap, sure, old, closes=old.gap > tags[0].gap)
        for tag, old in zip(element, tags, strict=True)
    ]


def _rank(one: _Placed) -> tuple[int, bool, bool, Span]:
    return one.gap, not one.closes, one.leads and not one.closes, one.tag.span


def _precedes(new: _Placed, kept: _Placed) -> bool:
    if new.gap != kept.gap:
        return new.gap < kept.gap
    if new.tag.gap != kept.tag.gap and new.closes != kept.closes:
        return new.closes
    return new.tag.span < kept.tag.span


def _are_nested(a: Element, b: Element) -> bool:
    """Or apart, in the query."""
    first, second = sorted((a, b), key=lambda element: element[0].span)
    return not second[0].span < first[-1].span < second[-1].span
