"""Gives a suggestion the query's inline tags."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from paramatch.learning import edits
from paramatch.matches import Repair, Span
from paramatch.text.tags import TAG

Locate = Callable[[str, str, Sequence[Span]], list[list[Span]]]
"""Given a source, a target and spans of the source, the parts of each span's translation."""

_PIECE = re.compile(rf"{TAG.pattern}|\w+|\S")
_WORD = re.compile(r"\w+")
_MOST_PIECES = 600  # comparing them takes quadratic time


class _Element(NamedTuple):
    """A tag that stands alone, or an opening tag and its closing one."""

    tags: tuple[str, ...]
    spans: tuple[Span, ...]

    @property
    def shape(self) -> tuple[str, ...]:
        return tuple(map(_shape, self.tags))


def _shape(tag: str) -> str:
    return "</>" if tag[1] == "/" else "<_/>" if tag[-2] == "/" else "<>"


def _elements(text: str) -> list[_Element]:
    elements: list[_Element] = []
    opened: dict[str, int] = {}
    for tag in TAG.finditer(text):
        at = opened.pop(tag[0].replace("</", "<"), None) if tag[0][1] == "/" else None
        if at is None:
            opened[tag[0]] = len(elements)
            elements.append(_Element((tag[0],), (tag.span(),)))
        else:
            elements[at] = _Element((*elements[at].tags, tag[0]), (*elements[at].spans, tag.span()))
    return elements


def _is_nested(text: str) -> bool:
    pairs = sorted((e.spans[0][0], e.spans[1][0]) for e in _elements(text) if len(e.spans) == 2)
    ends: list[int] = []
    for start, end in pairs:
        while ends and ends[-1] < start:
            ends.pop()
        if ends and ends[-1] < end:
            return False
        ends.append(end)
    return True


def _same_places(query: str, source: str) -> dict[Span, Span]:
    """For the query's pieces, tags among them, those that stand in the same place in the source."""
    sides = [list(_PIECE.finditer(text)) for text in (query, source)]
    ours, theirs = (
        [_shape(piece[0]) if TAG.match(piece[0]) else piece[0].lower() for piece in side]
        for side in sides
    )
    if max(len(ours), len(theirs)) > _MOST_PIECES:
        sides = [list(TAG.finditer(text)) for text in (query, source)]
        ours, theirs = ([_shape(tag[0]) for tag in side] for side in sides)
        blocks = [(0, 0, len(ours))] if ours == theirs else []
    else:
        blocks = [*SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()]
    return {
        sides[0][a + k].span(): sides[1][b + k].span() for a, b, size in blocks for k in range(size)
    }


class TagRepair:
    """Renumbers the tags that stay, removes those that went, and places the new ones."""

    def __init__(self, query: str, source: str, target: str, locate: Locate) -> None:
        self._query = query
        self._target = target
        self._locate = locate
        self._wanted = _elements(query)
        self._stored = _elements(source)
        self._places = _same_places(query, source)

    def add_to(self, repairs: list[Repair]) -> bool:
        """False if a tag could not be placed with confidence."""
        present: dict[str, list[Span]] = {}
        for tag in TAG.finditer(self._target):
            if not any(r.target_span[0] <= tag.start() < r.target_span[1] for r in repairs):
                present.setdefault(tag[0], []).append(tag.span())
        # A repair that changes spacing may have written tags back. They are placed afresh.
        for repair in repairs:
            repair.new = TAG.sub("", repair.new)
        usable = {e.spans: e for e in self._stored if all(tag in present for tag in e.tags)}
        heirs: dict[_Element, _Element] = {}
        new = []
        for element in self._wanted:
            if old := usable.pop(tuple(self._places.get(s, (0, 0)) for s in element.spans), None):
                heirs[old] = element
            else:
                new.append(element)

        draft = edits.apply(self._target, repairs + self._renumbered(heirs, present))
        lost = [element for element in new if self._place(element, draft) is None]
        for element in lost:  # better where the stored target has such a tag than nowhere
            if old := next((e for e in usable.values() if e.shape == element.shape), None):
                heirs[usable.pop(old.spans)] = element
        repairs += self._renumbered(heirs, present)
        placed = [element for element in new if element not in lost]
        return self._insert(placed, repairs) and not lost

    def _renumbered(
        self, heirs: dict[_Element, _Element], present: dict[str, list[Span]]
    ) -> list[Repair]:
        repairs = []
        places = {tag: list(spans) for tag, spans in present.items()}
        for old in self._stored:
            heir = heirs.get(old)
            for k, tag in enumerate(old.tags):
                if not places.get(tag):
                    continue
                span = places[tag].pop(0)
                new, query_span = (heir.tags[k], heir.spans[k]) if heir else ("", (0, 0))
                if new != tag:
                    repairs.append(Repair("tag", old.spans[k], query_span, span, span, tag, new))
        return repairs

    def _insert(self, elements: list[_Element], repairs: list[Repair]) -> bool:
        draft = edits.apply(self._target, repairs)
        chosen: list[tuple[int, Span, str]] = []
        is_complete = True
        for element in elements:
            places = self._place(element, draft)
            attempt = sorted(
                [*chosen, *zip(places or (), element.spans, element.tags, strict=False)]
            )
            text = draft
            for place, _, tag in reversed(attempt):
                text = text[:place] + tag + text[place:]
            if places and (_is_nested(text) or not _is_nested(self._query)):
                chosen = attempt
            else:
                is_complete = False
        nowhere = 0, 0
        additions = [
            (place, Repair("tag", nowhere, span, nowhere, nowhere, "", tag))
            for place, span, tag in chosen
        ]
        edits.insert(repairs, additions)
        return is_complete

    def _place(self, element: _Element, draft: str) -> tuple[int, ...] | None:
        """Where its tags go in the draft."""
        at_edges = [self._edge(span, draft) for span in element.spans]
        if None not in at_edges:
            return tuple(place for place in at_edges if place is not None)
        if len(element.spans) == 2:
            return self._translation((element.spans[0][1], element.spans[1][0]), draft)
        start, end = element.spans[0]
        masked = TAG.sub(lambda tag: " " * len(tag[0]), self._query)
        following = _WORD.search(masked, end)
        preceding = [*_WORD.finditer(masked, 0, start)][-1:]
        clings_left = self._query[start - 1].isalnum() or not following
        for word, side in [(w, 1) for w in preceding if clings_left] + [(following, 0)]:
            if word and (found := self._translation(word.span(), draft)):
                return (found[side],)
        return None

    def _edge(self, span: Span, draft: str) -> int | None:
        """The draft's start or end, if only tags stand between this one and the query's."""
        before, after = self._query[: span[0]], self._query[span[1] :]
        if not TAG.sub("", before).strip():
            shared = [tag for tag in TAG.findall(before) if tag in draft]
            return draft.index(shared[-1]) + len(shared[-1]) if shared else 0
        if not TAG.sub("", after).strip():
            shared = [tag for tag in TAG.findall(after) if tag in draft]
            return draft.rindex(shared[0]) if shared else len(draft)
        return None

    def _translation(self, span: Span, draft: str) -> Span | None:
        parts = self._locate(self._query, draft, [span])[0]
        if len(parts) == 1:
            return parts[0]
        words = self._query[slice(*span)].strip()
        found = list(re.finditer(rf"(?<![\w<]){re.escape(words)}(?![\w>])", draft)) if words else []
        return found[0].span() if len(found) == 1 else None
