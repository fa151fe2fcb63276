"""The synsets of English words, from WordNet's database files."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from paramatch.errors import FileError
from paramatch.metrics.resources.lines import lines_of

# WordNet's rules of detachment, for nouns, verbs and adjectives, in its own order.
_ENDINGS = [
    rule.split(">")
    for rules in (
        "s> ses>s xes>x zes>z ches>ch shes>sh men>man ies>y",
        "es>e es> ed>e ed> ing>e ing>",
        "er> est> er>e est>e",
    )
    for rule in rules.split()
]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._synsets: dict[str, list[str]] = defaultdict(list)
        self._irregular: dict[str, list[str]] = defaultdict(list)
        for part in ("noun", "verb", "adj", "adv"):
            index = folder / f"index.{part}"
            for number, line in enumerate(lines_of(index), 1):
                if line.startswith(" ") or not (fields := line.split()):
                    continue
                if len(fields) < 7 or not fields[2].isdecimal():
                    raise FileError(index, "this is not a line of WordNet's index", number)
                self._synsets[fields[0]] += [fields[1] + at for at in fields[-int(fields[2]) :]]
            for fields in filter(None, map(str.split, lines_of(folder / f"{part}.exc"))):
                self._irregular[fields[0]] += fields[1:]

    def synsets(self, word: str) -> set[str]:
        """Of the word as written and of its base forms, in every part of speech."""
        forms = [word, *self._base_forms(word)]
        return {synset for form in forms for synset in self._synsets.get(form, ())}

    def _base_forms(self, word: str) -> list[str]:
        if word in self._irregular:
            return self._irregular[word]
        if len(word) > 2 and not word.endswith("ss"):
            for ending, replacement in _ENDINGS:
                base = word.removesuffix(ending) + replacement
                if word.endswith(ending) and base in self._synsets:
                    return [base]
        return []


@cache
def load_wordnet(folder: Path) -> WordNet:
    return WordNet(folder)
