"""Find a word on one side of a rule and its opposite on the other."""

from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path

from paramatch.paraphrases.lists import Memo, read_list
from paramatch.paraphrases.morphology import Morphology

_CACHED_WORDS = 60_000
_KINDS = ("negation", "antonym", "inflection")


class Opposites:
    """Listed antonyms, words that differ by a reversing affix, and two forms of one word.

    A word has traits: its possible bases, their forms, and the groups of antonyms that they are
    in. Two words clash when one has a trait that the other is against.
    """

    def __init__(
        self, folder: Path, morphology: Morphology, is_negation: Callable[[str], bool]
    ) -> None:
        self._morphology = morphology
        self._is_negation = is_negation
        self._groups: dict[str, list[str]] = {}
        self._rivals: dict[str, list[str]] = {}
        self._members: dict[str, list[str]] = {}
        for line, groups in enumerate(read_list(folder, "antonyms")):
            names = [f"{line} {place}" for place in range(len(groups))]
            for name, group in zip(names, groups, strict=True):
                self._rivals[name] = [other for other in names if other != name]
                self._members[name] = [word for (word,) in group]
                for word in self._members[name]:
                    self._groups.setdefault(word, []).append(name)
        self._alike = {
            (first, second)
            for (entries,) in read_list(folder, "alike")
            for (first,), (second,) in product(entries, entries)
            if first != second
        }
        self._traits = Memo(self._traits_of, _CACHED_WORDS)
        self._against = Memo(self._traits_against, _CACHED_WORDS)
        self.listed = Memo(self._opposites_of, _CACHED_WORDS)

    def objection(self, stored: Sequence[str], query: Sequence[str]) -> str | None:
        # Opposition is symmetric, so one direction's look-up clears nearly every rule.
        traits: tuple[str, ...] = ()
        for word in query:
            traits += self._traits[word]
        for word in stored:
            if not self._against[word].keys().isdisjoint(traits):
                return self._clash(*_without_context(stored, query))
        return None

    def alike(self, stored: Sequence[str], query: Sequence[str]) -> bool:
        """Whether the sides differ only by a pair of words that are listed as alike."""
        stored, query = _without_context(stored, query)
        return len(stored) == len(query) == 1 and (stored[0], query[0]) in self._alike

    def are_opposed(self, word: str, other: str) -> bool:
        return not self._are_alike(word, other) and bool(self._kinds(word, other) - {"inflection"})

    def _opposites_of(self, word: str) -> list[str]:
        others: set[str] = set()
        for trait, kind in self._against[word].items():
            if trait in self._members:
                others.update(self._members[trait])
            elif trait.startswith("not "):
                others.update(self._morphology.negations(trait.removeprefix("not ")))
            elif kind != "inflection":
                others.add(trait)
        return sorted(other for other in others if not self._are_alike(word, other))

    def _kinds(self, word: str, other: str) -> set[str]:
        against = self._against[word]
        return {against[trait] for trait in self._traits[other] if trait in against}

    def _clash(self, stored: Sequence[str], query: Sequence[str]) -> str | None:
        found = set()
        for word, other in product(stored, query):
            if (kinds := self._kinds(word, other)) and not self._excused(word, other):
                found |= kinds
        return next((kind for kind in _KINDS if kind in found), None)

    def _excused(self, word: str, other: str) -> bool:
        # The negations have balanced by now, as in "not possible" and "impossible".
        return self._is_negation(word) != self._is_negation(other) or self._are_alike(word, other)

    def _are_alike(self, word: str, other: str) -> bool:
        traits = product(self._traits[word], self._traits[other])
        return word == other or not self._alike.isdisjoint(traits)

    def _readings(self, word: str) -> set[tuple[str, str]]:
        return set().union(*map(self._morphology.readings, self._morphology.parts(word)))

    def _traits_of(self, word: str) -> tuple[str, ...]:
        traits = set()
        for base, form in self._readings(word):
            traits |= {base, f"{base} {form}", *self._groups.get(base, ())}
            traits.update(f"not {stem}" for stem in self._morphology.negated_stems(base))
        return tuple(traits)

    def _traits_against(self, word: str) -> dict[str, str]:
        against: dict[str, str] = {}
        forms = self._morphology.contrasting_forms
        for base, form in self._readings(word):
            if form in forms:
                against |= {f"{base} {other}": "inflection" for other in forms if other != form}
            for group in self._groups.get(base, ()):
                against |= dict.fromkeys(self._rivals[group], "antonym")
            against |= dict.fromkeys(self._morphology.reversals(base), "antonym")
        for base, _ in self._readings(word):
            against |= dict.fromkeys(
                [f"not {base}", *self._morphology.negated_stems(base)], "negation"
            )
        return against


def _without_context(
    stored: Sequence[str], query: Sequence[str]
) -> tuple[Sequence[str], Sequence[str]]:
    while stored and query and stored[0] == query[0]:
        stored, query = stored[1:], query[1:]
    while stored and query and stored[-1] == query[-1]:
        stored, query = stored[:-1], query[:-1]
    return stored, query
