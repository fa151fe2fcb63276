"""Which words are in use, how they inflect, and what each most likely means."""

import re
from collections import defaultdict
from pathlib import Path

from scripts.english.wordnet import SynsetId, WordNet

# The weight of a first sense that was never tagged, as if it had been this many times.
_UNSEEN_SENSE = 0.5


class Lexicon:
    def __init__(self, wordnet: WordNet, word_lists: Path) -> None:
        self.wordnet = wordnet
        self.american = set((word_lists / "american-english").read_text("utf-8").split())
        self.british = set((word_lists / "british-english").read_text("utf-8").split())
        self.in_use = self.american | self.british
        self._weights: dict[str, dict[SynsetId, float]] = defaultdict(dict)
        for (lemma, pos), senses in wordnet.senses.items():
            forms = {lemma}.union(*self.inflections(lemma, pos).values())
            for rank, sense in enumerate(senses, 1):
                weight = wordnet.counts.get((lemma, sense), 0) + _UNSEEN_SENSE / rank
                for form in forms:
                    self._weights[form][sense] = weight

    def meanings(self, form: str) -> dict[SynsetId, float]:
        """The chance of each sense of a written form, whatever its part of speech."""
        weights = self._weights.get(form, {})
        total = sum(weights.values())
        return {sense: weight / total for sense, weight in weights.items()}

    def is_common(self, phrase: str) -> bool:
        return all(word in self.in_use for word in re.split("[ -]", phrase))

    def inflections(self, lemma: str, pos: str) -> dict[str, set[str]]:
        """The forms in use, by ending. A verb inflects its first word and a noun its last."""
        words = lemma.split(" ")
        if pos not in ("noun", "verb") or words[0] == "be" or (pos == "noun" and "of" in words):
            return {}
        at = 0 if pos == "verb" else len(words) - 1
        return {
            ending: {" ".join([*words[:at], form, *words[at + 1 :]]) for form in forms}
            for ending, forms in self._inflect(words[at], pos).items()
        }

    def _inflect(self, word: str, pos: str) -> dict[str, set[str]]:
        irregular: dict[str, set[str]] = defaultdict(set)
        for form in self.wordnet.irregular.get((word, pos), ()):
            irregular[ending_of(form, pos)].add(form)
        endings = ("s",) if pos == "noun" else ("s", "ing", "ed")
        return {
            ending: (irregular[ending] or {_regular(word, ending)}) & self.in_use
            for ending in endings
        }


def ending_of(form: str, pos: str) -> str:
    """The regular ending that an irregular form stands for."""
    if pos in ("adj", "adv"):
        return "est" if form.endswith("st") else "er"
    if pos == "noun" or form in ("is", "has", "does"):
        return "s"
    if form.endswith("ing"):
        return "ing"
    return "s" if form.endswith("es") else "ed"


def _regular(word: str, ending: str) -> str:
    if ending != "ing" and re.search("[^aeiou]y$", word):
        return word[:-1] + ("ies" if ending == "s" else "ied")
    if ending == "s":
        return word + ("es" if re.search("(s|x|z|ch|sh)$", word) else "s")
    if word.endswith("e") and not (ending == "ing" and word.endswith("ee")):
        return word[:-1] + ending
    return word + ending
