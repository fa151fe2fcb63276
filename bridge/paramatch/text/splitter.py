"""The Unicode side of tokenising: cut a run of characters between spaces into pieces.

The kernel asks once for each distinct run and remembers the answer.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Literal

from unicode_segmentation_rs import graphemes, split_word_bounds

from paramatch.text import numbers
from paramatch.text.tags import TAG

Style = Literal["unicode", "whitespace", "fine"]
"""`fine` also cuts at apostrophes, so that concordance finds `article` in `l'article`."""

Traits = tuple[str, int, str, str]
"""Shape; initial (0 uncased, 1 lower, 2 capital); folded text; text with its capitals."""

Piece = tuple[int, int, Traits]

_TAG_TRAITS: Traits = ("t", 0, "", "")
_MARK_SHAPES = {".": ".", ",": ",", "!": "!", "?": "!", ":": "!", "。": "!"}
_PLAIN_MARKS = "()[]{}.,:;!?%&*#/-'\""
_SPACES = re.compile(r"(\s+)")
_APOSTROPHES = re.compile(r"(['’])")


def fold(text: str) -> str:
    """NFKC and case-folded, as tokens are."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


class Splitter:
    def __init__(self, language: str, style: Style, mask_numbers: bool) -> None:
        self._style = style
        self._masks = mask_numbers
        self._date_words = numbers.date_words(language) if mask_numbers else {}
        self._traits: Callable[[str], Traits | None] = lru_cache(1 << 14)(self._describe)

    def __call__(self, runs: list[str]) -> list[list[Piece]]:
        return [self._split(run) for run in runs]

    def plain_shapes(self) -> dict[str, str]:
        """What the kernel needs to split runs of plain ASCII as this would."""
        if self._style != "unicode":
            return {}
        pieces = [*_PLAIN_MARKS, *self._date_words, *("0" * length for length in range(1, 6))]
        return {piece: self._shape(piece) for piece in pieces}

    def _split(self, run: str) -> list[Piece]:
        if "<" not in run:
            return self._pieces(run, 0)
        pieces: list[Piece] = []
        at = 0
        for tag in TAG.finditer(run):
            pieces += self._pieces(run[at : tag.start()], at)
            pieces.append((*tag.span(), _TAG_TRAITS))
            at = tag.end()
        pieces += self._pieces(run[at:], at)
        return pieces

    def _pieces(self, text: str, offset: int) -> list[Piece]:
        if not unicodedata.is_normalized("NFKC", text) and self._style != "whitespace":
            return list(self._normalised_pieces(text, offset))
        pieces = []
        for segment in self._segments(text):
            end = offset + len(segment)
            if traits := self._traits(segment):
                pieces.append((offset, end, traits))
            offset = end
        return pieces

    def _normalised_pieces(self, text: str, offset: int) -> Iterator[Piece]:
        """Normalising comes first, so that `…` is three full stops. The first takes its place."""
        clusters: list[tuple[int, int]] = []
        normal = ""
        for cluster in graphemes(text, True):
            letters = unicodedata.normalize("NFKC", cluster)
            clusters += [(offset, offset + len(cluster))] * len(letters)
            normal += letters
            offset += len(cluster)
        at = done = 0
        for segment in self._segments(normal):
            if traits := self._traits(segment):
                begin, done = max(done, clusters[at][0]), clusters[at + len(segment) - 1][1]
                yield begin, done, traits
            at += len(segment)

    def _segments(self, text: str) -> list[str]:
        if self._style == "whitespace":
            return _SPACES.split(text)
        if self._style == "fine":
            return [part for word in split_word_bounds(text) for part in _APOSTROPHES.split(word)]
        if not self._masks or text.count("-") + text.count("/") < 2:
            return split_word_bounds(text)
        segments: list[str] = []
        at = 0
        for date in numbers.NUMERIC_DATE.finditer(text):
            segments += [*split_word_bounds(text[at : date.start()]), date[0]]
            at = date.end()
        return segments + split_word_bounds(text[at:])

    def _describe(self, segment: str) -> Traits | None:
        """None for what is only spacing, as direction marks and soft hyphens are."""
        cased = unicodedata.normalize("NFKC", segment)
        if not cased.isprintable():
            cased = "".join(c for c in cased if unicodedata.category(c) not in ("Cf", "Cc"))
        if not cased.strip():
            return None
        initial = 2 if cased[0].isupper() else 1 if cased[0].islower() else 0
        return self._shape(cased), initial, fold(cased), cased

    def _shape(self, piece: str) -> str:
        if self._masks and piece[0].isdecimal():
            is_date = numbers.NUMERIC_DATE.fullmatch(piece)
            return numbers.NUMBER if is_date else numbers.digits_shape(piece)
        if not piece[0].isalnum() and all(unicodedata.category(c)[0] == "P" for c in piece):
            return _MARK_SHAPES.get(piece, "p")
        return self._date_words.get(piece, numbers.WORD)
