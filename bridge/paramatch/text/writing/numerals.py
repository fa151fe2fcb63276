"""Finds the whole numbers up to 99, in digits or in words, and the words that give their size."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from paramatch.languages import primary
from paramatch.text.tokens import NUMBER, Tokenizer
from paramatch.text.writing.number_words import LARGEST, durations, number_words
from paramatch.text.writing.spellings import Written, in_capitals_of

Form = Literal["digits", "cardinal", "ordinal", "scale", "duration"]
SPELLED: tuple[Form, ...] = ("cardinal", "ordinal")
DIGITS = len(str(LARGEST))

_ARTICLE = 1, "cardinal"
_MARKUP = re.compile("[<_&~]")  # a tag or a mnemonic
_FARTHEST_MEASURE = 2  # tokens from its number, as in "30 working days"
_Words = tuple[str, ...]


class Numeral(NamedTuple):
    value: int
    span: tuple[int, int]
    form: Form

    @property
    def may_be_article(self) -> bool:
        return (self.value, self.form) == _ARTICLE


class Numerals:
    """Of one language. If CLDR does not spell its numbers out, only digits are found."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._regions = number_words(tokenizer.language)
        self._values: dict[_Words, tuple[int, Form]] = {}
        self._longest: dict[str, int] = defaultdict(int)  # by first word
        self._add(durations(tokenizer.language), "duration")
        for region in self._regions:
            self._add(region.scales(), "scale")
            self._add((pair for series in region.ordinals for pair in series.items()), "ordinal")
            self._add((pair for series in region.cardinals for pair in series.items()), "cardinal")
        self._telling = {
            words[0] for words, (value, form) in self._values.items() if (value, form) != _ARTICLE
        }

    def may_be_spelled_in(self, text: str) -> bool:
        """Far quicker than `find`. False if that would give only digits and articles."""
        return not self._telling.isdisjoint(self._tokenizer.words(text))

    def find(self, text: str) -> list[Numeral]:
        """In order. The longest reading wins, so "quatre-vingt-dix" is one."""
        tokens = [token for token in self._tokenizer.kernel.tokens([text])[0] if token[0] != "-"]
        found: list[Numeral] = []
        read = measurable = 0  # the places up to which tokens are read, and follow a number
        for at, (word, start, end) in enumerate(tokens):
            if word == NUMBER or word.isdecimal():
                measurable = at + 1 + _FARTHEST_MEASURE
                if end - start <= DIGITS and text[start:end].isdecimal():
                    found.append(Numeral(int(text[start:end]), (start, end), "digits"))
            elif word in self._longest and at >= read:
                size, one = self._at_front(tokens[at : at + self._longest[word]])
                if one and (one.form in SPELLED or at < measurable):
                    found.append(one)
                    read = at + size
                    measurable = read + _FARTHEST_MEASURE if one.form == "cardinal" else 0
        return found

    def spell(self, value: int, model: str) -> Written | None:
        """In the gender, case and capitals of `model`. None unless that is a cardinal alone."""
        key = self._key(model)
        old, form = self._values.get(key, (0, None))
        if form != "cardinal" or _MARKUP.search(model):
            return None
        by_region = (
            [one[value] for one in region.cardinals if self._key(one[old]) == key]
            for region in self._regions
        )
        forms = next(filter(None, by_region))
        text = in_capitals_of(model, model.lower(), forms[0], primary(self._tokenizer.language))
        return Written(text, len(set(forms)) == 1)

    def _add(self, spellings: Iterable[tuple[int, str]], form: Form) -> None:
        for value, text in dict.fromkeys(spellings):
            if words := self._key(text):
                self._values[words] = value, form
                self._longest[words[0]] = max(self._longest[words[0]], len(words))

    def _at_front(self, tokens: list[tuple[str, int, int]]) -> tuple[int, Numeral | None]:
        """With the number of its tokens."""
        words = tuple(word for word, _, _ in tokens)
        for size in range(len(words), 0, -1):
            if found := self._values.get(words[:size]):
                return size, Numeral(found[0], (tokens[0][1], tokens[size - 1][2]), found[1])
        return 0, None

    def _key(self, text: str) -> _Words:
        """Writers join the parts of a number with hyphens or with spaces."""
        return tuple(word for word in self._tokenizer.words(text) if word != "-")


@lru_cache(maxsize=32)
def numerals_of(tokenizer: Tokenizer) -> Numerals:
    return Numerals(tokenizer)
