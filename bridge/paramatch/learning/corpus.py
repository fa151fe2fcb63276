"""What learning needs from a memory."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from paramatch.matches import Match, MatchOptions
from paramatch.text.tokens import Tokenizer
from paramatch.units import Unit

DatedPair = tuple[int, str, str, int]
"""A unit's id, source and target, and its date in seconds since 1970, or 0."""


class Corpus(Protocol):
    @property
    def source_lang(self) -> str: ...

    @property
    def target_lang(self) -> str: ...

    @property
    def tokenizer(self) -> Tokenizer: ...

    def count(self) -> int: ...

    def dated_pairs(self, after: int = 0) -> Iterator[DatedPair]:
        """The units with a higher id than `after`, oldest first."""

    def search(self, text: str, options: MatchOptions, /) -> list[Match]: ...

    def unit(self, unit_id: int, /) -> Unit | None: ...


def pairs_of(corpus: Corpus, ids: Iterable[int]) -> Iterator[tuple[int, str, str]]:
    """Each id with its source and target, unless the unit has been removed meanwhile."""
    for unit_id in ids:
        if unit := corpus.unit(unit_id):
            yield unit_id, unit.source, unit.target
