"""What CLDR calls numbers, millions and lengths of time, in each form that it has."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from itertools import product
from typing import Any, Literal

from paramatch.languages import primary
from paramatch.text.locales import locale_of

LARGEST = 99
_COUNTS = (1, 2, 5)  # which give a noun most of its forms

Series = dict[int, str]
"""The numbers from 1 to `LARGEST`, in one gender and case."""


class NumberWords:
    """Of one region."""

    def __init__(self, locale: str) -> None:
        from unicode_rbnf import RbnfEngine

        self._engine = RbnfEngine.for_language(locale)
        self.cardinals, self.ordinals = self._series("CARDINAL"), self._series("ORDINAL")

    def scales(self) -> Iterator[tuple[int, str]]:
        """The "millions" of "deux millions", with its value."""
        for scale, count in product((10**6, 10**9), _COUNTS):
            text = self._engine.format_number(count * scale).text
            numbers = [one[count] for one in self.cardinals if text.startswith(one[count])]
            if numbers:
                yield scale, text.removeprefix(max(numbers, key=len))

    def _series(self, purpose: Literal["CARDINAL", "ORDINAL"]) -> list[Series]:
        from unicode_rbnf.engine import FormatPurpose, RbnfError

        series: dict[str, Series] = defaultdict(dict)
        with suppress(ValueError, RbnfError):  # it may have no ordinals
            for value in range(1, LARGEST + 1):
                spelled = self._engine.format_number(value, FormatPurpose[purpose])
                for rules, text in spelled.text_by_ruleset.items():
                    series[rules][value] = text
        # The letters that Chinese and Japanese cheques use are everyday words too.
        usual = (one for rules, one in series.items() if "financial" not in rules)
        return [one for one in usual if len(one) == LARGEST]


def number_words(language: str) -> list[NumberWords]:
    """Its own region's first, and then the others', which a memory may have too."""
    from unicode_rbnf import RbnfEngine

    own, base = language.replace("-", "_"), primary(language)
    locales = [one for one in RbnfEngine.get_supported_languages() if one.split("_")[0] == base]
    return list(map(NumberWords, sorted(locales, key=lambda one: one != own)))


def durations(language: str) -> Iterator[tuple[int, str]]:
    """The words from "minutes" to "years", with their milliseconds. "Second" is an ordinal."""
    from babel.dates import TIMEDELTA_UNITS, format_timedelta

    locale = locale_of(language)
    units: list[tuple[Any, int]] = [one for one in TIMEDELTA_UNITS if locale and one[0] != "second"]
    # "In" and "ago" may put the word in another case.
    for (unit, seconds), count, direction in product(units, _COUNTS, (0, 1, -1)):
        time = timedelta(seconds=count * seconds * (direction or 1))
        text = format_timedelta(time, unit, math.inf, bool(direction), locale=locale)
        if found := re.search(r"\d\s*(\S+)", text):
            yield 1000 * seconds, found[1]
