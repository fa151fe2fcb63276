"""Where in a translation the tags of its source belong."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate
from typing import NamedTuple

from paramatch import _kernel
from paramatch.matches import Span
from paramatch.text.tokens import Tokenizer

Locate = Callable[[str, str, Sequence[Span]], list[list[Span]]]
"""Given a source, a target and spans of the source, the parts of each span's translation."""

_LONGEST_FUNCTION_WORD = 3
_MOST_STRETCH = 1.5  # a translation much longer or shorter has gained or lost a word


class Place(NamedTuple):
    """Among the target's words and marks: a range of them, or an empty one for a gap."""

    start: int
    end: int
    certain: bool


class Side:
    """A text's words and marks. Gap `k` is the one before word `k`."""

    def __init__(self, text: str, tokenizer: Tokenizer) -> None:
        self.text = text
        self.parts: list[_kernel.Part] = tokenizer.kernel.parts(text)
        self.spans = [(part.start, part.end) for part in self.parts]
        self.marks = [part.kind == "punctuation" for part in self.parts]
        self._lengths = list(accumulate((end - start + 1 for start, end in self.spans), initial=0))
        self._tokenizer = tokenizer

    def __len__(self) -> int:
        return len(self.parts)

    def identities(self) -> list[Hashable]:
        """Equal for what stays the same in translation."""
        values = {value.span: value.value for value in self._tokenizer.values(self.text)}
        return [values.get((part.start, part.end), part.key) for part in self.parts]

    def is_short(self, at: int) -> bool:
        """A word that may well be an article or a preposition."""
        start, end = self.spans[at]
        word = self.text[start:end]
        return len(word) <= _LONGEST_FUNCTION_WORD and word.lower() != word.upper()

    def share(self, start: int, end: int) -> float:
        """Of the text's characters, for the words between two gaps."""
        return (self._lengths[end] - self._lengths[start] + 1) / (self._lengths[-1] + 1)

    def outer_marks(self) -> tuple[int, int]:
        """How many stand before the first word, and after the last."""
        if all(self.marks):
            return 0, 0
        return self.marks.index(False), self.marks[::-1].index(False)


class Places:
    """Aligns a source with a target once, and answers for any number of tags."""

    def __init__(self, source: Side, target: Side, locate: Locate) -> None:
        self._source, self._target = source, target
        self._outer_marks = source.outer_marks(), target.outer_marks()
        self._copies = _copies(source.identities(), target.identities())
        starts = {start: j for j, (start, _) in enumerate(target.spans)}
        ends = {end: j for j, (_, end) in enumerate(target.spans)}
        copied = set(self._copies.values())
        self._links = [
            [self._copies[i]]
            if i in self._copies
            else [
                j
                for start, end in found
                if start in starts and end in ends
                for j in range(starts[start], ends[end] + 1)
                if j not in copied
            ]
            for i, found in enumerate(locate(source.text, target.text, source.spans))
        ]
        self._sources: list[list[int]] = [[] for _ in target.spans]
        for i, links in enumerate(self._links):
            for j in links:
                self._sources[j].append(i)
        # By gap: where the translation of all before it ends, and that of all after it starts.
        lasts = (max(links, default=-1) + 1 for links in self._links)
        firsts = (min(links, default=len(target)) for links in reversed(self._links))
        self._ends = list(accumulate(lasts, max, initial=0))
        self._starts = list(accumulate(firsts, min, initial=len(target)))[::-1]

    def around(self, start: int, end: int) -> Place | None:
        """The translation of the source's words between two gaps."""
        first, last = self._edge(start), self._edge(end)
        if first is not None and last is not None and first <= last:
            return Place(first, last, True)
        linked = sorted({j for links in self._links[start:end] for j in links})
        if not any(self._source.marks[start:end]):  # a mark's link to a word is seldom right
            linked = [j for j in linked if not self._target.marks[j]]
        if not linked:
            return None
        runs = [[linked[0]]]
        for j in linked[1:]:
            if any(self._sources[runs[-1][-1] + 1 : j]):
                runs.append([])
            runs[-1].append(j)
        run = max(runs, key=lambda run: sum(not self._target.marks[j] for j in run))
        first, last = run[0], run[-1] + 1
        is_whole = len(runs) == 1 and all(self._links[i] for i in (start, end - 1))
        is_closed = all(self._is_accounted_for(j) for j in (first - 1, last))
        is_even = (
            1 / _MOST_STRETCH
            < (self._target.share(first, last) / self._source.share(start, end))
            < _MOST_STRETCH
        )
        certain = is_whole and is_closed and is_even and self.fits(start, end, first, last)
        # An article with no link of its own often has its translation linked to the noun.
        lost_article = start > 0 and not self._links[start - 1] and self._source.is_short(start - 1)
        if lost_article and last - first > 1 and self._sources[first] == self._sources[first + 1]:
            first += self._target.is_short(first)
        return Place(first, last, certain)

    def fits(self, start: int, end: int, first: int, last: int) -> bool:
        """Whether no link leads out of these two ranges."""
        return all(first <= j < last for links in self._links[start:end] for j in links) and all(
            start <= i < end for sources in self._sources[first:last] for i in sources
        )

    def between(self, gap: int, *, clings_left: bool) -> Place | None:
        """The target's gap for one of the source."""
        if (edge := self._edge(gap)) is not None:
            return Place(edge, edge, True)
        left = self._links[gap - 1] if gap > 0 else []
        right = self._links[gap] if gap < len(self._links) else []
        if left and right and self._ends[gap] <= self._starts[gap]:
            at = self._ends[gap] if clings_left else self._starts[gap]
            return Place(at, at, self._ends[gap] == self._starts[gap])
        if left and (clings_left or not right):
            return Place(max(left) + 1, max(left) + 1, False)
        return Place(min(right), min(right), False) if right else None

    def in_proportion(self, start: int, end: int) -> Place:
        """For want of any evidence."""
        scale = len(self._target) / max(len(self._source), 1)
        first = round(start * scale)
        last = max(round(end * scale), first + (end > start))
        return Place(first, min(last, len(self._target)), False)

    def _is_accounted_for(self, j: int) -> bool:
        """A word with no link may belong to the translation beside it."""
        if not 0 <= j < len(self._target) or self._sources[j] or self._target.marks[j]:
            return True
        return self._target.spans[j][1] - self._target.spans[j][0] <= _LONGEST_FUNCTION_WORD

    def _edge(self, gap: int) -> int | None:
        """For a gap at either end, or beside a mark that cuts both texts in two."""
        source, target = self._source, self._target
        (leading, trailing), (own_leading, own_trailing) = self._outer_marks
        if gap == 0 or (gap <= leading and leading == own_leading):
            return gap
        rest = len(source) - gap
        if rest == 0 or (rest <= trailing and trailing == own_trailing):
            return len(target) - rest
        for i in (gap - 1, gap):
            j = self._copies.get(i)
            cuts = j is not None and self._ends[i] <= j < self._starts[i + 1]
            if j is not None and cuts and source.text[slice(*source.spans[i])] in ":;.!?":
                return j + gap - i
        return None


def _copies(source: list[Hashable], target: list[Hashable]) -> dict[int, int]:
    """The places of what stands once on each side."""
    counts = Counter(source), Counter(target)
    places = {item: j for j, item in enumerate(target)}
    return {
        i: places[item] for i, item in enumerate(source) if counts[0][item] == counts[1][item] == 1
    }
