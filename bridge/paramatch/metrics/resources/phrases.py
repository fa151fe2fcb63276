"""A paraphrase table for looking phrases up, without guards, as both papers use theirs."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby
from operator import itemgetter

from paramatch.metrics.base import Setup
from paramatch.paraphrases.rules import Rule
from paramatch.paraphrases.tables import read_rules


class PhraseTable:
    """A phrase is its words joined by spaces."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        # A set of partners for each phrase would take gigabytes for METEOR's table.
        self._partners: dict[Hashable, bytearray] = defaultdict(bytearray)
        self._longest = 0
        for words, group in groupby(rules, itemgetter(0)):
            partners = [partner for _, partner in group]
            self._longest = max(self._longest, len(words), *map(len, partners))
            listed = "".join(f"{' '.join(partner)}\t" for partner in partners)
            self._partners[" ".join(words)] += listed.encode()

    def partners(self, phrase: Hashable) -> list[str]:
        return self._partners.get(phrase, b"").decode().split("\t")[:-1]

    def find(self, words: Sequence[str]) -> Iterator[tuple[str, int, int]]:
        """(phrase, start, length) for every span that is short enough to be in the table."""
        for start in range(len(words)):
            for length in range(1, min(self._longest, len(words) - start) + 1):
                yield " ".join(words[start : start + length]), start, length

    def pairs(
        self, ours: Collection[Hashable], theirs: Collection[Hashable]
    ) -> Iterator[tuple[Hashable, Hashable]]:
        """Our phrase and theirs, once for each direction in which the table lists them."""
        yield from ((a, b) for b in theirs for a in self.partners(b) if a in ours)
        yield from ((a, b) for a in ours for b in self.partners(a) if b in theirs)


def phrase_table(tables: tuple[str, ...], setup: Setup) -> PhraseTable:
    tokens = Setup(setup.language, setup.tokenizer, setup.mask_numbers, setup.punctuation)
    return _load(tables, tokens)


@lru_cache(maxsize=4)
def _load(tables: tuple[str, ...], setup: Setup) -> PhraseTable:
    return PhraseTable(
        chain.from_iterable(
            read_rules(table, setup.splitter, language=setup.language) for table in tables
        )
    )
