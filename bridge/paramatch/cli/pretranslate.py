"""`paramatch pretranslate`: fill a job with its matches."""

import argparse
from collections import Counter
from pathlib import Path

from paramatch.cli.common import progress_bar, say
from paramatch.cli.job_arguments import add_job_arguments, check_outputs, job_memories, read_job
from paramatch.errors import InvalidValueError
from paramatch.jobs import Document, Fill, find_fills, write_filled, write_matches
from paramatch.jobs.pretranslation import DEFAULT_THRESHOLD, FILLABLE, check_fillable
from paramatch.jobs.report import counted

_REASONS_SHOWN = 20


def configure(parser: argparse.ArgumentParser) -> None:
    add_job_arguments(
        parser,
        "XLIFF, PO, or a Trados or memoQ package; with only --tmx, any job that `analyse` reads",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="the filled copy, or a folder for several (default: NAME.pretranslated.EXT)",
    )
    parser.add_argument("--tmx", type=Path, metavar="FILE", help="write the matches as TMX")
    parser.add_argument(
        "--threshold",
        type=int,
        default=DEFAULT_THRESHOLD,
        metavar="SCORE",
        help="the lowest score that is filled in (default: %(default)s)",
    )
    parser.add_argument(
        "--with-paraphrases",
        action="store_true",
        help="go by the score with paraphrases, not the plain one",
    )
    parser.add_argument(
        "--repair",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="fill in the repaired suggestion, not the stored translation (default: yes)",
    )
    parser.add_argument(
        "--repair=safe",
        dest="repair",
        action="store_const",
        const="safe",
        help="carry over only values, codes and tags",
    )


def run(args: argparse.Namespace) -> None:
    if args.tmx and args.tmx.suffix.lower() != ".tmx":
        raise InvalidValueError("--tmx", "the name must end in .tmx")
    documents, project = read_job(args)
    outputs = [_output(args, document, len(documents), bool(project)) for document in documents]
    check_outputs(args, [*outputs, args.tmx], documents, project)
    with progress_bar() as progress:
        memories = job_memories(args, project, progress)
        fills = [
            find_fills(
                document,
                memories,
                threshold=args.threshold,
                paraphrases=args.with_paraphrases,
                repair=args.repair,
                progress=progress,
            )
            for document in documents
        ]
    source_lang, target_lang = memories[0].source_lang, memories[0].target_lang
    for document, own, output in zip(documents, fills, outputs, strict=True):
        if output:
            write_filled(output, document, own, target_lang)
            say(f"Wrote {output}: {_summary(document, own)}")
            reasons = Counter(reason for fill in own if fill for reason in fill.reasons)
            for reason, count in reasons.most_common(_REASONS_SHOWN):
                say(f"  {count:,}: {reason}")
            if len(reasons) > _REASONS_SHOWN:
                say(f"  and {counted(len(reasons) - _REASONS_SHOWN, 'other reason')}")
    if args.tmx:
        count = write_matches(args.tmx, (f for own in fills for f in own), source_lang, target_lang)
        say(f"Wrote {args.tmx}: {counted(count, 'unit')}")


def _output(
    args: argparse.Namespace, document: Document, documents: int, in_project: bool
) -> Path | None:
    path = document.path
    if args.tmx and not args.output and (in_project or path.suffix.lower() not in FILLABLE):
        return None
    check_fillable(path)
    suffix = ".po" if path.suffix.lower() == ".pot" else path.suffix
    output: Path | None = args.output
    if output is None:
        if in_project:  # a copy beside its source would become part of the job
            raise InvalidValueError("--output", "for a project, name a folder or give --tmx")
        return path.with_name(f"{path.stem}.pretranslated{suffix}")
    if output.is_dir():
        return output / f"{path.stem}{suffix}"
    if documents > 1:
        raise InvalidValueError("--output", "for several files, name a folder that exists")
    return output


def _summary(document: Document, fills: list[Fill | None]) -> str:
    filled = [fill for fill in fills if fill]
    waiting = sum(not segment.translated for segment in document.segments)
    review = sum(fill.review for fill in filled)
    return (
        f"filled {len(filled):,} of {counted(waiting, 'untranslated segment')}, "
        f"{review:,} marked for review"
    )
