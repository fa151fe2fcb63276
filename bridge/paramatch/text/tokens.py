"""Text into the tokens that similarity counts."""

import hashlib
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from paramatch import __version__, _kernel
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
        self.kernel = _kernel.Tokenizer(
            splitter, masks, punctuation, PATTERNS, splitter.plain_shapes()
        )
        self.signature = f"{primary(language)} {tokenizer} {masks} {punctuation} {_code_version()}"
        """Equal for tokenizers that give the same tokens: a key for caches."""

    def tokens(self, text: str) -> list[Token]:
        return list(map(Token._make, self.kernel.tokens([text])[0]))

    def words(self, text: str) -> list[str]:
        return self.kernel.words([text])[0]

    def words_of_each(self, texts: Sequence[str]) -> list[list[str]]:
        return self.kernel.words(texts)


@cache
def _code_version() -> str:
    code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    versions = __version__, unicodedata.unidata_version, version("unicode-segmentation-rs")
    return hashlib.sha256(code + repr(versions).encode()).hexdigest()[:16]
