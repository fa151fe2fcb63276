"""Refuse rules that change what a segment says, whatever table they came from."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from paramatch.paraphrases.lists import Memo, read_list
from paramatch.paraphrases.opposites import Opposites
from paramatch.paraphrases.rules import Phrase, language_folder
from paramatch.text.tokens import NUMBER

Mark = tuple[str, str]
"""A kind, and the first entry of the list line that gave it: ("modal", "must")."""

_LISTS = {
    "negation": "negations",
    "number": "numbers",
    "modal": "modals",
    "quantifier": "quantifiers",
    "pronoun": "pronouns",
    "name": "names",
}


class Guards:
    """One language's lists. Both sides of a rule must carry the same marks in the same order."""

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
        self._openings = {entry[:2] for entry in self._listed if len(entry) > 1}
        self._opposites = Opposites(folder, self._is_negation)
        self._word_marks = Memo(self._marks_of_word)

    def objection(self, stored: Sequence[str], query: Sequence[str]) -> str | None:
        """The kind of meaning that rewriting `stored` as `query` would change, if any."""
        ours, theirs = self._marks(stored), self._marks(query)
        if ours != theirs:
            for kind in _LISTS:
                if [m for m in ours if m[0] == kind] != [m for m in theirs if m[0] == kind]:
                    return kind
        return self._opposites.objection(stored, query)

    def _marks(self, words: Sequence[str]) -> tuple[Mark, ...]:
        if self._openings.isdisjoint(pairwise(words)):
            return sum(map(self._word_marks.__getitem__, words), ())
        return self._marks_by_longest_entry(tuple(words))

    def _marks_by_longest_entry(self, words: Phrase) -> tuple[Mark, ...]:
        marks: tuple[Mark, ...] = ()
        at = 0
        while at < len(words):
            end = at + 1
            if words[at : at + 2] in self._openings:
                end = min(len(words), at + self._longest)
                while end > at + 1 and words[at:end] not in self._listed:
                    end -= 1
            marks += self._word_marks[words[at]] if end == at + 1 else self._listed[words[at:end]]
            at = end
        return marks

    def _marks_of_word(self, word: str) -> tuple[Mark, ...]:
        if (word,) in self._listed:
            return self._listed[word,]
        if word == NUMBER or any(letter.isdigit() for letter in word):
            return (("number", word),)
        parts = self._opposites.morphology.parts(word)
        return self._marks(parts) if parts != (word,) else ()

    def _is_negation(self, word: str) -> bool:
        return ("negation", "") in self._listed.get((word,), ())


def guards_for(language: str) -> Guards | None:
    """None for a language without lists."""
    return _load(language_folder(language))


@cache
def _load(folder: Path) -> Guards | None:
    return Guards(folder) if folder.is_dir() else None
