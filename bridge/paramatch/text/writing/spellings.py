"""A value together with how it was written."""

import unicodedata
from typing import NamedTuple

from paramatch.text.tokens import Tokenizer, ValueKind


class Written(NamedTuple):
    text: str
    certain: bool
    """False if the value could be read in two ways, or its form is a guess."""


def in_capitals_of(old: str, usual: str, new: str, language: str) -> str:
    """`new`, as `old` differs from its `usual` spelling. The language has no region."""
    if old.isupper() and not usual.isupper():
        return _upper(new, language)
    if old[0].isupper() == usual[0].isupper():
        return new
    return (new[0].lower() if new[0].isupper() else _upper(new[0], language)) + new[1:]


def _upper(text: str, language: str) -> str:
    return (text.replace("i", "İ") if language in ("tr", "az") else text).upper()


class Spelling(NamedTuple):
    text: str
    language: str
    kind: ValueKind
    value: str
    other_value: str
    fields: dict[str, tuple[int, int]]

    @staticmethod
    def read(text: str, tokenizer: Tokenizer) -> "Spelling | None":
        """None unless all the text is one value."""
        # With nothing after it, the stop of "p.m." would be taken for the sentence's.
        for found in tokenizer.values(text + " ") if text else ():
            if found.span == (0, len(text)):
                readings = found.value, found.other_value
                return Spelling(text, tokenizer.language, found.kind, *readings, found.fields)
        return None

    @staticmethod
    def read_time(text: str, tokenizer: Tokenizer) -> "Spelling | None":
        """For a text that is known to be a time, so that 14.30 is one too."""
        found = Spelling.read(text, tokenizer)
        if found and found.kind == "number":
            found = Spelling.read(text.replace(".", ":"), tokenizer)
        return found and Spelling(text, found.language, found.kind, found.value, "", found.fields)

    def field(self, role: str) -> str:
        return self.text[slice(*self.fields[role])] if role in self.fields else ""

    def with_fields(self, texts: dict[str, str]) -> str:
        text = self.text
        for role, (start, end) in reversed(self.fields.items()):
            text = text[:start] + texts[role] + text[end:]
        return text


class Model(NamedTuple):
    """A value of the stored source, and its translation in the stored target."""

    stored: Spelling
    translated: Spelling


def in_digits_of(text: str, example: str) -> str:
    """With the example's digits, which may be Arabic or full-width."""
    if text.isascii() and example.isascii():
        return text
    model = next((c for c in example if c.isdecimal()), "0")
    zero = ord(model) - unicodedata.decimal(model)
    return "".join(chr(zero + unicodedata.decimal(c)) if c.isdecimal() else c for c in text)
