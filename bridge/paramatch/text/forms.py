"""Which spellings of a word count as one: character forms, capitals and keyboard mnemonics."""

import re
import unicodedata
from functools import cache

_Table = dict[int, str | None]

# Hebrew's points and cantillation, and Arabic's tatweel and vowel marks.
_OPTIONAL_MARKS: _Table = dict.fromkeys(
    [
        *(code for code in range(0x591, 0x5C8) if unicodedata.category(chr(code)) == "Mn"),
        *(0x640, *range(0x64B, 0x653), 0x670),
    ]
)
# Word processors curl an apostrophe as it is typed, and have hyphens and spaces of their own.
_ALIKE = ("'’\u02bc", "-\u2010\u2011", " \u00a0\u2009\u202f")
_TYPESET_MARKS: _Table = {ord(mark): marks[0] for marks in _ALIKE for mark in marks[1:]}
# Letters that keyboards and old encodings put in the place of the right ones.
_VARIANTS = {
    "fa": ("يىك", "ییک"),
    "ur": ("يك", "یک"),
    "ar": ("یک", "يك"),
    "ro": ("şţŞŢ", "șțȘȚ"),
    "ru": ("ёЁ", "еЕ"),
}
_DOTLESS_I = ("tr", "az", "crh")
_GREEK_ACCENTS = str.maketrans("άέήίόύώΐΰ", "αεηιουωϊϋ")  # which capitals drop

# Not in an entity, a URL's query, or a name such as R&D.
_MNEMONIC = re.compile(r"(?:[_~]|&(?!\w+[;=])(?!(?<=[A-Z]&)[A-Z]))(?=[^\W\d_])")
ADDED_MNEMONIC = re.compile(r"(?<=[^\x00-\x7f])[(（][_&~][A-Za-z0-9][)）]")
"""The key that follows a label in another script."""
_SOFT_HYPHEN = "\u00ad"


def variant_letters(language: str) -> str:
    return _VARIANTS.get(language, ("", ""))[0]


@cache
def _replacements(language: str) -> _Table:
    old, new = _VARIANTS.get(language, ("", ""))
    return _OPTIONAL_MARKS | _TYPESET_MARKS | dict(zip(map(ord, old), new, strict=True))


def spellings(letter: str) -> str:
    """The characters that a reader takes for this one."""
    return next((marks for marks in _ALIKE if letter in marks), letter)


def as_typed(text: str) -> str:
    """With a keyboard's apostrophes, hyphens and spaces."""
    return text if text.isascii() else text.translate(_TYPESET_MARKS)


def normal_form(text: str, language: str) -> str:
    """In NFKC, with its capitals, and without what may be left out or cannot be seen."""
    if not text.isprintable():
        text = "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Cc"))
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", text).translate(_replacements(language))


def fold(text: str, language: str = "") -> str:
    """NFKC and case-folded, as tokens are. The language has no region."""
    if text.isascii() and language not in _DOTLESS_I:
        return text.lower()
    text = unicodedata.normalize("NFKC", text)
    if language in _DOTLESS_I:
        text = text.replace("I", "ı").replace("İ", "i")
    text = unicodedata.normalize("NFKC", text.casefold())
    return text.translate(_GREEK_ACCENTS) if language == "el" else text


def hide_mnemonic(text: str) -> str:
    """The same length of text, with a soft hyphen for its mnemonic's mark.

    Segmentation passes over a soft hyphen, but gives it to what precedes, so it follows the letter.
    """
    found = _MNEMONIC.search(text)
    if not found or text.count(found[0]) > 1:
        return text
    return text[: found.start()] + text[found.end()] + _SOFT_HYPHEN + text[found.end() + 1 :]
