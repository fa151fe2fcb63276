"""What learning needs from a memory."""

from collections.abc import Iterator
from typing import Protocol

from paramatch.matches import Match, MatchOptions
from paramatch.text.tokens import Tokenizer
from paramatch.units import Unit


class Corpus(Protocol):
    @property
    def source_lang(self) -> str: ...

    @property
    def target_lang(self) -> str: ...

    @property
    def tokenizer(self) -> Tokenizer: ...

    def pairs(self) -> Iterator[tuple[int, str, str]]:
        """Every unit as (id, source, target), oldest first."""

    def search(self, text: str, options: MatchOptions, /) -> list[Match]: ...

    def unit(self, unit_id: int, /) -> Unit | None: ...
