"""CSV and tab-separated text, quoted as a spreadsheet quotes them."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO

from paramatch.errors import FileError
from paramatch.formats.cells import header_row, unit_row
from paramatch.formats.limits import MAX_LINE_CHARS, past_limit
from paramatch.formats.reading import OneColumnError, Reading
from paramatch.formats.rows import ONE_COLUMN_LINES, Row, find_header, read_rows
from paramatch.formats.streams import Stream, read_lines
from paramatch.units import Unit

SAMPLE_LINES = 100
_SEPARATORS = "\t;,|"  # the rarer in prose wins a tie
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*\s*', re.IGNORECASE)
_ONE_COLUMN = (
    "has only one column. Text in one language needs a second file with its translation, "
    "and a table with commas or semicolons must be named .csv"
)
_UNSAFE = re.compile("\x00")


csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARS))


def read(stream: Stream, reading: Reading) -> Iterator[Unit]:
    lines = read_lines(stream, reading.name)
    head = list(islice(lines, SAMPLE_LINES))
    if head and (declared := _DECLARED_SEPARATOR.fullmatch(head[0])):
        separator, head[0] = declared[1], "\n"
    else:
        separator = max(_SEPARATORS, key=lambda option: _merit(head, option, reading))
    rows = _rows(chain(head, lines), separator, reading.name, padded=_is_padded(head, separator))
    return read_rows(rows, reading)


def read_tabbed(stream: Stream, reading: Reading) -> Iterator[Unit]:
    return read_rows(_rows(read_lines(stream, reading.name), "\t", reading.name), reading)


def _is_padded(lines: list[str], separator: str) -> bool:
    """Whether a space follows every separator, as when a table is typed by hand."""
    bare = re.sub('"[^"]*"', '""', "".join(lines))
    return 0 < bare.count(separator) == bare.count(f"{separator} ")


def _merit(lines: list[str], separator: str, reading: Reading) -> tuple[bool, int, bool]:
    """Whether a separator reveals a header, how many rows it gives one width, and if it occurs."""
    rows: list[Row] = []
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            rows.append((0, cells))
    except csv.Error:
        pass  # the wrong separator, or the sample ends inside a cell: the rows so far count
    trial = Reading(reading.name, reading.source_lang, reading.target_lang)
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    has_header = find_header(iter(rows), trial)[0] is not None
    return has_header, max(widths.values(), default=0), any(separator in line for line in lines)


def _rows(
    lines: Iterator[str], separator: str, name: str, *, padded: bool = False
) -> Iterator[Row]:
    """A space after a comma is layout, unless the row's first cell shows such spaces to be text."""
    start, row_chars = 1, 0
    row_lines: list[str] = []

    def bounded_lines() -> Iterator[str]:
        nonlocal row_chars
        for line in lines:
            row_chars += len(line)
            if row_chars > MAX_LINE_CHARS:
                raise csv.Error("row larger than the limit")
            row_lines.append(line)
            yield line

    skips = padded or separator != "\t"
    reader = csv.reader(bounded_lines(), delimiter=separator, skipinitialspace=skips, strict=True)
    first_text, has_columns = None, False
    try:
        for cells in reader:
            if not padded and row_lines[0].startswith(" "):
                spaced = next(csv.reader(row_lines[:1], delimiter=separator))
                if [cell.lstrip(" ") for cell in spaced] == cells:
                    cells = spaced
            row_lines.clear()
            has_columns = has_columns or len(cells) > 1
            first_text = first_text or (start if "".join(cells).strip() else None)
            if first_text and not has_columns and start > first_text + ONE_COLUMN_LINES:
                break
            yield start, cells
            start, row_chars = reader.line_num + 1, 0
    except csv.Error as error:
        if "limit" in str(error):
            cause = "a cell or row is past the limit of length; is a quotation mark left open?"
            raise past_limit(name, cause, start) from None
        if first_text and not has_columns and "end of data" not in str(error):
            raise OneColumnError(
                name, f"{_ONE_COLUMN}; or a quotation mark is astray", start
            ) from None
        if "end of data" in str(error):
            cause = "a quotation mark is never closed, or the file is cut short"
        else:
            cause = 'text follows a closing quotation mark; inside a quoted cell, write " as ""'
        raise FileError(name, f"{cause}. If cells are not quoted, use a .tsv", start) from None
    if first_text and not has_columns:
        raise OneColumnError(name, _ONE_COLUMN, first_text)


def write(file: IO[bytes], units: Iterable[Unit], source_lang: str, target_lang: str) -> None:
    # Without the mark Excel misreads UTF-8. Unquoted, a semicolon would split a cell in Europe.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file), quoting=csv.QUOTE_ALL)
    writer.writerow(header_row(source_lang, target_lang))
    writer.writerows(unit_row(unit, _UNSAFE, guard_formulas=True) for unit in units)
