"""Excel workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime, time
from itertools import islice
from typing import IO, Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils.escape import unescape

from paramatch.errors import FileError, LimitError, ParamatchError
from paramatch.formats.cells import header_row, unit_row
from paramatch.formats.limits import (
    MAX_MARKUP_IN_UNIT,
    MAX_SHARED_STRINGS_BYTES,
    MAX_WORKBOOK_PART_BYTES,
    MIB,
    past_limit,
)
from paramatch.formats.reading import Reading
from paramatch.formats.rows import Row, find_header, units_under
from paramatch.formats.streams import CHUNK_BYTES, Stream, check_archive
from paramatch.units import Unit

SHEET_ROWS = 1_048_576
CELL_CHARS = 32_767

# What XML forbids or changes, and what Excel would take for its own escape, `_x000D_`.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4})|(?<=x005F)_")
_ROW = re.compile(rb"[</:]row[ >]")
_ESCAPED = re.compile(r"_x00[01][0-9a-fA-F]_")


def read(stream: Stream, reading: Reading) -> Iterator[Unit]:
    with _workbook_errors(reading.name):
        with zipfile.ZipFile(stream) as archive:
            _check_size(archive, reading.name)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which hold no text
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    with closing(book):
        trial = Reading(reading.name, reading.source_lang, reading.target_lang)
        headed = [find_header(_rows(s, reading.name), trial)[0] for s in book.worksheets]
        for sheet, header in zip(book.worksheets, headed, strict=True):
            reading.part = f'sheet "{sheet.title}"'
            columns, rows = find_header(_rows(sheet, reading.name), reading)
            if sheet.sheet_state == "visible" and (header or not any(headed)):
                yield from units_under(columns, rows, reading)
            elif next(rows, None):
                cause = "is hidden" if sheet.sheet_state != "visible" else "alone has no header"
                reading.warn(f"left out, because this sheet {cause}")
        reading.part = None


def _check_size(archive: zipfile.ZipFile, name: str) -> None:
    """openpyxl holds one row of a sheet at a time, and every other part of the XML whole."""
    check_archive(name, archive)
    for member in archive.infolist():
        if "/worksheets/" in member.filename:
            with archive.open(member) as sheet:
                _check_rows(sheet, name)
        elif "/media/" not in member.filename:
            is_text = "sharedstrings" in member.filename.lower()
            limit = MAX_SHARED_STRINGS_BYTES if is_text else MAX_WORKBOOK_PART_BYTES
            if member.file_size > limit:
                cause = f"{member.filename} is past the limit of {limit // MIB} MB; save it as CSV"
                raise past_limit(name, cause)


def _check_rows(sheet: IO[bytes], name: str) -> None:
    held_bytes = held_markup = 0
    while chunk := sheet.read(CHUNK_BYTES):
        if _ROW.search(chunk):
            held_bytes = held_markup = 0
        held_bytes += len(chunk)
        held_markup += chunk.count(b"<")
        if held_bytes > MAX_WORKBOOK_PART_BYTES or held_markup > MAX_MARKUP_IN_UNIT:
            raise past_limit(name, f"a row is past the limit of {MAX_MARKUP_IN_UNIT:,} tags")


@contextmanager
def _workbook_errors(name: str) -> Iterator[None]:
    try:
        yield
    except (ParamatchError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets out whatever a damaged part causes
        cause = f"is damaged, protected by a password or not an Excel workbook: {error}"
        raise FileError(name, cause) from error


def _rows(sheet: Any, name: str) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state a size that leaves rows out
    with _workbook_errors(name):
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if number > SHEET_ROWS:
                raise past_limit(name, f"a sheet has more than the limit of {SHEET_ROWS:,} rows")
            if values:
                yield number, [_text(value) for value in values]


def _text(value: object) -> str:
    if isinstance(value, str):
        return _ESCAPED.sub(lambda found: unescape(found[0]), value) if "_x" in value else value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date | time):
        return value.isoformat()
    return "" if value is None else str(value)


def write(file: IO[bytes], units: Iterable[Unit], source_lang: str, target_lang: str) -> None:
    book = openpyxl.Workbook(write_only=True)
    saved = io.BytesIO()  # a zip needs to seek, which a gzipped file cannot
    remaining = iter(units)
    following = next(remaining, None)
    try:
        while following is not None or not book.worksheets:
            sheet = book.create_sheet(f"Units {len(book.worksheets) + 1}")
            sheet.freeze_panes = "A2"
            sheet.column_dimensions["A"].width = sheet.column_dimensions["B"].width = 70
            sheet.append(header_row(source_lang, target_lang))
            if following is not None:
                sheet.append(_cells(sheet, following))
            for unit in islice(remaining, SHEET_ROWS - 2):
                sheet.append(_cells(sheet, unit))
            following = next(remaining, None)
    finally:
        book.save(saved)  # also after a failure: this is what deletes openpyxl's temporary files
    file.write(saved.getbuffer())


def _cells(sheet: Any, unit: Unit) -> list[Any]:
    cells = []
    for text in unit_row(unit, _UNSAFE, guard_formulas=False):
        if len(text.encode("utf-16-le")) > 2 * CELL_CHARS:
            raise LimitError(
                f"the unit {unit.source[:40]!r} needs a cell past Excel's limit of "
                f"{CELL_CHARS:,} characters; export it as TMX"
            )
        cell = WriteOnlyCell(sheet, text) if text else None
        if cell is not None:
            cell.data_type, cell.number_format = "s", "@"  # text now, and after an edit
        cells.append(cell)
    return cells
