"""Which rows of a corpus are held out of its memory, and which of those are asked for."""

import random
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from paramatch.errors import InvalidValueError
from paramatch.text.tokens import Tokenizer
from paramatch.units import Unit

ONE_IN = 8
BLOCK_ROWS = 50
FEWEST_DOCUMENTS = 200
FEWEST_WORDS, MOST_WORDS = 5, 80
SEED = 1
_DOCUMENT_PROPERTIES = ("document", "Txt::Doc. No.", "file", "column 3")


@dataclass(frozen=True)
class Division:
    kept: list[Unit]
    """The memory."""
    held: list[Unit]
    """In the order of the corpus, repeats included."""
    queries: list[int]
    """A sample of the rows of `held` that first have a new source of middling length."""
    job: list[int]
    """A sample of all the rows of `held`."""


def document_of(unit: Unit) -> str:
    """The document that a property names, as a table's third column does, or else the file."""
    properties = unit.properties or {}
    return str(next((properties[p] for p in _DOCUMENT_PROPERTIES if p in properties), unit.origin))


def held_out(documents: Sequence[Hashable], eighth: int = ONE_IN) -> list[bool]:
    """For each row, given its document, whether it is held out.

    That is every eighth document, in order of appearance, or every eighth block of 50 rows where
    there are under 200 documents. The first is number `eighth`, counted from 1.
    """
    numbers = {document: n for n, document in enumerate(dict.fromkeys(documents))}
    if len(numbers) >= FEWEST_DOCUMENTS:
        return [numbers[document] % ONE_IN == eighth - 1 for document in documents]
    # A memory of under 400 rows still gives up an eighth.
    block = max(1, min(BLOCK_ROWS, len(documents) // ONE_IN))
    return [row // block % ONE_IN == eighth - 1 for row in range(len(documents))]


def divide(
    corpus: Iterable[Unit],
    source_lang: str,
    most: int,
    *,
    eighth: int = ONE_IN,
    tuning: bool = False,
) -> Division:
    """With `tuning`, the held-out rows are thrown away and the rest is divided again."""
    rows = [(Unit(unit.source, unit.target), document_of(unit)) for unit in corpus]
    size = len(rows)
    for _ in range(2 if tuning else 1):
        marked = list(zip(rows, held_out([name for _, name in rows], eighth), strict=True))
        held = [unit for (unit, _), is_out in marked if is_out]
        rows = [row for row, is_out in marked if not is_out]
    kept = [unit for unit, _ in rows]
    known = {unit.source for unit in kept}
    first = {unit.source: row for row, unit in reversed(list(enumerate(held)))}
    tokenizer = Tokenizer(source_lang, punctuation=False)
    # Both samples come from one shuffle, so that most rows are matched once for the two.
    order = random.Random(SEED).sample(range(len(held)), len(held))
    queries = [
        row
        for row in order
        if (source := held[row].source) not in known
        and first[source] == row
        and FEWEST_WORDS <= count_words(source, tokenizer) <= MOST_WORDS
    ]
    if not queries:
        raise InvalidValueError(
            "memory",
            f"too small to measure: of its {size} units, the eighth that is held out has"
            f" no new source of {FEWEST_WORDS} to {MOST_WORDS} words",
        )
    return Division(kept, held, queries[:most], order[:most])


def count_words(text: str, tokenizer: Tokenizer) -> int:
    """By spaces, unless the script has few."""
    spaced = len(text.split())
    return spaced if text.isascii() else max(spaced, len(tokenizer.words(text)) // 2)
