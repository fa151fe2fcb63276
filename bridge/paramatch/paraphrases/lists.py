"""The word lists of a language folder. docs/paraphrases.md describes their format."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from paramatch.paraphrases.rules import Phrase
from paramatch.text.forms import as_typed

_Value = TypeVar("_Value")


def read_list(folder: Path, name: str) -> Iterator[list[list[Phrase]]]:
    """The lines of NAME.txt and then of NAME.*.txt: groups split at "|", entries at ","."""
    for path in [*folder.glob(f"{name}.txt"), *sorted(folder.glob(f"{name}.*.txt"))]:
        for line in as_typed(path.read_text("utf-8-sig")).splitlines():
            if line.strip() and not line.startswith("#"):
                yield [
                    [tuple(entry.split()) for entry in group.split(",") if entry.strip()]
                    for group in line.split("|")
                ]


class Memo(dict[str, _Value]):
    """A bounded cache of a function of one word, whose hits cost no Python call."""

    def __init__(self, function: Callable[[str], _Value], size: int) -> None:
        super().__init__()
        self._function = function
        self._size = size

    def __missing__(self, word: str) -> _Value:
        if len(self) >= self._size:
            self.clear()
        value = self[word] = self._function(word)
        return value
