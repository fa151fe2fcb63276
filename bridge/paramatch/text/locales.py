"""How a language writes its values, from CLDR through Babel."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from paramatch.languages import normalise, primary
from paramatch.text import ordinals
from paramatch.text.forms import fold, variant_letters
from paramatch.text.units import UnitSymbol, unit_symbols

if TYPE_CHECKING:
    from babel import Locale

# As in cpp/text/conventions.h.
DAY, MONTH_NAME, MONTH_NUMBER, YEAR = "\1\2\3\4"

# What people write besides CLDR's patterns, in any language and in some.
_COMMON_PATTERNS = (
    *("d MMMM y", "d. MMMM y", "d MMMM, y", "MMMM d, y", "d-MMM-y", "d MMMM", "MMMM y"),
    *("y年M月d日", "y年M月", "M月d日", "y년M월d일", "y년M월", "M월d일"),
)
_OWN_PATTERNS = {
    "en": ("MMMM d y", "MMMM d", "d 'of' MMMM", "d 'of' MMMM y", "d 'of' MMMM, y"),
    "ca": ("d MMMM 'de' y", "MMMM 'de' y"),
    "es": ("d 'de' MMMM 'del' y",),
    "vi": ("d MMMM 'năm' y",),
}


class MonthName(NamedTuple):
    name: str
    number: int
    abbreviated: bool
    series: dict[int, str]
    """All twelve names in the same width and grammatical case."""


@dataclass(frozen=True)
class Conventions:
    """What the kernel needs to read a language. cpp/text/conventions.h describes the fields."""

    language: str
    variant_letters: str
    decimal: str = "."
    percent_first: bool = False
    ordinal_endings: Sequence[str] = ()
    units: Sequence[UnitSymbol] = ()
    months: Sequence[MonthName] = ()
    date_patterns: Sequence[str] = ()
    date_order: str = "dmy"
    date_separator: str = "/"
    before_noon: Sequence[str] = ()
    after_noon: Sequence[str] = ()


@cache
def locale_of(language: str) -> "Locale | None":
    """The nearest that CLDR has, dropping subtags from the end."""
    from babel import Locale, UnknownLocaleError

    subtags = normalise(language).split("-")
    for count in range(len(subtags), 0, -1):
        try:
            return Locale.parse("_".join(subtags[:count]))
        except (UnknownLocaleError, ValueError):
            continue
    return None


def spelling_conventions(language: str) -> Conventions:
    """Enough for words, without loading CLDR."""
    return Conventions(primary(language), variant_letters(primary(language)))


@cache
def conventions_of(language: str) -> Conventions:
    locale, bare = locale_of(language), primary(language)
    if locale is None:
        return Conventions(bare, variant_letters(bare), units=unit_symbols(None))
    short_date = locale.date_formats["short"].pattern
    separator = re.search("[-./]", short_date)
    return Conventions(
        bare,
        variant_letters(bare),
        decimal=locale.number_symbols["latn"]["decimal"],
        percent_first=locale.percent_formats[None].pattern.startswith("%"),
        ordinal_endings=ordinals.endings(bare),
        units=unit_symbols(locale),
        months=list(_month_names(locale)),
        date_patterns=sorted(set(_date_patterns(locale))),
        date_order="".join(sorted("dMy", key=short_date.find)).lower(),
        date_separator=separator[0] if separator else "/",
        before_noon=_day_period(locale, "am"),
        after_noon=_day_period(locale, "pm"),
    )


def _month_names(locale: "Locale") -> Iterator[MonthName]:
    for width in ("wide", "abbreviated"):
        for context in ("format", "stand-alone"):
            # The stop of "janv." may end the sentence too, so it is no part of the name.
            series = {n: name.rstrip(".") for n, name in locale.months[context][width].items()}
            for number, name in series.items():
                month = MonthName(name, number, width == "abbreviated", series)
                if not name[0].isdigit():
                    yield month
                if locale.language == "el":  # whose capitals have no accents
                    yield month._replace(name=fold(name, "el").capitalize())


def _day_period(locale: "Locale", period: str) -> list[str]:
    names = {period.upper(), locale.day_periods["format"]["abbreviated"].get(period, "")}
    if locale.language == "en":
        names |= {period, f"{period[0]}.m.", f"{period[0].upper()}.M."}
    return sorted({form for name in names if name for form in (name, name.rstrip("."))})


def cldr_date_patterns(locale: "Locale") -> list[str]:
    """Those with a month's name come first, from the longest."""
    skeletons = locale.datetime_skeletons
    patterns = [locale.date_formats["long"].pattern]
    keys = "yMMMMd", "yMMMM", "MMMMd", "yMMMd", "yMMM", "MMMd", "yMd"
    patterns += [skeletons[key].pattern for key in keys if key in skeletons]
    return [*patterns, locale.date_formats["medium"].pattern]


def date_template(pattern: str) -> str:
    """A CLDR pattern with one character for each field, and no era or closing word such as `г.`"""
    from babel.dates import tokenize_pattern

    template = ""
    for kind, item in tokenize_pattern(pattern):
        if kind == "chars":
            template += str(item)
        elif item[0] in "ML":
            template += MONTH_NAME if int(item[1]) > 2 else MONTH_NUMBER
        else:
            template += {"d": DAY, "y": YEAR}.get(item[0], "")
    return re.sub(r"[\s.][^\1-\4]*$", "", re.sub(r"\s\s+", " ", template)).strip()


def _date_patterns(locale: "Locale") -> Iterator[str]:
    own = _OWN_PATTERNS.get(locale.language, ())
    for pattern in (*cldr_date_patterns(locale), *own, *_COMMON_PATTERNS):
        template = date_template(pattern)
        if re.fullmatch(r"[\1\3\4./\u200f-]*", template):
            continue  # the kernel knows dates in digits alone
        if MONTH_NUMBER in template and YEAR not in template and not re.search(r"\w", template):
            continue  # "3. 4" is no date without its year
        # Basque has optional letters in brackets.
        for form in (re.sub(r"\(.\)", "", template), re.sub(r"[()]", "", template)):
            if "-" not in form:
                form = re.sub(r"\s*([\1\3\4])\s*", r" \1 ", form)
            yield re.sub(r"\s+", " ", form).replace(" .", ".").strip()
