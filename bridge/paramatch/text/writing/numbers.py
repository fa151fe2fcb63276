"""Numbers and ordinals."""

import re
from typing import NamedTuple

from paramatch.languages import primary
from paramatch.text import ordinals
from paramatch.text.locales import conventions_of, locale_of
from paramatch.text.tokens import Tokenizer
from paramatch.text.writing.spellings import Model, Spelling, Written, in_digits_of

_QUANTITY = re.compile(r"[-+±]?\d+(?:\.(\d+))?")
_SIGN = re.compile(r"[^\d.]?")
_SEPARATOR = re.compile(r"\D")
_ARABIC_DIGIT = re.compile("[٠-٩۰-۹]")


class _Number(NamedTuple):
    """Each part as written, or empty."""

    sign: str
    whole: str
    group: str
    decimal: str
    fraction: str


def _parts(text: str, value: str) -> _Number | None:
    """None for what is no quantity, such as 4.2.1."""
    quantity, sign = _QUANTITY.fullmatch(value), _SIGN.match(text)
    if not quantity or not sign:
        return None
    whole, decimal, fraction = text[sign.end() :], "", quantity[1] or ""
    if fraction:
        whole, decimal = whole[: -len(fraction) - 1], whole[-len(fraction) - 1]
    group = "".join(_SEPARATOR.findall(whole)[:1])
    return _Number(sign[0], _SEPARATOR.sub("", whole) or "0", group, decimal, fraction)


def _grouped(digits: str, separator: str, language: str) -> str:
    locale = locale_of(language)
    last, others = locale.decimal_formats[None].grouping if locale else (3, 3)
    groups = [digits[-last:]]
    groups += [digits[max(end - others, 0) : end] for end in range(len(digits) - last, 0, -others)]
    return separator.join(reversed(groups))


def _usual_separators(language: str, digits: str) -> tuple[str, str]:
    """For groups and for decimals."""
    locale = locale_of(language)
    if _ARABIC_DIGIT.search(digits):
        return "٬", "٫"
    symbols = locale.number_symbols["latn"] if locale else {"group": ",", "decimal": "."}
    return symbols["group"], symbols["decimal"]


def _reading(new: Spelling, model: Model | None) -> tuple[str, bool]:
    """Whether 1,250 has a group or decimals, and whether that is certain."""
    if not new.other_value:
        return new.value, True
    separator = _SEPARATOR.findall(new.text)[-1]
    as_group, as_decimal = sorted((new.value, new.other_value), key=lambda value: "." in value)
    stored = model and _parts(model.stored.text, model.stored.value)
    if model and stored and not model.stored.other_value:
        if separator == stored.decimal:
            return as_decimal, True
        if separator == stored.group:
            return as_group, True
    return new.value, separator in _usual_separators(new.language, new.text)


def write_number(
    new: Spelling, model: Model | None, target: Tokenizer, amount: bool | None
) -> Written:
    digits = model.translated.text if model else ""
    if model and not model.stored.kind == model.translated.kind == "number":
        model = None
    value, certain = _reading(new, model)
    number = _parts(new.text, value)
    as_it_is = in_digits_of(new.text, digits)
    if number is None:
        return Written(as_it_is, True)

    stored = shown = None
    if model:
        if (
            model.stored.text == model.translated.text
            and model.stored.value != model.translated.value
        ):
            # Either the source has the target's decimal mark, or its numbers are not localised.
            if new.other_value:
                return Written(as_it_is, False)
        elif model.stored.value in (model.translated.value, model.translated.other_value):
            stored = _parts(model.stored.text, model.stored.value)
            shown = _parts(model.translated.text, model.stored.value)
    group, decimal = _usual_separators(target.language, digits)
    whole, is_grouped = number.whole, bool(number.group)
    if stored and shown:
        if shown.group or stored.group:
            group = shown.group
            is_grouped |= not stored.group and len(whole) >= len(shown.whole)
        if len(shown.whole) > len(stored.whole):
            whole = whole.zfill(len(shown.whole))

    # A plain 5.1 may be a reference, which keeps its point. 0.5 may be a version, but seldom is.
    is_plain = number.decimal == "." and not (number.sign or number.group)
    # A mark that was only copied says nothing of other marks, nor of a number with groups.
    was_copied = stored and shown and stored.decimal == shown.decimal and not shown.group
    if (
        shown
        and shown.decimal
        and not (was_copied and (number.group or number.decimal != shown.decimal))
    ):
        decimal = shown.decimal
    elif is_plain and decimal != "." and not (stored and stored.group):
        certain &= amount is not False if whole == "0" else amount is not None
        decimal = "." if amount is False and whole != "0" else decimal
    if group == decimal:
        group = "." if decimal == "," else ","

    sign = (
        shown.sign if model and shown and value[0] == model.stored.value[0] == "-" else number.sign
    )
    text = sign + (_grouped(whole, group, target.language) if is_grouped else whole)
    text = in_digits_of(text + (decimal + number.fraction if number.fraction else ""), digits)
    # 1.250 with its point kept is a thousand times too much in German.
    read_back = Spelling.read(text, target)
    if read_back and read_back.value != value:
        if amount:
            usual = conventions_of(target.language).decimal
            return Written(text.replace(decimal, usual), certain and bool(number.fraction))
        return Written(text, False)
    return Written(text, certain)


def write_ordinal(new: Spelling, model: Model | None, language: str) -> Written | None:
    """Also a plain number whose model became an ordinal in translation."""
    if not new.value.isdecimal():
        return None
    translated = model.translated.text if model else ""
    digits, old_ending = in_digits_of(new.value, translated), re.sub(r"^\d+", "", translated)
    if model and model.stored.kind == "ordinal":
        if new.kind == "number" or model.translated.kind == "number":  # its stop stands outside
            return Written(digits, True)
    elif new.kind == "number" and primary(language) == "fr" and old_ending in ("er", "ᵉʳ"):
        return Written(digits, False)  # "article 1er" but "article 2"; yet "1er étage", "2e étage"
    is_ordinal = model is not None and model.translated.kind == "ordinal"
    ending, certain = ordinals.ending(
        int(new.value), primary(language), old_ending if is_ordinal else ""
    )
    return Written(digits + ending, certain) if ending else None
