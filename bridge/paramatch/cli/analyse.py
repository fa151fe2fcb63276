"""`paramatch analyse`: count a job's words by match band, and price them."""

import argparse
from pathlib import Path

from rich import box
from rich.table import Table

from paramatch.cli.common import console, progress_bar, say
from paramatch.cli.job_arguments import add_job_arguments, check_outputs, job_memories, read_job
from paramatch.errors import InvalidValueError
from paramatch.jobs import Rates, report, write_quote
from paramatch.jobs.analysis import in_bands, tallied
from paramatch.jobs.omegat_segments import take_project_state
from paramatch.jobs.quote_files import quote_rows, quote_summary, quote_writer
from paramatch.jobs.quotes import ALL_BANDS, quote_of


def configure(parser: argparse.ArgumentParser) -> None:
    add_job_arguments(
        parser,
        "XLIFF, PO, TMX, text, HTML, docx or odt; a Trados or memoQ package; a folder of them; "
        "or an OmegaT project",
    )
    parser.add_argument(
        "--untranslated", action="store_true", help="leave out segments that have a translation"
    )
    parser.add_argument("--csv", type=Path, metavar="FILE", help="also write the counts as CSV")
    parser.add_argument("--html", type=Path, metavar="FILE", help="also write a page with a chart")
    group = parser.add_argument_group("a quote")
    group.add_argument("--word-price", type=price, metavar="PRICE", help="of a new word")
    group.add_argument("--currency", default="", metavar="NAME", help="such as EUR")
    group.add_argument(
        "--rate",
        action="append",
        default=[],
        metavar="BAND=PERCENT",
        help="a band's share of that price, such as 85-94=50 or repetitions=0; may be repeated",
    )
    group.add_argument(
        "--fuzzy-repetitions",
        action="store_true",
        help="count segments that resemble an earlier one of the job in bands of their own",
    )
    group.add_argument("--quote", type=Path, metavar="FILE", help="save it: .html, .xlsx or .csv")


def price(text: str) -> float:
    """With a decimal point or comma. No word costs enough to need its digits grouped."""
    return float(text.replace(",", "."))


def run(args: argparse.Namespace) -> None:
    rates = Rates(args.word_price or 0, args.currency, dict(map(_rate, args.rate)))
    if args.quote:
        quote_writer(args.quote)
    documents, project = read_job(args)
    check_outputs(args, [args.csv, args.html, args.quote], documents, project)
    if project:
        take_project_state(project, documents)
    quote = None
    with progress_bar() as progress:
        memories = job_memories(args, project, progress)
        files = in_bands(
            documents, memories, args.untranslated, paraphrases=True, progress=progress
        )
        if args.quote or args.fuzzy_repetitions or rates != Rates():
            quote = quote_of(
                files, memories, rates, args.untranslated, args.fuzzy_repetitions, progress
            )
    analysis = tallied(files, memories)
    heading = [*report.COLUMNS[:-2], "Words with\nparaphrases", "Change"]
    _show([heading, *report.table_rows(analysis.job)], report.paraphrase_summary(analysis.job))
    if quote:
        say("")
        rows = [[*cells[:3], *cells[4:]] for cells in quote_rows(quote.job, quote)]  # 80 columns
        _show(rows, quote_summary(quote))
    for path, write in ((args.csv, report.write_csv), (args.html, report.write_html)):
        if path:
            write(path, analysis)
            say(f"Wrote {path}")
    if quote and args.quote:
        write_quote(args.quote, quote)
        say(f"Wrote {args.quote}")


def _rate(text: str) -> tuple[str, float]:
    def letters(name: str) -> str:
        return "".join(filter(str.isalnum, name.lower()))

    name, _, percent = text.partition("=")
    bands = {letters(band): band for band in ALL_BANDS}
    try:
        return bands[letters(name)], price(percent.strip().removesuffix("%"))
    except (KeyError, ValueError):
        cause = f"{text!r} is not BAND=PERCENT; the bands are {', '.join(ALL_BANDS)}"
        raise InvalidValueError("--rate", cause) from None


def _show(rows: list[list[str]], summary: str) -> None:
    heading, *lines, total = rows
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, name in enumerate(heading):
        table.add_column(name, justify="right" if at else "left", overflow="fold")
    for line in lines:
        table.add_row(*line)
    table.add_row(*total, style="bold")
    console().print(table)
    say(f"\n{summary}")
