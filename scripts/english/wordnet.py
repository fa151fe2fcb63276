"""Read the WordNet 3.0 database files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
ANTONYM, SIMILAR, USAGE, DERIVED = "!", "&", ";u", "+"

_BY_LETTER = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_BY_DIGIT = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
_POSITION_MARKER = re.compile(r"\(\w+\)$")

SynsetId = tuple[str, str]
"""The part of speech and the offset."""


@dataclass(frozen=True, slots=True)
class Pointer:
    symbol: str
    synset: SynsetId
    from_word: int
    """Counted from 1. Zero means the whole synset."""
    to_word: int


@dataclass(frozen=True, slots=True)
class Synset:
    pos: str
    topic: int
    """The number of the lexicographer's file."""
    is_satellite: bool
    words: list[str]
    pointers: list[Pointer]

    def linked(self, symbol: str) -> list[Pointer]:
        return [pointer for pointer in self.pointers if pointer.symbol == symbol]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.synsets: dict[SynsetId, Synset] = {}
        self.senses: dict[tuple[str, str], list[SynsetId]] = {}
        """By lemma and part of speech, the commonest first."""
        self.irregular: dict[tuple[str, str], list[str]] = defaultdict(list)
        self.counts: dict[tuple[str, SynsetId], int] = defaultdict(int)
        """How often a lemma was tagged with a sense."""
        for pos in PARTS_OF_SPEECH:
            for fields in self._rows(f"data.{pos}"):
                self.synsets[pos, fields[0]] = _synset(pos, fields)
            for fields in self._rows(f"index.{pos}"):
                offsets = fields[-int(fields[2]) :]
                self.senses[_spaced(fields[0]), pos] = [(pos, offset) for offset in offsets]
            for form, *lemmas in self._rows(f"{pos}.exc"):
                for lemma in lemmas:
                    self.irregular[_spaced(lemma), pos].append(_spaced(form))
        for key, number, count in self._rows("cntlist.rev"):
            lemma, _, rest = _spaced(key).partition("%")
            senses = self.senses.get((lemma, _BY_DIGIT[rest[0]]), [])
            if 0 < int(number) <= len(senses):
                self.counts[lemma, senses[int(number) - 1]] += int(count)

    def licence(self) -> str:
        lines = (self._folder / "data.adv").read_text("utf-8").splitlines()
        header = takewhile(lambda line: line.startswith(" "), lines)
        return "".join(re.sub(r"^ *\d+ ", "", line).rstrip() + "\n" for line in header)

    def _rows(self, name: str) -> Iterator[list[str]]:
        with (self._folder / name).open(encoding="utf-8") as file:
            for line in file:
                if not line.startswith(" "):
                    yield line.partition(" | ")[0].split()


def _spaced(lemma: str) -> str:
    return lemma.replace("_", " ")


def _synset(pos: str, fields: list[str]) -> Synset:
    end = 4 + 2 * int(fields[3], 16)
    words = [_spaced(_POSITION_MARKER.sub("", word)) for word in fields[4:end:2]]
    pointers = []
    for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
        symbol, offset, letter, ends = fields[at : at + 4]
        target = _BY_LETTER[letter], offset
        pointers.append(Pointer(symbol, target, int(ends[:2], 16), int(ends[2:], 16)))
    return Synset(pos, int(fields[1]), fields[2] == "s", words, pointers)
