"""What CLDR says of a language, through Babel."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from paramatch.languages import primary

if TYPE_CHECKING:
    from babel import Locale


class MonthName(NamedTuple):
    name: str
    number: int
    abbreviated: bool
    series: dict[int, str]
    """All twelve names in the same width and grammatical case."""


@cache
def locale_of(language: str) -> "Locale | None":
    from babel import Locale, UnknownLocaleError

    for code in (language.replace("-", "_"), primary(language)):
        try:
            return Locale.parse(code)
        except (UnknownLocaleError, ValueError):
            continue
    return None


def _month_names(locale: "Locale") -> Iterator[MonthName]:
    for width in ("wide", "abbreviated"):
        for context in ("format", "stand-alone"):
            names = locale.months[context][width]
            # Catalan has "de gener", and French "janv."; the rest of the date supplies those.
            series = {n: name.rstrip(".").rpartition(" ")[2] for n, name in names.items()}
            for number, name in series.items():
                if not any(map(str.isdigit, name)):
                    yield MonthName(name, number, width == "abbreviated", series)


@cache
def months_of(language: str) -> dict[str, MonthName]:
    """By their names in lower case."""
    locale = locale_of(language)
    months: dict[str, MonthName] = {}
    for month in _month_names(locale) if locale else ():
        months.setdefault(month.name.lower(), month)
    return months
