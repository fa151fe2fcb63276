"""A text's inline tags, in pairs where they enclose something, and which of them have moved."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass

from paramatch.learning.tag_places import Side
from paramatch.matches import Span
from paramatch.text.tags import TAG


@dataclass(frozen=True, slots=True)
class Tag:
    text: str
    span: Span
    gap: int
    """How many words and marks precede it."""

    @property
    def shape(self) -> str:
        return "closing" if self.text[1] == "/" else "empty" if self.text[-2] == "/" else "opening"


Element = tuple[Tag, ...]
"""A tag on its own, or the two that enclose some words."""


def tags_of(side: Side) -> list[Tag]:
    ends = [end for _, end in side.spans]
    return [
        Tag(tag[0], tag.span(), bisect_right(ends, tag.start())) for tag in TAG.finditer(side.text)
    ]


def spaces_around(tag: Tag, side: Side) -> tuple[bool, bool]:
    """Whether there is one between it and the word before, and the word after."""
    start = side.spans[tag.gap - 1][1] if tag.gap else 0
    end = side.spans[tag.gap][0] if tag.gap < len(side) else len(side.text)
    before, after = side.text[start : tag.span[0]], side.text[tag.span[1] : end]
    return any(map(str.isspace, before)), any(map(str.isspace, after))


def elements_of(tags: list[Tag], side: Side) -> list[Element]:
    """Word marks a change of format with an empty tag, so two of those may be a pair as well."""
    elements: list[Element] = []
    opened: dict[str, int] = {}
    for tag in tags:
        at = opened.pop(tag.text.replace("</", "<"), None) if tag.shape == "closing" else None
        if tag.shape == "empty" and elements and _encloses(elements[-1], tag, side):
            at = len(elements) - 1
        if at is not None:
            elements[at] += (tag,)
            continue
        if tag.shape == "opening":
            opened[tag.text] = len(elements)
        elements.append((tag,))
    return elements


def _encloses(earlier: Element, tag: Tag, side: Side) -> bool:
    first = earlier[0]
    if len(earlier) > 1 or first.shape != "empty" or first.gap == tag.gap:
        return False
    before, after = spaces_around(first, side)
    ends_a_word = first.gap > 0 and not before and (after or side.marks[first.gap])
    is_a_word = (before and after) or all(spaces_around(tag, side))
    same_name = first.text.rstrip("0123456789/>") == tag.text.rstrip("0123456789/>")
    return same_name and not ends_a_word and not is_a_word


class SamePlaces:
    """Which tag of the stored source stands where each of the query's does."""

    def __init__(self, query: Side, ours: list[Tag], source: Side, theirs: list[Tag]) -> None:
        from rapidfuzz.distance import Levenshtein

        numbers: dict[int | str, int] = {}
        sequences = [
            [
                numbers.setdefault(
                    p.key if p.kind in ("word", "punctuation") else p.kind, len(numbers)
                )
                for p in side.parts
            ]
            for side in (query, source)
        ]
        self._gaps: dict[int, list[int]] = defaultdict(list)
        self.changed_gaps: set[int] = set()
        """Those of the query that touch a difference in words."""
        self._gaps[0].append(0)
        for step in Levenshtein.opcodes(*sequences):
            start, end = step.src_start, step.src_end
            stored_start, stored_end = step.dest_start, step.dest_end
            if step.tag != "equal":
                self.changed_gaps.update(range(start, end + 1))
            if end - start == stored_end - stored_start:
                for k in range(1, end - start + 1):
                    self._gaps[start + k].append(stored_start + k)
            else:
                self._gaps[end].append(stored_end)

        waiting: dict[tuple[int, str], list[Tag]] = defaultdict(list)
        for tag in reversed(theirs):
            waiting[tag.gap, tag.shape].append(tag)
        self.stored: dict[Tag, Tag] = {}
        for tag in ours:
            lists = (waiting[gap, tag.shape] for gap in self._gaps[tag.gap])
            if found := next(filter(None, lists), None):
                self.stored[tag] = found.pop()
