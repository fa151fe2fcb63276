"""A quote as a page, a workbook or CSV. None holds segment text, so each can go to a client."""

from collections.abc import Callable
from dataclasses import astuple
from decimal import ROUND_HALF_UP, Decimal
from html import escape
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from lxml import etree

from paramatch.atomic import replacing
from paramatch.errors import FileError
from paramatch.formats.cells import as_text
from paramatch.formats.packages import with_members
from paramatch.formats.xmlstream import FORBIDDEN
from paramatch.jobs.quotes import INTERNAL, Line, Quote, Sheet, money_places, priced
from paramatch.jobs.report import counted, csv_bytes, page_bytes, table_body

COLUMNS = ("Band", "Segments", "Words", "Characters", "Rate", "Weighted words", "Price")

_SHEET = "xl/worksheets/sheet1.xml"
_INTERNAL_NOTE = (
    "An internal match is more like an earlier segment of the job than like any in the memories."
)


def write_quote(path: str | PathLike[str], quote: Quote) -> None:
    """The extension sets the format."""
    path = Path(path)
    content = quote_writer(path)(priced(quote))
    with replacing(path) as file:
        file.write(content)


def quote_writer(path: Path) -> Callable[[Quote], bytes]:
    writers = {".html": _page, ".htm": _page, ".xlsx": _workbook, ".csv": _csv}
    if path.suffix.lower() not in writers:
        raise FileError(path, "cannot be written: the name must end in .html, .xlsx or .csv")
    return writers[path.suffix.lower()]


def quote_rows(sheet: Sheet, quote: Quote) -> list[list[str]]:
    """The cells to show, with the heading first and the total last."""

    def row(line: Line) -> list[str]:
        counts = (f"{n:,}" for n in (line.segments, line.words, line.characters))
        rate = "" if line.percent is None else f"{line.percent:g}%"
        return [line.band, *counts, rate, _words(line.weighted_words), _money(line.price, quote)]

    rows = [list(COLUMNS), *map(row, sheet.lines), row(sheet.total)]
    return rows if quote.rates.word_price else [cells[:-1] for cells in rows]


def quote_summary(quote: Quote) -> str:
    total, rates = quote.job.total, quote.rates
    words = f"{_words(total.weighted_words)} weighted words"
    if not rates.word_price:
        return words
    places = max(money_places(rates.currency), -int(_exact(rates.word_price).as_tuple().exponent))
    each = f"{rates.word_price:,.{places}f} {rates.currency}".strip()
    return f"{_money(total.price, quote)} for {words} at {each}"


def _exact(number: float) -> Decimal:
    return Decimal(str(number)).normalize()


def _words(number: float) -> str:
    return f"{_exact(number).quantize(Decimal('0.01'), ROUND_HALF_UP):,}"


def _money(amount: float, quote: Quote) -> str:
    currency = quote.rates.currency
    return f"{amount:,.{money_places(currency)}f} {currency}".strip()


def _sheets(quote: Quote) -> list[Sheet]:
    return quote.files if len(quote.files) == 1 else [quote.job, *quote.files]


def _notes(quote: Quote) -> list[str]:
    has_internal = any(line.band in INTERNAL.values() for line in quote.job.lines)
    return [*quote.notes, *([_INTERNAL_NOTE] if has_internal else [])]


def _page(quote: Quote) -> bytes:
    def table(sheet: Sheet) -> str:
        heading, *rows = quote_rows(sheet, quote)
        return (
            f"<section><h2><bdi>{escape(sheet.name)}</bdi></h2><table><thead><tr>"
            f"{''.join(f'<th>{name}</th>' for name in heading)}</tr></thead>"
            f"{table_body(rows)}</table></section>"
        )

    total = quote.job.total
    sizes = [counted(total.words, "word"), counted(total.segments, "segment")]
    return page_bytes(
        f"Quote, {quote.source_lang} → {quote.target_lang}",
        [*sizes, counted(len(quote.files), "file")],
        # The memories are not named: one may bear another client's name.
        f'<p class="price">{escape(quote_summary(quote))}</p>'
        + "\n".join(map(table, _sheets(quote))),
        ["A band's rate is its share of the price of a new word.", *_notes(quote)],
    )


def _csv(quote: Quote) -> bytes:
    names = ["band", "segments", "words", "characters", "percent", "weighted words", "price"]
    currency = as_text(quote.rates.currency)
    rows = [
        [as_text(sheet.name), *astuple(line), currency]
        for sheet in _sheets(quote)
        for line in (*sheet.lines, sheet.total)
    ]
    return csv_bytes([["file", *names, "currency"], *rows])


def _workbook(quote: Quote) -> bytes:
    """The rates stand once, in the first table. All that follows from them is a formula."""
    import openpyxl
    from openpyxl.styles import Alignment, Font

    book = openpyxl.Workbook()
    page: Any = book.active
    page.title = "Quote"
    places = money_places(quote.rates.currency)
    formats = ("@", "#,##0", "#,##0", "#,##0", "General", "#,##0.00", f"#,##{0:.{places}f}")

    def text(row: int, column: int, value: str, *, bold: bool = False) -> Any:
        cell = page.cell(row, column, FORBIDDEN.sub("\ufffd", value))
        cell.data_type, cell.font = "s", Font(bold=bold)
        return cell

    text(1, 1, f"Quote, {quote.source_lang} → {quote.target_lang}", bold=True)
    text(2, 1, "Price of a new word")
    page["B2"] = quote.rates.word_price
    text(2, 3, quote.rates.currency)
    row = 4
    rate_rows: dict[str, int] = {}
    results: dict[str, object] = {}
    for sheet in _sheets(quote):
        text(row, 1, sheet.name, bold=True)
        for column, name in enumerate(COLUMNS, 1):
            cell = text(row + 1, column, "Rate, %" if name == "Rate" else name, bold=True)
            cell.alignment = Alignment(horizontal="right" if column > 1 else "left")
        first = row = row + 2
        for line in (*sheet.lines, sheet.total):
            if line is sheet.total:
                values: list[Any] = [f"=SUM({c}{first}:{c}{row - 1})" for c in "BCDEFG"]
                values[3] = None
            else:
                rate_row = rate_rows.setdefault(line.band, row)
                values = [line.segments, line.words, line.characters]
                values.append(line.percent if rate_row == row else f"=E{rate_row}")
                values += [f"=C{row}*E{row}/100", f"=ROUND(F{row}*$B$2,{places})"]
            text(row, 1, line.band, bold=line is sheet.total)
            for column, value in enumerate(values, 2):
                cell = page.cell(row, column, value)
                cell.number_format, cell.font = formats[column - 1], Font(bold=line is sheet.total)
                results[cell.coordinate] = astuple(line)[column - 1]
            row += 1
        row += 1
    for at, note in enumerate(_notes(quote)):
        text(row + at, 1, note)
    for letter, width in zip("ABCDEFG", (24, 12, 12, 12, 10, 17, 14), strict=True):
        page.column_dimensions[letter].width = width
    saved = BytesIO()
    book.save(saved)
    return _with_results(saved.getvalue(), results)


def _with_results(workbook: bytes, results: dict[str, object]) -> bytes:
    """openpyxl saves a formula without its result, which a preview or Protected View shows."""
    with ZipFile(BytesIO(workbook)) as parts:
        sheet = etree.fromstring(parts.read(_SHEET))
    for cell in sheet.iterfind(".//{*}c[{*}f]"):
        for value in cell.iterchildren("{*}v"):
            value.text = str(results[cell.get("r", "")])
    return with_members(workbook, {_SHEET: etree.tostring(sheet, encoding="utf-8")})
