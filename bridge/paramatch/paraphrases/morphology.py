"""Just enough word structure for the guards: contractions and inflections."""

import tomllib
from pathlib import Path

from paramatch.paraphrases.lists import read_list
from paramatch.paraphrases.rules import Phrase

_SHORTEST_BASE = 3


class Morphology:
    def __init__(self, folder: Path) -> None:
        path = folder / "affixes.toml"
        affixes = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
        self.negative_prefixes: list[str] = affixes.get("negative_prefixes", [])
        self.negative_suffixes: list[str] = affixes.get("negative_suffixes", [])
        self.opposed_prefixes: list[list[str]] = affixes.get("opposed_prefixes", [])
        self.opposed_suffixes: list[list[str]] = affixes.get("opposed_suffixes", [])
        self._endings: dict[str, list[str]] = affixes.get("endings", {})
        self._contractions: dict[str, str] = affixes.get("contractions", {})
        self._clitics: dict[str, str] = affixes.get("clitics", {})
        self._irregular: dict[str, list[str]] = {}
        for (entries,) in read_list(folder, "forms"):
            for (form,) in entries[1:]:
                self._irregular.setdefault(form, []).append(entries[0][0])

    def parts(self, word: str) -> Phrase:
        """The words inside a token: "mustn't" is "must not"."""
        word = word.replace("’", "'").replace("ʼ", "'")
        if word in self._contractions:
            return tuple(self._contractions[word].split())
        if "-" in word.strip("-"):  # only the whitespace tokenizer leaves these whole
            return tuple(part for part in word.split("-") if part)
        for clitic, meaning in self._clitics.items():
            if word.endswith(clitic):
                return (*word.removesuffix(clitic).split(), *meaning.split())
        return (word,)

    def bases(self, word: str) -> set[str]:
        """The word, and all that it might be an inflection of. Not all of these are words."""
        bases = {word, *self._irregular.get(word, ())}
        for ending, replacements in self._endings.items():
            if word.endswith(ending):
                stem = word.removesuffix(ending)
                guesses = [stem + replacement for replacement in replacements]
                if stem[-1:] == stem[-2:-1]:
                    guesses.append(stem[:-1])
                bases.update(guess for guess in guesses if len(guess) >= _SHORTEST_BASE)
        return bases
