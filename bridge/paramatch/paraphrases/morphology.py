"""Just enough word structure for the guards: contractions, inflections and affixes."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from paramatch.paraphrases.lists import read_list
from paramatch.paraphrases.rules import Phrase
from paramatch.text.forms import as_typed

PLAIN = "plain"
"""The form of a word that has no ending."""

_SHORTEST_STEM = 3


class Morphology:
    def __init__(self, folder: Path) -> None:
        path = folder / "affixes.toml"
        affixes = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
        self._negative_prefixes: list[str] = affixes.get("negative_prefixes", [])
        self._negative_suffixes: list[str] = affixes.get("negative_suffixes", [])
        self._opposed_prefixes: list[list[str]] = affixes.get("opposed_prefixes", [])
        self._opposed_suffixes: list[list[str]] = affixes.get("opposed_suffixes", [])
        self._endings: dict[str, dict[str, list[str]]] = affixes.get("endings", {})
        self.contrasting_forms: list[str] = affixes.get("contrasting_forms", [])
        self._contractions: dict[str, str] = affixes.get("contractions", {})
        self._clitics: dict[str, str] = affixes.get("clitics", {})
        self._irregular: dict[str, list[tuple[str, str]]] = {}
        for [(base,)], [(form,)], words in read_list(folder, "forms"):
            for (word,) in words:
                self._irregular.setdefault(word, []).append((base, form))

    def parts(self, word: str) -> Phrase:
        """The words inside a token: "mustn't" is "must not"."""
        word = as_typed(word)
        if word in self._contractions:
            return tuple(self._contractions[word].split())
        if "-" in word.strip("-"):  # only the whitespace tokenizer leaves these whole
            return tuple(part for part in word.split("-") if part)
        for clitic, meaning in self._clitics.items():
            if word.endswith(clitic):
                return (*word.removesuffix(clitic).split(), *meaning.split())
        return (word,)

    def readings(self, word: str) -> set[tuple[str, str]]:
        """Each base that the word might be a form of, with that form. Not all are words."""
        readings = {(word, PLAIN), *self._irregular.get(word, ())}
        for form, endings in self._endings.items():
            for ending, replacements in endings.items():
                if word.endswith(ending):
                    stem = word.removesuffix(ending)
                    bases = [stem + replacement for replacement in replacements]
                    if stem[-1:] == stem[-2:-1]:
                        bases.append(stem[:-1])
                    readings.update((base, form) for base in bases if len(base) >= _SHORTEST_STEM)
        return readings

    def negated_stems(self, base: str) -> list[str]:
        """What is left when a negative affix is taken off: "lock" for "unlock"."""
        stems = [base.removeprefix(p) for p in filter(base.startswith, self._negative_prefixes)]
        stems += [base.removesuffix(s) for s in filter(base.endswith, self._negative_suffixes)]
        return [stem for stem in stems if len(stem) >= _SHORTEST_STEM]

    def negations(self, base: str) -> list[str]:
        """The reverse, by prefixes: "unlock" for "lock"."""
        return [prefix + base for prefix in self._negative_prefixes]

    def reversals(self, base: str) -> Iterator[str]:
        """The base with an affix swapped for its opposite: "download" for "upload"."""
        for row in self._opposed_prefixes:
            for prefix in filter(base.startswith, row):
                if len(stem := base.removeprefix(prefix)) >= _SHORTEST_STEM:
                    yield from (other + stem for other in row if other != prefix)
        for row in self._opposed_suffixes:
            for suffix in filter(base.endswith, row):
                if len(stem := base.removesuffix(suffix)) >= _SHORTEST_STEM:
                    yield from (stem + other for other in row if other != suffix)
