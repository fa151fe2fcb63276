"""Find a word on one side of a rule and its opposite on the other."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from paramatch.paraphrases.lists import Memo, read_list
from paramatch.paraphrases.morphology import Morphology

_SHORTEST_STEM = 3


class Opposites:
    """Listed antonyms in any inflection, and words that differ by a reversing affix."""

    def __init__(self, folder: Path, is_negation: Callable[[str], bool]) -> None:
        self.morphology = Morphology(folder)
        self._is_negation = is_negation
        # Each group of a line is a camp, named so that no word can be mistaken for it.
        self._camps: dict[str, list[str]] = {}
        self._enemies: dict[str, list[str]] = {}
        for line, groups in enumerate(read_list(folder, "antonyms")):
            camps = [f"{line} {place}" for place in range(len(groups))]
            for camp, group in zip(camps, groups, strict=True):
                self._enemies[camp] = [other for other in camps if other != camp]
                for (word,) in group:
                    self._camps.setdefault(word, []).append(camp)
        self._alike = {
            (first, second)
            for (entries,) in read_list(folder, "alike")
            for (first,) in entries
            for (second,) in entries
        }
        self._bases = Memo(lambda word: tuple(self._bases_of(word)))
        self._against = Memo(self._opposites_of)

    def objection(self, stored: Sequence[str], query: Sequence[str]) -> str | None:
        # Opposition is symmetric, so one direction's look-up clears nearly every rule.
        bases = sum(map(self._bases.__getitem__, query), ())
        for word in stored:
            if not self._against[word].keys().isdisjoint(bases):
                return self._swap(*_without_context(stored, query))
        return None

    def _swap(self, stored: Sequence[str], query: Sequence[str]) -> str | None:
        for word in stored:
            against = self._against[word]
            for other in query:
                kinds = [against[base] for base in self._bases[other] if base in against]
                if kinds and not self._excused(word, other):
                    return min(kinds)
        return None

    def _excused(self, word: str, other: str) -> bool:
        # The negations have balanced by now, as in "not possible" and "impossible".
        if word == other or self._is_negation(word) != self._is_negation(other):
            return True
        return any((a, b) in self._alike for a in self._bases[word] for b in self._bases[other])

    def _bases_of(self, word: str) -> set[str]:
        bases = {b for part in self.morphology.parts(word) for b in self.morphology.bases(part)}
        return bases.union(*(self._camps.get(base, ()) for base in bases))

    def _opposites_of(self, word: str) -> dict[str, str]:
        against: dict[str, str] = {}
        for base in self._bases[word]:
            against.update(dict.fromkeys(self._with_opposed_affix(base), "antonym"))
            against.update(dict.fromkeys(self._enemies.get(base, ()), "antonym"))
        for base in self._bases[word]:
            against.update(dict.fromkeys(self._with_negative_affix(base), "negation"))
        return against

    def _with_negative_affix(self, base: str) -> Iterator[str]:
        if len(base) < _SHORTEST_STEM:
            return
        for prefix in self.morphology.negative_prefixes:
            yield prefix + base
            if base.startswith(prefix) and len(base) - len(prefix) >= _SHORTEST_STEM:
                yield base.removeprefix(prefix)
        for suffix in self.morphology.negative_suffixes:
            yield base + suffix
            if base.endswith(suffix) and len(base) - len(suffix) >= _SHORTEST_STEM:
                yield base.removesuffix(suffix)

    def _with_opposed_affix(self, base: str) -> Iterator[str]:
        for prefixes in self.morphology.opposed_prefixes:
            for prefix in prefixes:
                if base.startswith(prefix) and len(base) - len(prefix) >= _SHORTEST_STEM:
                    stem = base.removeprefix(prefix)
                    yield from (other + stem for other in prefixes if other != prefix)
        for suffixes in self.morphology.opposed_suffixes:
            for suffix in suffixes:
                if base.endswith(suffix) and len(base) - len(suffix) >= _SHORTEST_STEM:
                    stem = base.removesuffix(suffix)
                    yield from (stem + other for other in suffixes if other != suffix)


def _without_context(
    stored: Sequence[str], query: Sequence[str]
) -> tuple[Sequence[str], Sequence[str]]:
    while stored and query and stored[0] == query[0]:
        stored, query = stored[1:], query[1:]
    while stored and query and stored[-1] == query[-1]:
        stored, query = stored[:-1], query[:-1]
    return stored, query
