"""Writes the query's numbers as the target language does."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from paramatch.learning.locales import locale_of

_SEPARATOR = re.compile(r"\D")


class _Number(NamedTuple):
    whole: str
    fraction: str
    group: str
    """The separators as written, or empty."""
    decimal: str


@cache
def _symbols(language: str) -> tuple[str, str]:
    """The group and decimal separators."""
    locale = locale_of(language)
    if locale is None:
        return ",", "."
    symbols = locale.number_symbols["latn"]
    return symbols["group"], symbols["decimal"]


def _read(text: str, decimal: str) -> _Number | None:
    """None for what is no quantity, such as 4.2.1."""
    whole, point, fraction = text.partition(decimal)
    groups = _SEPARATOR.split(whole)
    separators = set(_SEPARATOR.findall(whole))
    if (point and not fraction.isdecimal()) or len(separators) > 1:
        return None
    if separators and (len(groups[0]) > 3 or any(len(group) != 3 for group in groups[1:])):
        return None
    return _Number("".join(groups), fraction, "".join(separators), point)


def _grouped(digits: str, separator: str) -> str:
    first = len(digits) % 3 or 3
    return separator.join([digits[:first], *re.findall("...", digits[first:])])


def in_digits_of(text: str, example: str) -> str:
    """With the example's digits, which may be Arabic or full-width."""
    model = next((c for c in example if c.isdecimal()), "0")
    zero = ord(model) - unicodedata.decimal(model)
    return "".join(chr(zero + unicodedata.decimal(c)) if c.isdecimal() else c for c in text)


def localised(text: str, source_lang: str, target_lang: str) -> str:
    number = _read(text, _symbols(source_lang)[1])
    if number is None:
        return text
    group, decimal = _symbols(target_lang)
    whole = _grouped(number.whole, group) if number.group else number.whole
    return whole + (decimal + number.fraction if number.fraction else "")


def imitated(
    text: str, stored: str, translated: str, source_lang: str, target_lang: str, is_amount: bool
) -> str:
    """The number written as `stored` was in `translated`. CLDR says what that does not show."""
    source_decimal = _symbols(source_lang)[1]
    number, model = _read(text, source_decimal), _read(stored, source_decimal)
    if number is None or model is None:
        return in_digits_of(text, translated)
    group, decimal = _symbols(target_lang) if is_amount else (number.group, number.decimal)
    shown = _SEPARATOR.findall(translated)
    if model.fraction and shown:
        decimal = shown.pop()
    elif model.group:
        decimal = _symbols(target_lang)[1]
    if shown or model.group:
        group = "".join(shown[:1])
    if group == decimal:
        group = "." if decimal == "," else ","
    whole = _grouped(number.whole, group) if number.group or shown else number.whole
    if translated.isdecimal() and stored.isdecimal() and len(translated) > len(stored):
        whole = whole.zfill(len(translated))
    return in_digits_of(whole + (decimal + number.fraction if number.fraction else ""), translated)
