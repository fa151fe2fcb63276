"""The sentences of a unit that holds a whole paragraph, where its two sides can be paired."""

import re
from dataclasses import replace

from paramatch.formats.sentences import sentences
from paramatch.text.tags import TAG
from paramatch.units import Context, Unit

CUT = "x-cut-from-paragraph"
"""The property of a unit whose sides were paired by their order alone."""

_MOST_UNEVEN = 1.5  # how far a sentence's ratio of lengths may be from its paragraph's
_SHORT = 10
_DIGITS = re.compile(r"\d+")


def sentence_units(paragraph: Unit, source_lang: str, target_lang: str) -> list[Unit]:
    """Nothing unless the sides have equally many sentences, and each pair is plausible."""
    sources = list(sentences([paragraph.source], source_lang))
    targets = list(sentences([paragraph.target], target_lang)) if len(sources) > 1 else []
    if len(sources) != len(targets) or not _correspond(sources, targets):
        return []
    properties = {
        k: v for k, v in (paragraph.properties or {}).items() if k not in ("tuid", "segtype")
    }
    around = [None, *sources, None]
    return [
        replace(
            paragraph,
            source=source,
            target=target,
            context=Context(around[at], around[at + 2]),
            properties={**properties, CUT: "yes"},
            source_codes=_codes_in(source, paragraph.source_codes),
            target_codes=_codes_in(target, paragraph.target_codes),
        )
        for at, (source, target) in enumerate(zip(sources, targets, strict=True))
    ]


def _correspond(sources: list[str], targets: list[str]) -> bool:
    sources, targets = ([TAG.sub("", text).strip() for text in side] for side in (sources, targets))
    if not all(sources) or not all(targets):
        return False
    whole_source, whole_target = " ".join(sources), " ".join(targets)
    ratio = len(whole_target) / len(whole_source)
    shared = set(_DIGITS.findall(whole_source)) & set(_DIGITS.findall(whole_target))
    return all(
        1 / _MOST_UNEVEN <= (len(target) + _SHORT) / (len(source) * ratio + _SHORT) <= _MOST_UNEVEN
        and shared.intersection(_DIGITS.findall(source))
        == shared.intersection(_DIGITS.findall(target))
        for source, target in zip(sources, targets, strict=True)
    )


def _codes_in(text: str, codes: dict[str, str] | None) -> dict[str, str] | None:
    return {tag: codes[tag] for tag in TAG.findall(text) if tag in codes} or None if codes else None
