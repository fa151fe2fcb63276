"""The Unicode side of tokenising: cut a run of characters between spaces into pieces.

The kernel asks once for each distinct run and remembers the answer.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Literal

from unicode_segmentation_rs import graphemes, split_word_bounds

from paramatch.text.forms import ADDED_MNEMONIC, fold, hide_mnemonic, normal_form
from paramatch.text.tags import TAG

Style = Literal["unicode", "whitespace", "fine"]
"""`fine` also cuts at apostrophes, so that concordance finds `article` in `l'article`."""

Traits = tuple[str, int, str, str]
"""Shape; initial (0 uncased, 1 lower, 2 capital); folded text; text with its capitals."""

Piece = tuple[int, int, Traits]

# The shapes are those of cpp/text/pieces.h.
_TAG_TRAITS: Traits = ("t", 0, "", "")
_MNEMONIC_TRAITS: Traits = ("k", 0, "", "")
_MARK_SHAPES = {".": ".", "!": "!", "?": "!", ":": "!", "。": "!"}
_PLAIN_MARKS = ",.();:-/‘’“”'\"[]{}!?%*#«»–—"
_NUMBER = re.compile(r"\d+(?:[.,'’٫٬]\d+)*")
_NO_TOKEN = re.compile(f"{TAG.pattern}|{ADDED_MNEMONIC.pattern}")
_MNEMONIC_MARK = re.compile("[_&~]")
_SPACES = re.compile(r"(\s+)")
_APOSTROPHES = re.compile(r"(['’])")


class Splitter:
    def __init__(self, language: str, style: Style) -> None:
        self._language = language
        self._style = style
        self._traits: Callable[[str], Traits | None] = lru_cache(1 << 14)(self._describe)

    def __call__(self, runs: list[str]) -> list[list[Piece]]:
        return [self._split(run) for run in runs]

    def plain_marks(self) -> str:
        """Those that the kernel may split from ASCII words by itself, as this would."""
        return _PLAIN_MARKS if self._style == "unicode" else ""

    def _split(self, run: str) -> list[Piece]:
        mnemonics = self._style != "whitespace" and _MNEMONIC_MARK.search(run) is not None
        if not mnemonics and "<" not in run:
            return self._pieces(run, 0)
        prepare = hide_mnemonic if mnemonics else str
        pieces: list[Piece] = []
        at = 0
        for found in (_NO_TOKEN if mnemonics else TAG).finditer(run):
            pieces += self._pieces(prepare(run[at : found.start()]), at)
            pieces.append((*found.span(), _TAG_TRAITS if found[0][0] == "<" else _MNEMONIC_TRAITS))
            at = found.end()
        return pieces + self._pieces(prepare(run[at:]), at)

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
        return split_word_bounds(text)

    def _describe(self, segment: str) -> Traits | None:
        """None for what is only spacing, as direction marks and soft hyphens are."""
        cased = normal_form(segment, self._language)
        if not cased.strip():
            return None
        initial = 2 if cased[0].isupper() else 1 if cased[0].islower() else 0
        return _shape(cased), initial, fold(cased, self._language), cased


def _shape(piece: str) -> str:
    if piece[0].isalnum():
        return "n" if piece[0].isdecimal() and _NUMBER.fullmatch(piece) else "w"
    is_mark = all(unicodedata.category(c)[0] == "P" for c in piece)
    return _MARK_SHAPES.get(piece, "p") if is_mark else "w"
