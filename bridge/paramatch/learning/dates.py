"""Writes the query's dates as the stored target writes its own."""

import datetime
import re
from dataclasses import dataclass

from paramatch.languages import primary
from paramatch.learning.locales import MonthName, locale_of, months_of
from paramatch.learning.numbers import in_digits_of
from paramatch.matches import Span

_PART = re.compile(r"(\d+)(st|nd|rd|th|er|[ºo])?([年月日년월일])?|[^\W\d]+")
_UNITS = dict(zip("年月日년월일", "ymdymd", strict=True))
_CJK = ("ja", "ko", "zh")
_ENGLISH_ORDINALS = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}


@dataclass(slots=True)
class _Field:
    span: Span
    text: str
    value: int
    role: str = ""
    """y, m or d, once it is known."""
    ordinal: str = ""
    month: MonthName | None = None


def _fields(text: str, language: str) -> list[_Field]:
    """Of a date in digits alone, the day and the month may be left without roles."""
    fields = []
    for part in _PART.finditer(text):
        if part[1]:
            span = part.start(), max(part.end(1), part.end(2))
            role = "y" if len(part[1]) == 4 else _UNITS.get(part[3], "")
            fields.append(_Field(span, part[1], int(part[1]), role, part[2] or ""))
        elif month := months_of(language).get(part[0].lower()):
            fields.append(_Field(part.span(), part[0], month.number, "m", month=month))
    if len(fields) == 3 and not any(field.role for field in fields):
        fields[2].role = "y"
    rest = [field for field in fields if not field.role]
    if len(rest) == 1:
        rest[0].role = "d"
    elif len(rest) == 2 and (fields[0].role == "y" or max(field.value for field in rest) > 12):
        _settle(fields, day_first=fields[0].role != "y" and rest[0].value > 12)
    return fields


def _settle(fields: list[_Field], *, day_first: bool) -> None:
    rest = [field for field in fields if not field.role]
    for field, role in zip(rest, "dm" if day_first else "md", strict=False):
        field.role = role


def _values(fields: list[_Field]) -> dict[str, int]:
    return {field.role: field.value for field in fields}


def _day_first(language: str) -> bool:
    locale = locale_of(language)
    pattern = locale.date_formats["short"].pattern if locale else "dM"
    return pattern.find("d") < pattern.find("M")


def _settle_by_example(fields: list[_Field], known: list[_Field], language: str) -> None:
    """Give roles to the fields of one date from those of its translation."""
    rest, values = [field for field in fields if not field.role], _values(known)
    if rest:
        is_telling = "d" in values and values["d"] != values.get("m")
        day_first = rest[0].value == values["d"] if is_telling else _day_first(language)
        _settle(fields, day_first=day_first)


def _written(field: _Field, value: int, fields: list[_Field], language: str) -> str:
    if field.month:
        name = field.month.series[value]
        if field.text == field.month.name:
            return name
        return name.upper() if field.text.isupper() else name[0].swapcase() + name[1:]
    if field.role == "y":
        year = value % 100 if len(field.text) == 2 else value if value > 99 else 2000 + value
        return in_digits_of(f"{year:02}", field.text)
    in_words = any(other.month for other in fields)
    others = [other.text for other in fields if other.role != "y" and not other.month]
    is_padded = any(int(text[0]) == 0 for text in others)
    if not in_words and min(map(len, others)) == 2 and primary(language) not in _CJK:
        is_padded = True
    text = in_digits_of(f"{value:02}" if is_padded else str(value), field.text)
    if in_words and primary(language) == "fr":
        return text + ("er" if text == "1" else "")
    if field.ordinal and primary(language) == "en":
        return text + _ENGLISH_ORDINALS.get(value, "th")
    return text + (field.ordinal if value == 1 else "")


def _rewritten(example: str, fields: list[_Field], values: dict[str, int], language: str) -> str:
    for field in reversed(fields):
        start, end = field.span
        new = _written(field, values[field.role], fields, language)
        if field.month and field.month.abbreviated and example[end : end + 1] == ".":
            end += not months_of(language)[new.lower()].abbreviated  # "mai" takes no stop
        example = example[:start] + new + example[end:]
    return example


def imitated(
    text: str, stored: str, translated: str, source_lang: str, target_lang: str
) -> str | None:
    """The date written as `stored` was in `translated`, if they have the same parts."""
    if stored == translated and not any(map(str.isalpha, stored + text)):
        return text
    new, old = _fields(text, source_lang), _fields(stored, source_lang)
    model = _fields(translated, target_lang)
    in_digits = [fields for fields in (new, old) if not any(field.month for field in fields)]
    if all(field.role for field in new) and new in in_digits and new[0].role in "dm":
        _settle(old, day_first=new[0].role == "d")
    _settle_by_example(old, model, source_lang)
    _settle_by_example(model, old, target_lang)
    follows_old = old in in_digits and old[:1] and old[0].role != "y"
    _settle(new, day_first=old[0].role == "d" if follows_old else _day_first(source_lang))
    values = _values(new)
    if sorted(values) != sorted(field.role for field in model) or not 1 <= values["m"] <= 12:
        return None
    return _rewritten(translated, model, values, target_lang)


def localised(text: str, source_lang: str, target_lang: str, example: str = "") -> str:
    """A date in words, written like the memory's `example` or else as CLDR has it.

    One in digits stays as it is: with no translation to go by, 03/04 may be either month.
    """
    from babel.dates import format_date, format_skeleton

    fields, locale = _fields(text, source_lang), locale_of(target_lang)
    values = _values(fields)
    in_words = any(field.month for field in fields) or not _UNITS.keys().isdisjoint(text)
    if not in_words or locale is None or "m" not in values:
        return text
    if len(values) < 3 or sorted(_values(_fields(example, target_lang))) != ["d", "m", "y"]:
        try:
            day = datetime.date(values.get("y", 2000), values["m"], values.get("d", 1))
        except ValueError:
            return text
        skeleton = "yMMMM" if "y" in values else "MMMMd"
        example = (
            format_date(day, "long", locale)
            if len(values) == 3
            else format_skeleton(skeleton, day, locale=locale)
        )
    model = _fields(example, target_lang)
    if sorted(values) != sorted(field.role for field in model):
        return example
    for field in model:  # CLDR's nearest pattern may abbreviate
        if field.month and field.month.abbreviated:
            wide = str(locale.months["format"]["wide"][field.value]).rpartition(" ")[2]
            start, end = field.span
            example = example[:start] + wide + example[end:].removeprefix(".")
            model = _fields(example, target_lang)
    return _rewritten(example, model, values, target_lang)
