"""Files of segment pairs, with or without a score for each."""

import csv
import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from paramatch.errors import FileError
from paramatch.formats.streams import inner_suffix
from paramatch.metrics.resources.lines import lines_of
from paramatch.progress import Progress
from paramatch.units import MAX_SEGMENT_CHARS

_BATCH = 200
_HEADER_WITHIN = 10
_COLUMN_NAMES = (
    {"query", "hypothesis", "sentence_a", "sentence1"},
    {"stored", "reference", "sentence_b", "sentence2"},
    {"score", "relatedness_score", "similarity"},
)


class Pair(NamedTuple):
    query: str
    stored: str
    line: int
    score: float = math.nan


def read_pairs(path: Path, *, scored: bool = False) -> Iterator[Pair]:
    """The first columns, or those that a header names. Titles and blank rows are skipped."""
    wanted = _COLUMN_NAMES[: 2 + scored]
    rows = (row for row in _rows(path) if "".join(row[1]).strip())
    head = list(islice(rows, _HEADER_WITHIN))
    columns = list(range(len(wanted)))
    for at, (_, cells) in enumerate(head):
        if named := _named_columns(cells, wanted):
            columns, head = named, head[at + 1 :]
            break
    for line, cells in chain(head, rows):
        if len(cells) <= max(columns):
            separator = "commas" if inner_suffix(path) == ".csv" else "tabs"
            cause = (
                f"has {len(cells)} of the {max(columns) + 1} cells needed; {separator} divide them"
            )
            raise FileError(path, cause, line)
        query, stored, *rest = (cells[column] for column in columns)
        if max(len(query), len(stored)) > MAX_SEGMENT_CHARS:
            raise FileError(path, f"a segment is over {MAX_SEGMENT_CHARS:,} characters", line)
        yield Pair(query, stored, line, *(_number(cell, path, line) for cell in rest))


def in_turn(
    pairs: Sequence[Pair], expect: Callable[[list[str]], object], progress: Progress
) -> Iterator[Pair]:
    """The pairs, with the texts of each batch told to `expect` beforehand."""
    for start in range(0, len(pairs), _BATCH):
        progress("scoring pairs", start, len(pairs))
        batch = pairs[start : start + _BATCH]
        expect([text for pair in batch for text in (pair.query, pair.stored)])
        yield from batch


def _named_columns(cells: list[str], wanted: tuple[set[str], ...]) -> list[int]:
    labels = [cell.strip().lower() for cell in cells]
    found = [next((at for at, x in enumerate(labels) if x in names), -1) for names in wanted]
    return [] if -1 in found else found


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    if inner_suffix(path) != ".csv":
        for number, line in enumerate(lines_of(path), 1):
            yield number, line.rstrip("\r\n").split("\t")
        return
    reader = csv.reader(lines_of(path), strict=True)
    try:
        for cells in reader:
            yield reader.line_num, cells
    except csv.Error as error:
        cause = f"is not CSV with commas ({error}); save it with tabs, as .tsv"
        raise FileError(path, cause, reader.line_num) from None


def _number(cell: str, path: Path, line: int) -> float:
    try:
        if math.isfinite(score := float(cell)):
            return score
    except ValueError:
        pass
    raise FileError(path, f"the score {cell[:40]!r} is not a number such as 3.5", line)
