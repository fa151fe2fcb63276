"""Writes a value of the query in the target language: whole, or not at all."""

import re
from decimal import Decimal

from paramatch.text.locales import locale_of
from paramatch.text.tokens import Tokenizer
from paramatch.text.writing.dates import write_date
from paramatch.text.writing.numbers import write_number, write_ordinal
from paramatch.text.writing.spellings import Model, Spelling, Written
from paramatch.text.writing.times import write_time

__all__ = ["ValueWriter", "Written"]

_AMOUNT = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,6})?")
_SMALL = re.compile(r"[0-9]{1,4}")  # as most values are; they need no separators
_POSITION = re.compile(r"%\d+\$")


class ValueWriter:
    """For one query: it remembers all that it has read."""

    def __init__(self, source: Tokenizer, target: Tokenizer) -> None:
        self._source = source
        self._target = target
        # A query's matches have many values in common.
        self._spellings: dict[tuple[str, Tokenizer], Spelling | None] = {}
        self._written: dict[tuple[str, str, str, str, bool | None], Written | None] = {}

    def write(
        self,
        text: str,
        stored: str = "",
        translated: str = "",
        *,
        example: str = "",
        amount: bool | None = None,
    ) -> Written | None:
        """None if `text` is not one value, or cannot be carried whole.

        It is written as `stored`, the value that it replaces, was in `translated`. What that does
        not show, CLDR says, or for a date in words the memory's `example`. `amount` tells a
        quantity (0.5 mg) from a reference (Section 5.1), where that is known.
        """
        if stored == translated and _SMALL.fullmatch(text) and _SMALL.fullmatch(stored or text):
            return Written(text, True)
        asked = text, stored, translated, example, amount
        if asked not in self._written:
            self._written[asked] = self._write(*asked)
        return self._written[asked]

    def _read(self, text: str, tokenizer: Tokenizer) -> Spelling | None:
        if (text, tokenizer) not in self._spellings:
            self._spellings[text, tokenizer] = Spelling.read(text, tokenizer)
        return self._spellings[text, tokenizer]

    def _write(
        self, text: str, stored: str, translated: str, example: str, amount: bool | None
    ) -> Written | None:
        new = self._read(text, self._source)
        if new is None:
            return None
        old = self._read(stored, self._source)
        if new.kind in ("placeholder", "code"):
            return Written(_placeholder(text, stored, translated), True)
        if old and old.kind == "time":
            translated_value = Spelling.read_time(translated, self._target)
        else:
            translated_value = self._read(translated, self._target)
        model = Model(old, translated_value) if old and translated_value else None
        language = self._target.language
        if new.kind == "date":
            written = write_date(new, model, self._read(example, self._target), language)
        elif new.kind == "time":
            written = write_time(new, model, language)
        elif new.kind == "ordinal" or (model and model.translated.kind == "ordinal"):
            written = write_ordinal(new, model, language)
        else:
            written = write_number(new, model, self._target, amount)
        if written and old and old.kind != new.kind:  # the words around it may not fit
            return Written(written.text, False)
        return written

    def changes_plural(self, text: str, stored: str) -> bool:
        """Whether the two numbers give a noun different forms in the target language."""
        numbers = self._read(text, self._source), self._read(stored, self._source)
        locale = locale_of(self._target.language)
        forms = {
            locale.plural_form(abs(Decimal(one.value)))
            for one in numbers
            if locale and one and one.kind == "number" and _AMOUNT.fullmatch(one.value)
        }
        return len(forms) > 1


def _placeholder(text: str, stored: str, translated: str) -> str:
    if stored == "%" + translated:  # Turkish reads %1 as a percentage, and its sign stays
        return text.removeprefix("%")
    position = _POSITION.match(translated)
    if position and text[0] == "%" and not _POSITION.match(text) and not _POSITION.match(stored):
        is_printf = not re.fullmatch(r"%(\d+|[A-Z_]{2,}|[({].*)", text)
        return position[0] + text[1:] if is_printf else text
    return text
