"""Text into the tokens that similarity counts."""

from collections.abc import Sequence
from typing import NamedTuple

from paramatch import _kernel
from paramatch.languages import primary
from paramatch.text.numbers import PATTERNS
from paramatch.text.splitter import Splitter, Style, fold

__all__ = ["NUMBER", "Token", "Tokenizer", "fold"]

NUMBER: str = _kernel.NUMBER
"""The word of any number or date, where they are masked."""


class Token(NamedTuple):
    word: str
    """In NFKC and case-folded."""
    start: int
    end: int


class Tokenizer:
    """Safe to share between threads. It gets quicker as it meets words again."""

    def __init__(
        self,
        language: str = "en",
        *,
        tokenizer: Style = "unicode",
        mask_numbers: bool = True,
        punctuation: bool = True,
    ) -> None:
        masks = mask_numbers and tokenizer == "unicode"
        splitter = Splitter(primary(language), tokenizer, masks)
        self.kernel = _kernel.Tokenizer(splitter, masks, punctuation, PATTERNS)

    def tokens(self, text: str) -> list[Token]:
        return list(map(Token._make, self.kernel.tokens([text])[0]))

    def words(self, text: str) -> list[str]:
        return self.kernel.words([text])[0]

    def words_of_each(self, texts: Sequence[str]) -> list[list[str]]:
        return self.kernel.words(texts)
