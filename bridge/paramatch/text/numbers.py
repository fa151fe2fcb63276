"""What counts as one number or date.

Each piece of text has a one-letter *shape*. The kernel masks the shapes of numbers, and joins the
sequences in `PATTERNS`, so that `1 250 000` and `12 March 2020` are one token each.
"""

import re
from functools import cache

WORD = "w"
NUMBER = "n"
_DAY = "d"  # one or two digits
_GROUP = "g"  # three digits
_LAST_GROUP = "h"  # three digits and decimals
_YEAR = "y"
_ORDINAL = "o"
_MONTH = "m"
_LOOSE_MONTH = "M"  # abbreviated or in another case, so perhaps a plain word: may, mar, sept
_LINK = "l"

NUMERIC_DATE = re.compile(
    r"(?<![\w./-])(?:\d{4}([-/])(?:0?[1-9]|1[0-2])\1[0-3]?\d"
    r"|[0-3]?\d([-/])[0-3]?\d\2(?:[12]\d)?\d\d)(?![\w/-]|[.,]\d)"
)

_NUMBER = re.compile(
    r"(?P<d>\d\d?)|(?P<g>\d{3})|(?P<y>\d{4})|(?P<h>\d{3}[.,]\d+)|(?P<n>\d+(?:[.,'’٫٬]\d+)*)"
    r"|(?P<o>\d\d?(?:st|nd|rd|th|er|o))"
)
_LINKS = {"en": ["of"], "es": ["de"], "pt": ["de"], "ca": ["de"], "gl": ["de"]}


def _patterns() -> list[str]:
    patterns = [
        first + _GROUP * groups + last
        for first in (_DAY, _GROUP)
        for groups in range(4)
        for last in (_GROUP, _LAST_GROUP)
    ]
    for day in (_DAY, _ORDINAL):
        patterns += [day + _MONTH, _MONTH + day, day + _LINK + _MONTH]
        for month in (_MONTH, _LOOSE_MONTH, _LOOSE_MONTH + "."):
            starts = [day + month, day + "." + month, month + day, month + day + ","]
            starts += [day + _LINK + month, day + _LINK + month + _LINK]
            patterns += [start + _YEAR for start in starts]
    patterns += [_MONTH + _YEAR, _MONTH + _LINK + _YEAR]
    return sorted(patterns, key=len, reverse=True)


PATTERNS = _patterns()


def digits_shape(piece: str) -> str:
    """The shape of a piece that starts with a digit."""
    found = _NUMBER.fullmatch(piece)
    return found.lastgroup or WORD if found else WORD


@cache
def date_words(language: str) -> dict[str, str]:
    """The shapes of the words that a language's dates hold, as they may be spelled."""
    from babel import Locale, UnknownLocaleError

    try:
        months = Locale.parse(language).months
    except (UnknownLocaleError, ValueError):
        return {}
    shapes = dict.fromkeys(_LINKS.get(language, ()), _LINK)
    for width, shape in (("abbreviated", _LOOSE_MONTH), ("wide", _MONTH)):
        for context in ("format", "stand-alone"):
            for name in months[context][width].values():
                name = name.rstrip(".").rpartition(" ")[2]
                if name.isalpha():
                    spellings = (name.lower(), name.upper(), name.title())
                    shapes |= dict.fromkeys(spellings, _LOOSE_MONTH) | {name: shape}
    return shapes
