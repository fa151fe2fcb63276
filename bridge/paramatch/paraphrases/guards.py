"""Refuse rules that change what a segment says, whatever table they came from."""

import re
import unicodedata
from collections.abc import Sequence, Set
from functools import cache, lru_cache
from pathlib import Path

from paramatch.paraphrases.lists import Memo, read_list
from paramatch.paraphrases.morphology import Morphology
from paramatch.paraphrases.opposites import Opposites
from paramatch.paraphrases.rules import Phrase, language_folder
from paramatch.text.tokens import MASKS

Mark = tuple[str, str]
"""A kind, and the first entry of the list line that gave it: ("modal", "must")."""

_LISTS = {
    "modal": "modals",
    "negation": "negations",
    "number": "numbers",
    "quantifier": "quantifiers",
    "pronoun": "pronouns",
    "name": "names",
    "tense": "tenses",
}
_SCOPED = {"modal", "negation", "quantifier"}
_ADDRESS = re.compile(r"\w\w[.@/_]\w\w")
_NO_WORDS: Set[str] = frozenset()
_CACHED_WORDS = 100_000


class Guards:
    """One language's lists. Both sides of a rule must carry the same marks in order."""

    def __init__(self, folder: Path) -> None:
        self._listed: dict[Phrase, tuple[Mark, ...]] = {}
        for kind, name in _LISTS.items():
            for (entries,) in read_list(folder, name):
                for entry in entries:
                    marks = self._listed.get(entry, ())
                    if all(kind != other for other, _ in marks):
                        meaning = "" if kind == "negation" else " ".join(entries[0])
                        self._listed[entry] = (*marks, (kind, meaning))
        for (entries,) in read_list(folder, "neutral"):
            self._listed.update(dict.fromkeys(entries, ()))
        self._longest = max(map(len, self._listed), default=1)
        self._next_words: dict[str, set[str]] = {}
        for entry in self._listed:
            if len(entry) > 1:
                self._next_words.setdefault(entry[0], set()).add(entry[1])
        self._morphology = Morphology(folder)
        self._opposites = Opposites(folder, self._morphology, self.is_negation)
        self._by_word = Memo(
            lambda word: (self._marks_of_word(word), self._next_words.get(word, _NO_WORDS)),
            _CACHED_WORDS,
        )

    def objection(self, stored: Sequence[str], query: Sequence[str]) -> str | None:
        """The kind of meaning that rewriting `stored` as `query` would change, if any."""
        ours, theirs = self._marks(stored), self._marks(query)
        if ours != theirs and (kind := _changed_kind(ours, theirs)):
            # An affix says "not" in "incorrect", and nothing does in "wrong".
            return None if kind == "negation" and self._opposites.alike(stored, query) else kind
        return self._opposites.objection(stored, query)

    def are_opposed(self, word: str, other: str) -> bool:
        """True of "before" and "after", "row" and "column", "may" and "must", "all" and "some"."""
        return self._opposites.are_opposed(word, other)

    def opposites_of(self, word: str) -> list[str]:
        """Those that `are_opposed` to it. Not all are words."""
        return self._opposites.listed[word]

    def is_negation(self, word: str) -> bool:
        """True of "not", "mustn't" and "impossible"."""
        return ("negation", "") in self._by_word[word][0]

    def _marks(self, words: Sequence[str]) -> tuple[Mark, ...]:
        marks: tuple[Mark, ...] = ()
        next_words = _NO_WORDS
        for word in words:
            if word in next_words:
                return self._marks_by_longest_entry(tuple(words))
            own, next_words = self._by_word[word]
            marks += own
        return marks

    def _marks_by_longest_entry(self, words: Phrase) -> tuple[Mark, ...]:
        marks: tuple[Mark, ...] = ()
        at = 0
        while at < len(words):
            end = at + 1
            own, next_words = self._by_word[words[at]]
            if end < len(words) and words[end] in next_words:
                end = min(len(words), at + self._longest)
                while end > at + 1 and words[at:end] not in self._listed:
                    end -= 1
            marks += own if end == at + 1 else self._listed[words[at:end]]
            at = end
        return marks

    def _marks_of_word(self, word: str) -> tuple[Mark, ...]:
        if (word,) in self._listed:
            return self._listed[word,]
        if word in MASKS or any(map(_is_numeric, word)):
            return (("number", word),)
        if _ADDRESS.search(word):
            return (("name", word),)
        parts = self._morphology.parts(word)
        return self._marks(parts) if parts != (word,) else ()


@lru_cache(1 << 14)
def _changed_kind(ours: tuple[Mark, ...], theirs: tuple[Mark, ...]) -> str | None:
    for kind in _LISTS:
        if [m for m in ours if m[0] == kind] != [m for m in theirs if m[0] == kind]:
            return kind
    # "Not always" is not "always not".
    if [m for m in ours if m[0] in _SCOPED] != [m for m in theirs if m[0] in _SCOPED]:
        return "negation"
    return None


def _is_numeric(letter: str) -> bool:
    return unicodedata.category(letter) in ("Nd", "Nl", "No", "Sc", "Sm")  # ½, € and ≥ too


def guards_for(language: str) -> Guards | None:
    """None for a language without lists."""
    return _load(language_folder(language))


@cache
def _load(folder: Path) -> Guards | None:
    return Guards(folder) if folder.is_dir() else None
