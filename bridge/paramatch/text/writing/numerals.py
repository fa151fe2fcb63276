"""The whole numbers up to 99, which a text may have in digits or in words."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from paramatch.languages import primary
from paramatch.text.tokens import Token, Tokenizer
from paramatch.text.writing.spellings import Written

_DIGITS = 2
_MARKUP = re.compile("[<_&~]")  # a tag or a mnemonic
Form = Literal["digits", "cardinal", "ordinal"]
_Words = tuple[str, ...]
_Series = dict[int, str]


class Numeral(NamedTuple):
    value: int
    span: tuple[int, int]
    form: Form

    @property
    def is_spelled(self) -> bool:
        return self.form != "digits"


class Numerals:
    """Of one language, by CLDR's rules for spelling numbers out. Without those, digits alone."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        locales = _locales_of(tokenizer.language)
        self._cardinals = [_series_in(locale, "cardinal") for locale in locales]
        self._values: dict[_Words, tuple[int, Form]] = {}
        for locale, cardinals in zip(locales, self._cardinals, strict=True):
            self._add(_series_in(locale, "ordinal"), "ordinal")
            self._add(cardinals, "cardinal")
        self._longest: dict[str, int] = defaultdict(int)
        for words in self._values:
            self._longest[words[0]] = max(self._longest[words[0]], len(words))

    def find(self, text: str) -> list[Numeral]:
        """In order. The longest reading wins, so "quatre-vingt-dix" is one."""
        tokens = [token for token in self._tokenizer.tokens(text) if token.word != "-"]
        found: list[Numeral] = []
        for at, (word, start, end) in enumerate(tokens):
            if found and start < found[-1].span[1]:
                continue
            if end - start <= _DIGITS and text[start:end].isdecimal():
                found.append(Numeral(int(text[start:end]), (start, end), "digits"))
            elif word in self._longest:
                found += self._spelled_at_front(tokens[at : at + self._longest[word]])
        return found

    def spell(self, value: int, model: str) -> Written | None:
        """In the gender, case and capitals of `model`. None unless that is a cardinal alone."""
        key = self._key(model)
        old, form = self._values.get(key, (0, None))
        if form != "cardinal" or _MARKUP.search(model):
            return None
        by_locale = (
            [one[value] for one in series if self._key(one[old]) == key]
            for series in self._cardinals
        )
        forms = next(filter(None, by_locale))
        text = forms[0]
        if model[0].isupper():
            text = text.upper() if model.isupper() else text[0].upper() + text[1:]
        return Written(text, len(set(forms)) == 1)

    def _add(self, series: list[_Series], form: Form) -> None:
        spellings = {text: value for one in series for value, text in one.items()}
        self._values |= {self._key(text): (value, form) for text, value in spellings.items()}

    def _spelled_at_front(self, tokens: list[Token]) -> list[Numeral]:
        words = tuple(token.word for token in tokens)
        for size in range(len(words), 0, -1):
            if found := self._values.get(words[:size]):
                return [Numeral(found[0], (tokens[0].start, tokens[size - 1].end), found[1])]
        return []

    def _key(self, text: str) -> _Words:
        """Writers join the parts of a number with hyphens or with spaces."""
        return tuple(word for word in self._tokenizer.words(text) if word != "-")


@lru_cache(maxsize=32)
def numerals_of(tokenizer: Tokenizer) -> Numerals:
    return Numerals(tokenizer)


def _locales_of(language: str) -> list[str]:
    """Its own first, and then those of other regions, whose words a memory may have too."""
    from unicode_rbnf import RbnfEngine

    own, base = language.replace("-", "_"), primary(language)
    locales = [one for one in RbnfEngine.get_supported_languages() if one.split("_")[0] == base]
    return sorted(locales, key=lambda one: one != own)


def _series_in(locale: str, form: Form) -> list[_Series]:
    """One for each gender and case."""
    from unicode_rbnf import FormatPurpose, RbnfEngine
    from unicode_rbnf.engine import RbnfError

    engine = RbnfEngine.for_language(locale)
    series: dict[str, _Series] = defaultdict(dict)
    with suppress(ValueError, RbnfError):  # it may have no ordinals
        for value in range(1, 10**_DIGITS):
            spelled = engine.format_number(value, FormatPurpose[form.upper()])
            for rules, text in spelled.text_by_ruleset.items():
                series[rules][value] = text
    # The letters that Chinese and Japanese cheques use are everyday words too.
    usual = (one for rules, one in series.items() if "financial" not in rules)
    return [one for one in usual if len(one) == 10**_DIGITS - 1]
