"""`paramatch analyse`: count a job's words by match band."""

import argparse
from pathlib import Path

from rich import box
from rich.table import Table

from paramatch.cli.common import console, progress_bar, say
from paramatch.cli.job_arguments import add_job_arguments, check_outputs, job_memories, read_job
from paramatch.jobs import analyse, report


def configure(parser: argparse.ArgumentParser) -> None:
    add_job_arguments(
        parser, "XLIFF, PO, TMX, text, HTML, docx or odt; a folder of them; or an OmegaT project"
    )
    parser.add_argument(
        "--untranslated", action="store_true", help="leave out segments that have a translation"
    )
    parser.add_argument("--csv", type=Path, metavar="FILE", help="also write the counts as CSV")
    parser.add_argument("--html", type=Path, metavar="FILE", help="also write a page with a chart")


def run(args: argparse.Namespace) -> None:
    documents, project = read_job(args)
    check_outputs(args, [args.csv, args.html], documents, project)
    with progress_bar() as progress:
        memories = job_memories(args, project, progress)
        analysis = analyse(
            documents, memories, untranslated_only=args.untranslated, progress=progress
        )
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, name in enumerate((*report.COLUMNS[:-2], "Words with\nparaphrases", "Change")):
        table.add_column(name, justify="right" if at else "left", overflow="fold")
    *rows, total = report.table_rows(analysis.job)
    for row in rows:
        table.add_row(*row)
    table.add_row(*total, style="bold")
    console().print(table)
    say(f"\n{report.paraphrase_summary(analysis.job)}")
    for path, write in ((args.csv, report.write_csv), (args.html, report.write_html)):
        if path:
            write(path, analysis)
            say(f"Wrote {path}")
