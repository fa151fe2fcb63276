"""Dates."""

import re
from functools import cache

from paramatch.languages import primary
from paramatch.text import locales, ordinals
from paramatch.text.forms import as_typed, fold
from paramatch.text.writing.spellings import Model, Spelling, Written, in_capitals_of, in_digits_of

_Date = dict[str, int]
"""By y, m and d."""

_DATE = re.compile(r"(?P<y>\d{4})?-+(?P<m>\d\d)(?:-(?P<d>\d\d))?")
_ROLES = {locales.DAY: "d", locales.MONTH_NAME: "M", locales.MONTH_NUMBER: "m", locales.YEAR: "y"}
_SHORT_YEARS = range(1950, 2050)


def _date(value: str) -> _Date:
    found = _DATE.fullmatch(value)
    return {role: int(text) for role, text in found.groupdict().items() if text} if found else {}


def _style(date: Spelling) -> str:
    if any(map(str.isalpha, date.text)):
        return "words"
    return "iso" if date.fields.get("y") == (0, 4) else "digits"


def _order(date: Spelling) -> str:
    return "".join(date.fields).lower()


def _swapped(date: Spelling) -> Spelling:
    """By its other reading, where day and month change places."""
    fields = {{"d": "m", "m": "d"}.get(role, role): span for role, span in date.fields.items()}
    return date._replace(value=date.other_value, other_value=date.value, fields=fields)


def _is_ambiguous(date: Spelling) -> bool:
    return bool(_date(date.other_value)) and _order(date)[-1] == "y"


def _has_one_order(language: str) -> bool:
    return language != "en"  # which with no region may be British or American


def _agreed(model: Model) -> Model | None:
    """With both sides read as the same date. The target's own reading comes first."""
    if model.stored.value == model.translated.value and _date(model.stored.value):
        return model
    for translated in (model.translated, _swapped(model.translated)):
        for stored in (model.stored, _swapped(model.stored)):
            if stored.value == translated.value and _date(stored.value):
                return Model(stored, translated)
    return None


def write_date(
    new: Spelling, model: Model | None, example: Spelling | None, language: str
) -> Written | None:
    if model and model.stored.text == model.translated.text and model.stored.kind != "date":
        model = None
    model = _agreed(model) if model and model.translated.kind == "date" else None
    stored = _date(model.stored.value) if model else {}
    shows_order = stored.get("d") != stored.get("m")
    certain = True
    if _is_ambiguous(new):
        if model and shows_order and _style(model.stored) == "digits":
            new = new if _order(new) == _order(model.stored) else _swapped(new)
        else:
            certain = _has_one_order(new.language)
    date = _date(new.value)

    if not (model and _style(model.stored) == _style(new) and stored.keys() == date.keys()):
        model = None
    if model:
        form = model.translated
    elif _style(new) == "words":
        fits = example and _style(example) == "words" and _date(example.value).keys() == date.keys()
        usual = example if fits else _usual_form(language, "".join(date))
        if usual is None:
            return None
        form = usual
    else:
        form = _form_in_digits(new, language)
    if _style(form) == "digits" and not (model and shows_order):
        if not certain:  # better as the source has it than changed by a guess
            return Written(in_digits_of(new.text, form.text), False)
        certain = _has_one_order(language) or date["d"] > 12 or date["d"] == date["m"]

    is_copied = model and model.stored.text == form.text and _order(form) == _order(new)
    if is_copied and re.sub(r"\d", "", new.text) == re.sub(r"\d", "", form.text):
        return Written(new.text, certain)
    year_form = model.translated if model and model.stored.field("y") != form.field("y") else new
    short_year = len(year_form.field("y")) == 2 and _style(form) != "words"
    return Written(_filled(form, date, short_year), certain)


