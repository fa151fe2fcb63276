"""Which target words go with which source words, by counting units alone.

It knows nothing of the aligner, so it can judge what was made with the aligner's help.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_

import numpy as np

from paramatch.text.tokens import Tokenizer
from paramatch.units import Unit

STEM_LETTERS = 5
_APOSTROPHE = re.compile("['’]")
_FEWEST_UNITS = 6
_SAMPLED_UNITS = 60
_COMMONEST = 0.45  # a word in more of the units than this, such as an article, means little
_LEAST_DICE = 0.2
_FAINTEST = 0.04  # the least share of a stem's units that have the word
_LEAST_COVERAGE, _TELLING_DICE = 0.85, 0.7


@dataclass(frozen=True, slots=True)
class Translations:
    stems: frozenset[str]
    """All that may translate the word."""
    is_telling: bool
    """Whether a few of them are in nearly all of its units, and seldom elsewhere."""


def target_words(text: str, tokenizer: Tokenizer) -> list[str]:
    """Elided words, such as the negation in "n'est", stand alone."""
    parts = (part for word in tokenizer.words(text) for part in _APOSTROPHE.split(word))
    return [part for part in parts if part[:1].isalnum()]


def stems_of(words: Iterable[str]) -> list[str]:
    return [word[:STEM_LETTERS] for word in words]


class Cooccurrence:
    def __init__(self, units: Sequence[Unit], source: Tokenizer, target: Tokenizer) -> None:
        self.sources = source.words_of_each([unit.source for unit in units])
        self.targets = [stems_of(target_words(unit.target, target)) for unit in units]
        self.with_word = _Postings(self.sources)
        self._with_stem = _Postings(self.targets)
        self._translations: dict[str, Translations] = {}
        self._dice = cache(self._count_dice)

    def translations(self, word: str) -> Translations:
        if word not in self._translations:
            self._translations[word] = self._find(word)
        return self._translations[word]

    def owned(self, word: str, unit: int) -> list[str]:
        """The stems of a unit's target that translate this word."""
        stems = self.strong_stems(word).intersection(self.targets[unit])
        return [stem for stem in sorted(stems) if self._owns(word, stem, unit)]

    def strong_stems(self, word: str) -> set[str]:
        stems = self.translations(word).stems
        return {stem for stem in stems if self._dice(word, stem) >= _LEAST_DICE}

    def _count_dice(self, word: str, stem: str) -> float:
        both = self.with_word.bits(word) & self._with_stem.bits(stem)
        sizes = len(self.with_word.units[word]) + len(self._with_stem.units[stem])
        return 2 * both.bit_count() / sizes

    def _owns(self, word: str, stem: str, unit: int) -> bool:
        """Whether no other word of the unit goes better with the stem."""
        dice, size = self._dice(word, stem), len(self._with_stem.units[stem])
        for other in self.sources[unit]:
            other_size = len(self.with_word.units[other])
            could_win = 2 * min(size, other_size) > dice * (size + other_size)
            if could_win and self._dice(other, stem) > dice:
                return False
        return True

    def _find(self, word: str) -> Translations:
        everywhere = self.with_word.units.get(word, [])
        is_grammar = len(everywhere) > _COMMONEST * len(self.sources)
        if len(everywhere) < _FEWEST_UNITS or is_grammar or not word[0].isalpha():
            return Translations(frozenset(), False)
        beside = defaultdict(list)
        step = len(everywhere) // _SAMPLED_UNITS + 1
        for unit in everywhere[::step]:
            for stem in set(self.targets[unit]):
                beside[stem].append(unit)
        stems = {
            stem
            for stem, units in beside.items()
            if len(units) > 1 and len(units) * step >= _FAINTEST * len(self._with_stem.units[stem])
            if 2 * sum(self._owns(word, stem, unit) for unit in units[:5]) > len(units[:5])
        }
        strong = (stem for stem in stems if self._dice(word, stem) >= _LEAST_DICE)
        ours, theirs = self.with_word.bits(word), reduce(or_, map(self._with_stem.bits, strong), 0)
        both = (ours & theirs).bit_count()
        dice = 2 * both / (len(everywhere) + theirs.bit_count())
        is_telling = both >= _LEAST_COVERAGE * len(everywhere) and dice >= _TELLING_DICE
        return Translations(frozenset(stems), is_telling)


class _Postings:
    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self.units: dict[str, list[int]] = {}
        for number, row in enumerate(rows):
            for word in set(row):
                self.units.setdefault(word, []).append(number)
        self._size = len(rows)
        self.bits = cache(self._bits)

    def _bits(self, word: str) -> int:
        marks = np.zeros(self._size, dtype=np.bool_)
        marks[self.units[word]] = True
        return int.from_bytes(np.packbits(marks).tobytes())
