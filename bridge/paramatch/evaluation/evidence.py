"""Tests of whether a suggestion has followed a change in its source."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from paramatch.evaluation.cooccurrence import STEM_LETTERS, stems_of, target_words
from paramatch.text.tokens import Tokenizer


@cache
def tokenizer_of(language: str) -> Tokenizer:
    return Tokenizer(language, mask_numbers=False)


@dataclass(frozen=True, slots=True)
class Exchanged:
    """Against the stored target, some stems must be fewer and others more."""

    language: str
    target: str
    gone: Sequence[str] = ()
    come: Sequence[frozenset[str]] = ()
    """For each new word, the stems of which any will do."""

    def __call__(self, suggestion: str) -> bool:
        tokenizer = tokenizer_of(self.language)
        old, new = (target_words(text, tokenizer) for text in (self.target, suggestion))
        before, after = stems_of(old), stems_of(new)

        def has_come(stem: str) -> bool:
            in_compound = sum(stem in word for word in new) > sum(stem in word for word in old)
            is_long = len(stem) >= STEM_LETTERS - 1
            return after.count(stem) > before.count(stem) or (is_long and in_compound)

        return all(after.count(stem) < before.count(stem) for stem in self.gone) and all(
            any(map(has_come, stems)) for stems in self.come
        )


@dataclass(frozen=True, slots=True)
class Reordered:
    """The stem that came later in the stored target must now come earlier."""

    language: str
    earlier: str
    later: str

    def __call__(self, suggestion: str) -> bool:
        text = " ".join(["", *target_words(suggestion, tokenizer_of(self.language)), ""])
        earlier, later = (
            text.find(stem if len(stem) == STEM_LETTERS else f" {stem} ")
            for stem in (self.earlier, self.later)
        )
        return 0 <= later < earlier


def never(suggestion: str) -> bool:
    """Nothing can translate a word that does not exist, so the suggestion must be flagged."""
    return False