def _form_in_digits(new: Spelling, language: str) -> Spelling:
    conventions = locales.conventions_of(language)
    is_dotted = "." in new.text and (conventions.date_order == "dmy" or language == "en")
    if _style(new) == "iso" or is_dotted:
        return new._replace(text=in_digits_of(new.text, ""), language=language)
    order = conventions.date_order if _has_one_order(language) else _order(new)
    parts = [(role, in_digits_of(new.field(role), "")) for role in order]
    separator = ("", conventions.date_separator)
    return _joined([parts[0], separator, parts[1], separator, parts[2]], language)


def _joined(parts: list[tuple[str, str]], language: str) -> Spelling:
    """From texts, each with its role or none."""
    text, fields = "", {}
    for role, part in parts:
        if role:
            fields[role] = len(text), len(text) + len(part)
        text += part
    return Spelling(text, language, "date", "", "", fields)


@cache
def _usual_form(language: str, roles: str) -> Spelling | None:
    """A date in words with these fields, as CLDR has it."""
    locale = locales.locale_of(language)
    for pattern in locales.cldr_date_patterns(locale) if locale else ():
        template = re.sub(r"\(.\)", "", locales.date_template(pattern))
        own = [_ROLES[c] for c in template if c in _ROLES]
        has_words = "M" in own or re.search(r"\w", template)
        if locale and has_words and sorted("".join(own).lower()) == sorted(roles):
            month = locale.months["stand-alone" if "L" in pattern else "format"]["wide"][1]
            if month[0].isdigit():  # Korean's 1월
                template = template.replace(locales.MONTH_NAME, locales.MONTH_NUMBER + month[1:])
            samples = {"d": "2", "m": "1", "M": month.rstrip("."), "y": "2000"}
            parts = [(_ROLES[c], samples[_ROLES[c]]) if c in _ROLES else ("", c) for c in template]
            return _joined(parts, language)
    return None


def _filled(form: Spelling, date: _Date, short_year: bool) -> str:
    numbers = [re.sub(r"\D", "", form.field(role)) for role in "dm" if role in form.fields]
    padded = any(int(text[0]) == 0 for text in numbers) or (
        _style(form) != "words" and min(map(len, numbers)) == 2
    )
    texts = {role: f"{number:02}" if padded else str(number) for role, number in date.items()}
    if "y" in date and short_year and date["y"] in _SHORT_YEARS:
        texts["y"] = texts["y"][2:]
    if "d" in date and "M" in form.fields:
        texts["d"] += _day_ending(form, texts["d"])
    texts = {role: in_digits_of(text, form.text) for role, text in texts.items()}
    if "M" in form.fields:
        start, end = form.fields["M"]
        texts["M"], end = _month_name(form, date["m"], end)
        form = form._replace(fields=form.fields | {"M": (start, end)})
    return form.with_fields(texts)


def _day_ending(form: Spelling, day: str) -> str:
    language, old = primary(form.language), re.sub(r"\d", "", form.field("d"))
    if language == "fr":
        return (old if old == "ᵉʳ" else "er") if day == "1" else ""
    if old and (language not in ("es", "it", "pt", "gl") or day == "1"):
        return ordinals.ending(int(day), language, old)[0] or ""
    return ""


def _month_key(name: str, language: str) -> str:
    return " ".join(as_typed(fold(name, language)).replace("ı", "i").split())


@cache
def _months_by_key(language: str) -> dict[str, list[locales.MonthName]]:
    months: dict[str, list[locales.MonthName]] = {}
    for month in locales.conventions_of(language).months:
        months.setdefault(_month_key(month.name, primary(language)), []).append(month)
    return months


def _month_name(form: Spelling, number: int, end: int) -> tuple[str, int]:
    """In the width, case and capitals of the form's own, and the end of what it replaces."""
    language, old = primary(form.language), form.field("M")
    months = _months_by_key(form.language)
    model = months.get(_month_key(old, language), locales.conventions_of(form.language).months)[0]
    name = in_capitals_of(old, model.name, model.series[number], language)
    is_whole = any(not month.abbreviated for month in months.get(_month_key(name, language), ()))
    return name, end + (model.abbreviated and is_whole and form.text[end : end + 1] == ".")
