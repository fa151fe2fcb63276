"""Letters and signs that a translation copies: "Annex II", "point (b)", the "<" of "n < 5"."""

import re

from paramatch.matches import Span
from paramatch.text.tags import TAG

# What is a label of each kind, and the far looser test of whether the other text has it.
_KINDS = (
    (re.compile(r"(?<=\w\s)([IVX]{2,5}|[A-Z])(?![\w'’/]|\.\w)"), "(?<![A-Za-z]){}(?![A-Za-z])"),
    (re.compile(r"(?<![^\s)\d])\(?([ivx]{2,5}|[a-z])\)"), "(?<![A-Za-z]){}[)）.]"),
    (re.compile(r"(?<![^\s\d])([<>≤≥])(?![^\s\d])"), "{}"),
)


def differing_labels(source: str, target: str) -> list[tuple[Span, Span]]:
    """Of one kind, and each lacking in the other text. A lone one may be a word, as "I" is."""
    texts = [TAG.sub(lambda tag: " " * len(tag[0]), text) for text in (source, target)]
    found: list[tuple[Span, Span]] = []
    for kind in _KINDS:
        if ours := _lacking(*kind, *texts):
            found += zip(ours, _lacking(*kind, *texts[::-1]), strict=False)
    return found


def _lacking(label: re.Pattern[str], anywhere: str, own: str, other: str) -> list[Span]:
    spans = {one[1]: one.span(1) for one in label.finditer(own)}
    return [span for text, span in spans.items() if not re.search(anywhere.format(text), other)]
