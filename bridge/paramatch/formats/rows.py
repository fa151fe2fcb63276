"""Rows of any table, turned into units."""

from collections.abc import Iterator
from itertools import chain, islice

from paramatch.formats.cells import unescape
from paramatch.formats.columns import ESCAPED, Columns, read_header
from paramatch.formats.dates import iso_date
from paramatch.formats.metadata import add_note, add_property, from_json, set_field
from paramatch.formats.reading import Reading
from paramatch.units import Context, Unit

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""

HEADER_ROWS = 10
ONE_COLUMN_LINES = 10_000
"""After this many lines with no second column, a file is taken to have none."""
_NESTED = ("notes", "properties", "source_codes", "target_codes")
_OTHER_SIDE = {
    "source_lang": "target_lang",
    "target_lang": "source_lang",
    "source_codes": "target_codes",
    "target_codes": "source_codes",
    "previous": None,
    "next": None,
}


def find_header(rows: Iterator[Row], reading: Reading) -> tuple[Columns | None, Iterator[Row]]:
    """The header, if there is one, and the rows under it that are not empty."""
    filled = (row for row in rows if "".join(row[1]).strip())
    head = list(islice(filled, HEADER_ROWS))
    is_first = True
    for at, (_, cells) in enumerate(head):
        columns = read_header(cells, reading, is_first=is_first)
        if columns and not _stands_among_units(head[: at + 1], columns):
            for line, above in head[:at]:
                if _width(above) > 1:
                    reading.skip("the row stands above the header", line)
            return columns, chain(head[at + 1 :], filled)
        is_first = is_first and _width(cells) < 2
    return None, chain(head, filled)


def _stands_among_units(rows: list[Row], columns: Columns) -> bool:
    """A memory may translate "English" or "Source". No title is two full rows with no gap."""
    last = rows[-3:]
    return (
        (columns.source, columns.target) == (0, 1)
        and len(last) == 3
        and last[2][0] - last[1][0] == 1
        and len({_width(cells) for _, cells in last}) == 1
    )


def read_rows(rows: Iterator[Row], reading: Reading) -> Iterator[Unit]:
    return units_under(*find_header(rows, reading), reading)


def units_under(columns: Columns | None, rows: Iterator[Row], reading: Reading) -> Iterator[Unit]:
    if columns is None:
        head = list(islice(rows, 100))
        rows = chain(head, rows)
        margin = min((_margin(cells) for _, cells in head), default=0)
        columns = Columns(margin, margin + 1)
    if not columns.in_languages:
        for line, _ in rows:
            reading.skip_other_languages(line)
        return
    reading.saw_languages(columns.source_lang, columns.target_lang)
    reading.took_languages(columns.source_lang, columns.target_lang)
    source, target = columns.source, columns.target
    width = max(source, target) + 1
    flag = next((at for at, name in columns.fields.items() if name == ESCAPED), None)
    for line, cells in rows:
        if len(cells) < width:
            cells += [""] * (width - len(cells))
        if flag is not None and cells[flag : flag + 1] == ["yes"]:
            cells = [unescape(cell) for cell in cells]
        if cells[source].strip() and [cell.strip() for cell in cells] == columns.names:
            continue  # tables that were joined repeat their header
        if reading.accepts(cells[source], cells[target], line):
            unit = Unit(cells[source], cells[target], columns.source_lang, columns.target_lang)
            unit.origin = reading.name
            if len(cells) > 2:
                _take_cells(unit, cells, columns)
            yield unit


def _take_cells(unit: Unit, cells: list[str], columns: Columns) -> None:
    context: dict[str, str] = {}
    for at, cell in enumerate(cells):
        if not cell or at == columns.source or at == columns.target:
            continue
        field = columns.fields.get(at)
        if columns.reversed and field in _OTHER_SIDE:
            field = _OTHER_SIDE[field]
        if field in ("previous", "next", "key"):
            context[field] = cell
        elif field is None or not _take_field(unit, field, cell, ESCAPED in columns.names):
            name = columns.names[at] if at < len(columns.names) else ""
            add_property(unit, name or f"column {at + 1}", cell)
    if context:
        unit.context = Context(**context)


def _take_field(unit: Unit, field: str, cell: str, is_export: bool) -> bool:
    if field in _NESTED:
        value = from_json(cell)
        if value and set_field(unit, field, value):
            return True
        if field == "notes":
            add_note(unit, cell)
        return field == "notes"
    if field in ("created", "changed") and not is_export:
        date = iso_date(cell)  # 01/02/2024 is ambiguous, so it stays a property
        return date is not None and set_field(unit, field, date)
    return field == ESCAPED or set_field(unit, field, cell)


def _width(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _margin(cells: list[str]) -> int:
    """The empty columns on the left of a row, so long as two are left."""
    first = next(at for at, cell in enumerate(cells) if cell.strip())
    return max(0, min(first, len(cells) - 2))
