"""The rule: one wording that may stand for another."""

from pathlib import Path

from paramatch.languages import primary

Phrase = tuple[str, ...]
"""Folded words, as the memory's tokenizer gives them."""

Rule = tuple[Phrase, Phrase]
"""The stored words, then the query's. Directed and whole: the kernel reduces it."""

MAX_PHRASE_WORDS = 16

DATA = Path(__file__).parent / "data"


def language_folder(language: str) -> Path:
    """Where a language's guard lists and built-in table are, if it has any."""
    return DATA / primary(language)
