"""Text into the tokens that similarity counts, and the values that a translation carries over."""

import hashlib
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Literal, NamedTuple

from paramatch import __version__, _kernel
from paramatch.languages import normalise, primary
from paramatch.text.forms import fold
from paramatch.text.locales import conventions_of, spelling_conventions
from paramatch.text.splitter import Splitter, Style
from paramatch.text.word_counts import count_words

__all__ = ["MASKS", "NUMBER", "Token", "Tokenizer", "Value", "ValueKind", "fold"]

MASKS = frozenset(_kernel.MASKS)
"""The words of any number, ordinal, date and time, where they are masked."""
NUMBER = _kernel.MASKS[0]

ValueKind = Literal["number", "ordinal", "date", "time", "placeholder", "code"]


class Token(NamedTuple):
    word: str
    """In NFKC and case-folded."""
    start: int
    end: int


class Value(NamedTuple):
    kind: ValueKind
    value: str
    """The same in every language: `-12500.5`, `2021-04-03`, `--04-03`, `14:30`, `%s`."""
    span: tuple[int, int]
    """With a number's sign, and without its unit."""
    unit: str | None
    """Of a number: `kilogram`, `percent`, `EUR`."""
    unit_span: tuple[int, int] | None
    other_value: str
    """What `1.234` or `03/04/21` is by another language's conventions; else empty."""
    fields: dict[str, tuple[int, int]]
    """Of a date: y, m (M if it is named) and d. Of a time: H, i (minutes), s and p (pm)."""

    def may_equal(self, other: "Value") -> bool:
        """Whether one can be the other's translation, units aside."""
        return bool({self.value, self.other_value} & {other.value, other.other_value} - {""})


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
        splitter = Splitter(primary(language), tokenizer)
        conventions = conventions_of if tokenizer == "unicode" else spelling_conventions
        _describe_characters()
        self.language = normalise(language)
        self.kernel = _kernel.Tokenizer(
            splitter, masks, punctuation, splitter.plain_marks(), conventions(self.language)
        )
        self.signature = f"{self.language} {tokenizer} {masks} {punctuation} {_code_version()}"
        """Equal for tokenizers that give the same tokens: a key for caches."""

    def tokens(self, text: str) -> list[Token]:
        return list(map(Token._make, self.kernel.tokens([text])[0]))

    def words(self, text: str) -> list[str]:
        return self.kernel.words([text])[0]

    def words_of_each(self, texts: Sequence[str]) -> list[list[str]]:
        return self.kernel.words(texts)

    def values(self, text: str) -> list[Value]:
        """In order, whatever is masked."""
        return list(map(Value._make, self.kernel.values(text)))

    def count_words(self, text: str) -> int:
        """The words that a translator is paid for."""
        return count_words(text, self.kernel.parts)


@cache
def _describe_characters() -> None:
    characters = map(chr, range(_kernel.DESCRIBED_CHARACTERS))
    _kernel.set_characters("".join(map(unicodedata.category, characters)))


@cache
def _code_version() -> str:
    code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    libraries = version("unicode-segmentation-rs"), version("babel")
    versions = __version__, unicodedata.unidata_version, libraries
    return hashlib.sha256(code + repr(versions).encode()).hexdigest()[:16]
