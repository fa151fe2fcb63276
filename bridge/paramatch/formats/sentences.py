"""Cuts paragraphs into sentences."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

import sentencex  # type: ignore[import-untyped]

from paramatch.languages import primary

_CLOSING_TAGS = re.compile(r"(?:</[A-Za-z]+[0-9]+>)+")
_WIDE_SPACE = re.compile(r"[^\S\x00-\x7f]")


def sentences(paragraphs: Iterable[str], language: str, *, split: bool = True) -> Iterator[str]:
    for paragraph in paragraphs:
        parts = _split(paragraph, language) if split else [paragraph]
        for at in range(1, len(parts)):
            if closing := _CLOSING_TAGS.match(parts[at]):
                parts[at - 1 : at + 1] = parts[at - 1] + closing[0], parts[at][closing.end() :]
        yield from filter(None, map(str.strip, parts))


def _split(paragraph: str, language: str) -> list[str]:
    # sentencex panics at some spaces that are not ASCII, so it gets a copy with plain ones.
    plain = _WIDE_SPACE.sub(" ", paragraph)
    starts, end = [], 0
    for sentence in filter(None, map(str.strip, sentencex.segment(primary(language), plain))):
        starts.append(plain.index(sentence, end))
        end = starts[-1] + len(sentence)
    return [paragraph[a:b] for a, b in pairwise([0, *starts[1:], len(paragraph)])]
