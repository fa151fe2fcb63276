"""The three layouts of a table file. Each turns lines into directed pairs of texts."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest

Line = tuple[int, str]
"""A line's number and its text, which is not empty and does not end in white space."""

Entry = tuple[str, str]
"""The stored text and the query text."""

_PPDB_SEPARATOR = " ||| "
_PPDB2_SCORE = re.compile(r"(?:^| )PPDB2\.0Score=(\S*)")
_PPDB1_COST = re.compile(r"(?:^| )p\(e\|f\)=(\S*)")
_SAME_MEANING = {"equivalence", "yes", ""}
_OTHER_MEANING = {
    *("forwardentailment", "reverseentailment", "exclusion", "otherrelated", "independent"),
    *("no", "context"),
}
_PHRASE_COLUMNS = [
    ("phrase1", "phrase2"),
    ("word1", "word2"),
    ("phrase", "paraphrase"),
    ("stored", "query"),
    ("source", "target"),
    ("longer", "shorter"),
    ("a", "b"),
]
_SCORE_COLUMNS = ("score", "strength", "mean")


class BadLineError(Exception):
    """The caller knows the file's name and adds it."""

    def __init__(self, line: int, cause: str) -> None:
        self.line = line
        self.cause = cause


@dataclass(frozen=True, slots=True)
class Layout:
    entries: Iterator[Entry]
    treebank: bool
    """The texts are tokenised, as in "do n't", and only those made of words are wanted."""


def parse(lines: Iterator[Line], min_score: float) -> Layout:
    """Tell the layout from the first line that holds something."""
    first = next((line for line in lines if not _is_comment(line[1])), None)
    if first is None:
        return Layout(iter(()), treebank=False)
    number, text = first
    lines = chain([first], lines)
    if _PPDB_SEPARATOR in text:
        return Layout(_ppdb(lines, min_score), treebank=True)
    if "\t" in text:
        return Layout(_tsv(lines, min_score), treebank=False)
    try:
        float(text)
    except ValueError:
        raise BadLineError(
            number, "expected two phrases with a tab between them, a PPDB rule or a METEOR score"
        ) from None
    return Layout(_meteor(lines, min_score), treebank=True)


def _is_comment(text: str) -> bool:
    return text[0] == "#" and "\t" not in text


def _score(line: int, text: str) -> float:
    try:
        score = float(text)
    except ValueError:
        score = math.nan
    if not math.isfinite(score):
        raise BadLineError(line, f"expected a score such as 0.5, found {text.strip()[:40]!r}")
    return score


def _means_the_same(line: int, label: str) -> bool:
    name = label.strip().lower()
    if name not in _SAME_MEANING and name not in _OTHER_MEANING:
        raise BadLineError(line, f"unknown label {label.strip()[:40]!r}")
    return name in _SAME_MEANING


def _ppdb(lines: Iterator[Line], min_score: float) -> Iterator[Entry]:
    for number, text in lines:
        fields = text.removesuffix(" |||").split(_PPDB_SEPARATOR)
        if not 4 <= len(fields) <= 6:
            raise BadLineError(number, f"a PPDB rule has 4 to 6 fields, not {len(fields)}")
        if len(fields) == 6 and not _means_the_same(number, fields[5]):
            continue
        if found := _PPDB2_SCORE.search(fields[3]):
            score = _score(number, found[1])
        elif found := _PPDB1_COST.search(fields[3]):
            # A negative logarithm, which rounding has sometimes taken below zero.
            score = math.exp(-max(0.0, _score(number, found[1])))
        elif min_score > -math.inf:
            raise BadLineError(number, "the rule has neither PPDB2.0Score nor p(e|f)")
        else:
            score = math.inf
        if score >= min_score:
            yield fields[1], fields[2]


def _meteor(lines: Iterator[Line], min_score: float) -> Iterator[Entry]:
    for head, stored, query in zip_longest(lines, lines, lines):
        score = _score(*head)
        if query is None:
            raise BadLineError(head[0], "the file ends before this score's two phrases")
        if score >= min_score:
            yield stored[1], query[1]


@dataclass(frozen=True, slots=True)
class _Columns:
    """Where things stand in a row. Without a header, a third column is a score if it is one."""

    first: int = 0
    second: int = 1
    forward: int | None = 2
    backward: int | None = 2
    label: int | None = None
    named: bool = False


def _columns(cells: list[str]) -> _Columns:
    names = [re.sub(r"[ _]", "", cell.lower()) for cell in cells]

    def place(*wanted: str) -> int | None:
        return next((names.index(name) for name in wanted if name in names), None)

    for first, second in _PHRASE_COLUMNS:
        if first in names and second in names:
            return _Columns(
                names.index(first),
                names.index(second),
                place("score1to2", *_SCORE_COLUMNS),
                place("score2to1", *_SCORE_COLUMNS),
                place("label", "judgement"),
                named=True,
            )
    return _Columns()


def _tsv(lines: Iterator[Line], min_score: float) -> Iterator[Entry]:
    rows = (
        (number, list(map(_unquoted, text.split("\t"))))
        for number, text in lines
        if not _is_comment(text)
    )
    top = next(rows)
    columns = _columns(top[1])
    reaches = _score_test(columns, min_score)
    for number, cells in rows if columns.named else chain([top], rows):
        if len(cells) <= max(columns.first, columns.second):
            raise BadLineError(number, "expected two phrases with a tab between them")
        first, second = cells[columns.first], cells[columns.second]
        if not first or not second:
            if columns.named:
                continue  # published tables have such rows, and they hold no rule
            raise BadLineError(number, "one of the two phrases is empty")
        if not _means_the_same(number, _cell(cells, columns.label)):
            continue
        if reaches(number, _cell(cells, columns.forward)):
            yield first, second
        if reaches(number, _cell(cells, columns.backward)):
            yield second, first


def _unquoted(cell: str) -> str:
    """Spreadsheets may put a cell in quotation marks."""
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        return cell[1:-1].replace('""', '"').strip()
    return cell


def _cell(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _score_test(columns: _Columns, min_score: float) -> Callable[[int, str], bool]:
    def reaches(line: int, cell: str) -> bool:
        if not cell or (not columns.named and min_score == -math.inf):
            return True
        return _score(line, cell.replace(",", ".")) >= min_score

    return reaches
