"""An analysis as CSV, and as a page that needs nothing but itself."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from paramatch import __version__
from paramatch.atomic import replacing
from paramatch.formats.cells import as_text
from paramatch.jobs.analysis import BANDS, Analysis, Count, Tally

COLUMNS = ("Band", "Segments", "Words", "Characters", "% of words", "Words", "Change")
"""The last two are counted with paraphrases."""


def table_rows(tally: Tally) -> list[list[str]]:
    """The cells under `COLUMNS`, with the total last."""

    def row(band: str, plain: Count, paraphrased: Count) -> list[str]:
        change = paraphrased.words - plain.words
        return [
            band,
            *(f"{number:,}" for number in astuple(plain)),
            f"{plain.words / max(total.words, 1):.1%}",
            f"{paraphrased.words:,}",
            f"{change:+,}" if change else "",
        ]

    total = tally.total
    rows = [row(band, tally.plain[band], tally.with_paraphrases[band]) for band in BANDS]
    return [*rows, row("Total", total, total)]


def paraphrase_summary(tally: Tally) -> str:
    lifted = tally.lifted
    if not lifted.segments:
        return "Paraphrases lift no segment to a higher band."
    segments, words = counted(lifted.segments, "segment"), counted(lifted.words, "word")
    return f"Paraphrases lift {segments} ({words}) to a higher band."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def write_csv(path: Path, analysis: Analysis) -> None:
    measures = ("segments", "words", "characters")
    rows: list[Sequence[object]] = [
        ["file", "band", *measures, *(f"{m} with paraphrases" for m in measures)]
    ]
    for tally in _tallies(analysis):
        counts = [(band, tally.plain[band], tally.with_paraphrases[band]) for band in BANDS]
        for band, plain, paraphrased in [*counts, ("Total", tally.total, tally.total)]:
            rows.append([as_text(tally.name), band, *astuple(plain), *astuple(paraphrased)])
    with replacing(path) as file:
        file.write(csv_bytes(rows))


def write_html(path: Path, analysis: Analysis) -> None:
    job, total = analysis.job, analysis.job.total
    sizes = [counted(total.words, "word"), counted(total.segments, "segment")]
    content = (
        f"<p>Memories: {', '.join(f'<bdi>{escape(name)}</bdi>' for name in analysis.memories)}</p>",
        '<h2>Words by band</h2><p class="legend">',
        '<span><i class="plain"></i>Without paraphrases</span>',
        '<span><i class="paraphrased"></i>With paraphrases</span></p>',
        f"<dl>{_chart(job)}</dl><p>{paraphrase_summary(job)}</p>",
        *map(_table, _tallies(analysis)),
    )
    title = f"Analysis, {analysis.source_lang} → {analysis.target_lang}"
    page = page_bytes(title, [*sizes, counted(len(analysis.files), "file")], "\n".join(content))
    with replacing(path) as file:
        file.write(page)


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def page_bytes(title: str, sizes: list[str], content: str, notes: Iterable[str] = ()) -> bytes:
    """Only `content` is markup."""
    page = Template(files(__package__).joinpath("report.html").read_text("utf-8")).substitute(
        title=escape(title),
        sizes=" · ".join(sizes),
        content=content,
        notes="".join(f"<p>{escape(note)}</p>" for note in notes),
        version=__version__,
    )
    return page.encode(errors="replace")


def table_body(rows: list[list[str]]) -> str:
    lines = (
        f'<tr><th scope="row">{escape(name)}</th>'
        f"{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>\n"
        for name, *cells in rows
    )
    return f"<tbody>\n{''.join(lines)}</tbody>"


def _tallies(analysis: Analysis) -> list[Tally]:
    return analysis.files if len(analysis.files) == 1 else [analysis.job, *analysis.files]


def _chart(tally: Tally) -> str:
    series = {"plain": tally.plain, "paraphrased": tally.with_paraphrases}
    longest = max(count.words for counts in series.values() for count in counts.values()) or 1
    rows = []
    for band in BANDS:
        bars = "".join(
            f'<div><i class="{name}" style="width:{88 * counts[band].words / longest:.1f}%"></i>'
            f"{counts[band].words:,}</div>"
            for name, counts in series.items()
        )
        rows.append(f"<dt>{band}</dt><dd>{bars}</dd>")
    return "\n".join(rows)


def _table(tally: Tally) -> str:
    return (
        f'<section><h2><bdi>{escape(tally.name)}</bdi></h2><table class="compared"><thead>'
        '<tr><td></td><th colspan="4">Without paraphrases</th>'
        '<th colspan="2">With paraphrases</th></tr>'
        f"<tr>{''.join(f'<th>{name}</th>' for name in COLUMNS)}</tr>"
        f"</thead>{table_body(table_rows(tally))}</table></section>"
    )
