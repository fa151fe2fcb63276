"""Changes of meaning, made in a memory's own sources from its own words, in any language."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice, pairwise
from typing import TypeVar

from paramatch.evaluation.cooccurrence import Cooccurrence
from paramatch.evaluation.evidence import Exchanged, Reordered, never, tokenizer_of
from paramatch.evaluation.meaning import Change
from paramatch.evaluation.split import SEED, count_words
from paramatch.units import Unit

_WORDS = range(10, 36)
_MOST_UNITS = 60_000
_UNITS_TRIED = 2000
_SMALL_WORDS, _SMALL_LETTERS = 150, 6  # small words are this frequent and this short
_AFFIX_LETTERS = range(1, 6)
_FEWEST_AFFIXED = 4
_OPTIONS_TRIED = 8
_ROOT_LETTERS = 3  # translations that begin alike may be forms of one word

_Item = TypeVar("_Item")
_Edit = tuple[str, Callable[[str], bool]]  # the query, and the test of a suggestion


def draw_changes(
    units: Sequence[Unit], source_lang: str, target_lang: str, each: int = 40, seed: int = SEED
) -> list[Change]:
    """Up to `each` of every kind. They depend on the units alone, and can be pickled."""
    units = list({unit.source: unit for unit in units[-_MOST_UNITS:]}.values())
    usage = _Usage(units, source_lang, target_lang)
    tokenizer, known = tokenizer_of(source_lang), {unit.source for unit in units}
    fitting = [n for n, unit in enumerate(units) if count_words(unit.source, tokenizer) in _WORDS]
    changes: list[Change] = []
    for kind, make in _KINDS.items():
        chance = random.Random(f"{seed} {kind}")
        edits = (
            (units[number], next(make(_Site(usage, number, chance)), None))
            for number in chance.sample(fitting, min(len(fitting), _UNITS_TRIED))
        )
        made = (Change(kind, unit, *edit) for unit, edit in edits if edit and edit[0] not in known)
        changes += islice(made, each)
    return changes


class _Usage:
    """Where the sources have which words."""

    def __init__(self, units: Sequence[Unit], source_lang: str, target_lang: str) -> None:
        self.units, self.source_lang, self.target_lang = units, source_lang, target_lang
        self.counts = Cooccurrence(units, tokenizer_of(source_lang), tokenizer_of(target_lang))
        sizes = Counter({w: len(u) for w, u in self.counts.with_word.units.items() if w.isalpha()})
        self.words = sorted(sizes)
        self.small = {w for w, _ in sizes.most_common(_SMALL_WORDS) if len(w) <= _SMALL_LETTERS}
        self.between: dict[tuple[str, str], set[str]] = defaultdict(set)
        self.listed_with: dict[str, set[str]] = defaultdict(set)
        self.neighbours: set[tuple[str, str]] = set()
        hyphenated: dict[str, set[str]] = defaultdict(set)
        for words in self.counts.sources:
            self.neighbours.update(pairwise(words))
            for left, word, right in zip(words, words[1:], words[2:], strict=False):
                if word in sizes:
                    self.between[left, right].add(word)
                if word == "-" and left in sizes and len(left) in _AFFIX_LETTERS:
                    hyphenated[left].add(right)
                elif len(word) <= 3 and left in sizes and right in sizes:
                    self.listed_with[left].add(right)
        self.prefixes = sorted(hyphenated, key=lambda one: (-len(hyphenated[one]), one))[:3]
        self.affixed, self.bare = self._affixes(set(sizes))

    @staticmethod
    def _affixes(words: set[str]) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
        by_affix = defaultdict(list)
        for word in words:
            for size in _AFFIX_LETTERS:
                for affix, base in (f"{word[:size]}-", word[size:]), (word[-size:], word[:-size]):
                    if len(base) >= 4 and base in words:
                        by_affix[affix].append((base, word))
        affixed, bare = defaultdict(set), defaultdict(set)
        for pairs in by_affix.values():
            for base, word in pairs if len(pairs) >= _FEWEST_AFFIXED else ():
                affixed[base].add(word)
                bare[word].add(base)
        return affixed, bare


class _Site:
    """One stored unit, and the changes that it allows. Only inner words are changed."""

    def __init__(self, usage: _Usage, number: int, chance: random.Random) -> None:
        self._usage, self._counts, self._number, self._chance = usage, usage.counts, number, chance
        self._unit = usage.units[number]
        self._tokens = tokenizer_of(usage.source_lang).tokens(self._unit.source)
        self._words = [token.word for token in self._tokens]
        self._space = " " if self._unit.source.count(" ") * 3 > len(self._words) else ""

    def replaced(self, small: bool) -> Iterator[_Edit]:
        for at in self._places(small):
            others = self._usage.between.get((self._words[at - 1], self._words[at + 1]), set())
            yield from self._replacing(at, others, small)

    def replaced_by_neighbour(self) -> Iterator[_Edit]:
        for at in self._places(False):
            left, word, right = self._words[at - 1 : at + 2]
            pairs = self._usage.neighbours
            listed = self._usage.listed_with.get(word, ())
            fitting = {w for w in listed if (left, w) in pairs and (w, right) in pairs}
            yield from self._replacing(at, fitting, False)

    def affix_changed(self, added: bool) -> Iterator[_Edit]:
        forms = self._usage.affixed if added else self._usage.bare
        for at in self._places(False):
            yield from self._replacing(at, forms.get(self._words[at], set()), False)

    def prefixed(self) -> Iterator[_Edit]:
        for at in self._places(False):
            for prefix in self._some(set(self._usage.prefixes)):
                if self._words[at - 1] != "-" and (stems := self._new_stems(prefix)):
                    yield self._before(at, f"{prefix}-"), self._test(come=[stems])

    def inserted(self, small: bool) -> Iterator[_Edit]:
        for at in self._shuffled(range(1, len(self._words))):
            others = self._usage.between.get((self._words[at - 1], self._words[at]), set())
            for word in self._some(self._sized(others, small)) if self._words[at].isalpha() else ():
                if self._is_telling(word) and (stems := self._new_stems(word)):
                    yield self._before(at, word + self._space), self._test(come=[stems])

    def deleted(self, small: bool) -> Iterator[_Edit]:
        for at in self._places(small):
            is_natural = (self._words[at - 1], self._words[at + 1]) in self._usage.neighbours
            if is_natural and (gone := self._owned(at)):
                yield self._without(at, at), self._test(gone)

    def swapped(self, values: bool) -> Iterator[_Edit]:
        target = self._counts.targets[self._number]
        stems = {
            at: [self._words[at]] if values else self._owned(at)
            for at in (self._values() if values else self._places(False))
        }
        single = [at for at in stems if len(stems[at]) == 1 and target.count(stems[at][0]) == 1]
        for a, b in map(sorted, combinations(single, 2)):
            shares_place = values or (self._words[a - 1], self._words[b]) in self._usage.neighbours
            if b - a > 2 and shares_place:
                source, first, second = self._unit.source, self._tokens[a], self._tokens[b]
                middle = source[first.end : second.start]
                inner = source[second.start : second.end] + middle + source[first.start : first.end]
                order = sorted(stems[a] + stems[b], key=target.index)
                query = source[: first.start] + inner + source[second.end :]
                yield query, Reordered(self._usage.target_lang, *order)

    def value_changed(self) -> Iterator[_Edit]:
        for at in self._values():
            old = self._words[at]
            new = old[:-1] + self._chance.choice([d for d in "2345678" if d != old[-1]])
            if new not in self._words:
                yield self._with(at, new), self._test([old], [frozenset([new])])

    def unseen(self, replaces: bool) -> Iterator[_Edit]:
        for at in self._places(False):
            a, b = self._chance.choices(self._usage.words, k=2)
            word = a[:4] + b[-4:]
            if (
                word not in self._counts.with_word.units
                and word.isascii() == self._words[at].isascii()
            ):
                text = self._with(at, word) if replaces else self._before(at, word + self._space)
                yield text, never

    def clause_dropped(self) -> Iterator[_Edit]:
        for first, last in self._clauses():
            if gone := [stem for at in range(first + 1, last + 1) for stem in self._owned(at)]:
                yield self._without(first, last), self._test(gone)

    def clause_added(self) -> Iterator[_Edit]:
        other = _Site(self._usage, self._chance.randrange(len(self._usage.units)), self._chance)
        for first, last in other._clauses() if not self._words[-1].isalnum() else ():
            telling = filter(self._is_telling, other._words[first : last + 1])
            if come := list(filter(None, map(self._new_stems, telling))):
                clause = other._unit.source[other._tokens[first].start : other._tokens[last].end]
                yield self._before(len(self._words) - 1, clause), self._test(come=come)

    def _clauses(self) -> list[tuple[int, int]]:
        """From a comma to the last word before the next mark."""
        marks = [at for at, word in enumerate(self._words) if not word[0].isalnum()]
        return self._shuffled(
            [
                (first, end - 1)
                for first, end in pairwise(marks)
                if self._words[first] in ",、" and self._words[end] in ",.;:、。"
                if 2 < end - first <= min(7, len(self._words) // 3)
            ]
        )

    def _replacing(self, at: int, others: set[str], small: bool) -> Iterator[_Edit]:
        """One side must show in the target. A synonym, which shares a translation, is no change."""
        old = self._words[at]
        gone = self._owned(at)
        for new in self._some(self._sized(others, small)) if gone or small else ():
            ours, theirs = (
                {stem[:_ROOT_LETTERS] for stem in self._counts.translations(word).stems}
                for word in (old, new)
            )
            come = self._new_stems(new) if self._is_telling(new) else None
            is_shown = (gone or come) if small else (gone and come)
            if is_shown and new not in self._words and ours.isdisjoint(theirs):
                yield self._with(at, new), self._test(gone, [come] if come else [])

    def _places(self, small: bool) -> list[int]:
        return self._shuffled(
            [
                at
                for at, word in enumerate(self._words[1:-1], 1)
                if word.isalpha() and (word in self._usage.small) == small
                if self._words.count(word) == 1 and self._spelling(at) == word
            ]
        )

    def _values(self) -> list[int]:
        target = self._counts.targets[self._number]
        return self._shuffled(
            [
                at
                for at, word in enumerate(self._words)
                if word.isdecimal() and word != "1"  # which a date may write as an ordinal
                if self._words.count(word) == target.count(word) == 1
            ]
        )

    def _is_telling(self, word: str) -> bool:
        return self._counts.translations(word).is_telling

    def _owned(self, at: int) -> list[str]:
        word = self._words[at]
        return self._counts.owned(word, self._number) if self._is_telling(word) else []

    def _new_stems(self, word: str) -> frozenset[str] | None:
        stems = self._counts.translations(word).stems
        is_new = word not in self._words and stems.isdisjoint(self._counts.targets[self._number])
        return stems if is_new else None

    def _test(self, gone: Sequence[str] = (), come: Sequence[frozenset[str]] = ()) -> Exchanged:
        return Exchanged(self._usage.target_lang, self._unit.target, gone, come)

    def _sized(self, words: set[str], small: bool) -> set[str]:
        return words & self._usage.small if small else words - self._usage.small

    def _some(self, words: set[str]) -> list[str]:
        return self._chance.sample(sorted(words), min(len(words), _OPTIONS_TRIED))

    def _shuffled(self, items: Sequence[_Item]) -> list[_Item]:
        return self._chance.sample(items, len(items))

    def _spelling(self, at: int) -> str:
        return self._unit.source[self._tokens[at].start : self._tokens[at].end]

    def _with(self, at: int, text: str) -> str:
        source, token = self._unit.source, self._tokens[at]
        return source[: token.start] + text + source[token.end :]

    def _before(self, at: int, text: str) -> str:
        return self._with(at, text + self._spelling(at))

    def _without(self, first: int, last: int) -> str:
        source = self._unit.source
        return source[: self._tokens[first].start].rstrip() + source[self._tokens[last].end :]


_KINDS: dict[str, Callable[[_Site], Iterator[_Edit]]] = {
    "word replaced": lambda site: site.replaced(small=False),
    "word replaced by one listed with it": _Site.replaced_by_neighbour,
    "word inserted": lambda site: site.inserted(small=False),
    "word deleted": lambda site: site.deleted(small=False),
    "small word replaced": lambda site: site.replaced(small=True),
    "small word inserted": lambda site: site.inserted(small=True),
    "small word deleted": lambda site: site.deleted(small=True),
    "affix added": lambda site: site.affix_changed(added=True),
    "affix removed": lambda site: site.affix_changed(added=False),
    "hyphenated prefix added": _Site.prefixed,
    "two words swapped": lambda site: site.swapped(values=False),
    "two values swapped": lambda site: site.swapped(values=True),
    "value changed": _Site.value_changed,
    "word replaced by an unseen one": lambda site: site.unseen(replaces=True),
    "unseen word inserted": lambda site: site.unseen(replaces=False),
    "clause dropped": _Site.clause_dropped,
    "clause added": _Site.clause_added,
}
