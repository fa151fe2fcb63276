"""One unit a line, tabs between the cells, and no quoting."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import IO

from paramatch.errors import FileError
from paramatch.formats.cells import header_row, unit_row
from paramatch.formats.reading import Reading
from paramatch.formats.rows import ONE_COLUMN_LINES, Row, read_rows
from paramatch.formats.streams import Stream, read_lines
from paramatch.units import Unit

# Tabs, and whatever some program takes for the end of a line.
_UNSAFE = re.compile("[\x00\t-\r\x1c-\x1e\x85\u2028\u2029]")


def read(stream: Stream, reading: Reading) -> Iterator[Unit]:
    return read_rows(_rows(stream, reading), reading)


def _rows(stream: Stream, reading: Reading) -> Iterator[Row]:
    name = reading.name
    first_text, has_tabs = None, False
    for number, line in enumerate(read_lines(stream, name), 1):
        cells = line.rstrip("\r\n").split("\t")
        if '"' in line and _looks_quoted(cells, is_first=not has_tabs):
            cause = "quotation marks are text in a .tsv; if a spreadsheet added them, name it .txt"
            reading.warn(cause, number)
        if len(cells) > 1:
            has_tabs = True
        elif line.strip():
            if has_tabs and line[-1] not in "\r\n":
                raise FileError(
                    name, "ends before the tab of its last row: it is cut short", number
                )
            first_text = first_text or number
            if not has_tabs and number > first_text + ONE_COLUMN_LINES:
                break
        yield number, cells
    if first_text and not has_tabs:
        cause = "has no tab between source and target; with commas or semicolons, name it .csv"
        raise FileError(name, cause, first_text)


def _looks_quoted(cells: list[str], *, is_first: bool) -> bool:
    """Doubled marks, a cell in quotes that a tab has cut, or a first row that is all in quotes."""
    quoted = [cell for cell in cells if cell[:1] == '"' == cell[-1]]
    return (
        any('""' in cell[1:-1] for cell in quoted)
        or (is_first and len(quoted) == len(cells) > 1)
        or any(
            left[:1] == '"' == right[-1:] and left.count('"') == right.count('"') == 1
            for left, right in pairwise(cells)
        )
    )


def write(file: IO[bytes], units: Iterable[Unit], source_lang: str, target_lang: str) -> None:
    file.write(("\t".join(header_row(source_lang, target_lang)) + "\n").encode())
    for unit in units:
        file.write(("\t".join(unit_row(unit, _UNSAFE, guard_formulas=True)) + "\n").encode())
