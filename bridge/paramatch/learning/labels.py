"""Letters and signs that a translation copies: "Annex II", "point (b)", the "<" of "n < 5"."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from paramatch.matches import Difference, Match, Repair, Span
from paramatch.text.tags import TAG


class _Kind(NamedTuple):
    label: re.Pattern[str]
    anywhere: str
    """A far looser pattern, which finds one label in a text of any language."""

    def labels(self, text: str) -> dict[Span, str]:
        return {one.span(1): one[1] for one in self.label.finditer(text)}

    def places(self, label: str, text: str) -> list[Span]:
        return [one.span() for one in re.finditer(self.anywhere.format(label), text)]

    def lacking(self, own: str, other: str) -> list[Span]:
        spans = {label: span for span, label in self.labels(own).items()}
        return [span for label, span in spans.items() if not self.places(label, other)]


_CAPITALS, _LETTERS, _SIGNS = "[IVX]{2,5}|[A-Z]", "[ivx]{2,5}|[a-z]", "[<>≤≥=≠]"
_ANY_LABEL = re.compile(f"{_CAPITALS}|{_LETTERS}|{_SIGNS}|[+-]")
_ROMAN, _PRONOUN = re.compile("[IVX]+"), re.compile(r"\b[a-z]+\s(I)\s[a-z]")
_KINDS = (
    # The capital that opens a sentence is a word, unless a stop or a bracket follows.
    _Kind(
        re.compile(rf"(?:(?<=\w\s)|^(?=\w+[.)]))({_CAPITALS})(?![\w'’/]|\.\w)"),
        r"(?<![A-Za-zÀ-ž]){}(?![A-Za-zÀ-ž]|['’][a-zà-ž])",
    ),
    _Kind(re.compile(rf"(?<![^\s)\d])\(?({_LETTERS})\)"), r"(?<![A-Za-zÀ-ž]){}(?=[)）])"),
    _Kind(re.compile(rf"(?<![^\s\d])({_SIGNS})(?![^\s\d])"), "{}"),
    _Kind(re.compile(r"(?<=[\w)] )([+-])(?= [\w(])"), r"(?<![^\W\d])[{}](?![^\W\d])"),
)


def differing_labels(source: str, target: str) -> list[tuple[Span, Span]]:
    """Of one kind, and each lacking in the other text. A lone one may be a word, as "I" is."""
    source, target = _without_tags(source), _without_tags(target)
    found: list[tuple[Span, Span]] = []
    for kind in _KINDS:
        if ours := kind.lacking(source, target):
            theirs = kind.lacking(target, source)
            found += zip(
                _without_pronouns(ours, source, theirs, target),
                _without_pronouns(theirs, target, ours, source),
                strict=False,
            )
    return found


def _without_pronouns(spans: list[Span], text: str, rivals: list[Span], other: str) -> list[Span]:
    """The "I" of "as I said" is no rival of "M. le Maire". That of "annex I" is one of "V"."""
    if any(_ROMAN.fullmatch(other, *span) for span in rivals):
        return spans
    pronouns = {one.span(1) for one in _PRONOUN.finditer(text)}
    return [span for span in spans if span not in pronouns]


class LabelRepair:
    """For one query."""

    def __init__(self, query: str) -> None:
        self._query = query

    def repairs(self, match: Match, differences: Sequence[Difference]) -> Iterator[Repair]:
        """Where one label replaces another, which the stored source and target each have once."""
        for one in differences:
            may_be_one = _ANY_LABEL.fullmatch(self._query, *one.query_span)  # a quick test
            if not may_be_one or one.query_span not in self._asked:
                continue
            kind, new = self._asked[one.query_span]
            source = _without_tags(match.source)
            if old := kind.labels(source).get(one.stored_span):
                places = kind.places(old, _without_tags(match.target))
                is_only_one = len(places) == len(kind.places(old, source)) == 1
                # A target may open with a word of one letter, as Portuguese does with "A".
                if is_only_one and (places[0][0] > 0 or one.stored_span[0] == 0):
                    spans = one.stored_span, one.query_span, places[0], places[0]
                    yield Repair("code", *spans, old, new, sure=True)

    @cached_property
    def _asked(self) -> dict[Span, tuple[_Kind, str]]:
        query = _without_tags(self._query)
        return {span: (kind, new) for kind in _KINDS for span, new in kind.labels(query).items()}


def _without_tags(text: str) -> str:
    return TAG.sub(lambda tag: " " * len(tag[0]), text)
