"""`paramatch check`: the faults of a bilingual file, an OmegaT project or a stored memory."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from paramatch.atomic import replacing
from paramatch.checking import check_all, check_memory
from paramatch.checking.report import Entry, Report, as_html, as_text
from paramatch.cli.access import terms_in
from paramatch.cli.common import (
    add_memory_arguments,
    files_in,
    open_memories,
    print_json,
    printable,
    progress_bar,
    warn,
)
from paramatch.cli.job_arguments import job_memories
from paramatch.errors import FileError, InvalidValueError
from paramatch.jobs import omegat_project, translated_pairs
from paramatch.jobs.pairs import Pair
from paramatch.languages import primary
from paramatch.matches import FindingKind
from paramatch.memory import Memory
from paramatch.progress import Progress
from paramatch.units import Unit

FOUND = 5
_KINDS = [kind for kind in get_args(FindingKind) if kind != "guess"]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "With no FILE, the memory itself is checked. With no learned memory, the files are judged "
        "by what can be learned from them."
    )
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="XLIFF, PO, TMX, a table, a package, a folder of them, or an OmegaT project",
    )
    add("--glossary", type=Path, metavar="FILE", help="a table of terms that must be used")
    add(
        "--ignore",
        action="append",
        default=[],
        choices=_KINDS,
        metavar="KIND",
        help=f"leave out one of: {', '.join(_KINDS)}; may be repeated",
    )
    add("--fail", action="store_true", help=f"exit with {FOUND} if anything is found")
    add("--json", action="store_true", help="print the findings as JSON")
    add("--html", type=Path, metavar="FILE", help="also write them as a page")
    add_memory_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if not args.files and (len(args.memory) != 1 or args.tm):
        raise InvalidValueError("FILE", "name what to check: files, a project or one --memory")
    if args.html and args.html.suffix.lower() not in (".html", ".htm"):
        raise FileError(args.html, "a page's name ends in .html")
    if args.html and not args.html.absolute().parent.is_dir():
        raise FileError(args.html, "cannot be written: its folder does not exist")
    with progress_bar() as progress:
        report = _of_files(args, progress) if args.files else _of_memory(args, progress)
    report = _without(report, args.ignore)
    if args.json:
        print_json(report)
    else:
        print("\n".join(map(printable, as_text(report).split("\n"))))
    if args.html:
        with replacing(args.html) as file:
            file.write(as_html(report).encode(errors="replace"))
    return FOUND if args.fail and report.segments else 0


def _of_memory(args: argparse.Namespace, progress: Progress) -> Report:
    (memory,) = open_memories(args, progress)
    if not memory.info().learned_units:
        memory.learn(progress)
    entries = [
        Entry(memory.name, f"unit {one.id}", one.source, one.target, one.findings)
        for one in check_memory(memory, terms_in(args, "glossary"), progress)
    ]
    return Report(memory.name, memory.source_lang, memory.target_lang, memory.count(), entries)


def _of_files(args: argparse.Namespace, progress: Progress) -> Report:
    first = args.files[0].expanduser()
    project = omegat_project.open_project(first) if omegat_project.is_project(first) else None
    if project and len(args.files) > 1:
        raise InvalidValueError("FILE", "name an OmegaT project on its own")
    memories = open_memories(args, progress) if args.memory and not (args.tm or project) else []
    if memories:
        args.source_lang = args.source_lang or memories[0].source_lang
        args.target_lang = args.target_lang or memories[0].target_lang
    pairs = _read(args, [first] if project else files_in(args.files))
    args.learn = bool(args.tm)
    if args.tm or project:
        memories = job_memories(args, project, progress)
    for memory in memories:
        if primary(memory.target_lang) != primary(args.target_lang):
            cause = f"{memory.name} translates into {memory.target_lang}, not {args.target_lang}"
            raise InvalidValueError("--memory", cause)
    if all(memory.info().learned_units < len(pairs) for memory in memories):
        memories.append(_learned_from(pairs, args, progress))
    texts = [(pair.source, pair.target) for pair in pairs]
    entries = [
        Entry(pairs[one.id].file, pairs[one.id].place, one.source, one.target, one.findings)
        for one in check_all(memories, texts, terms_in(args, "glossary"), progress=progress)
    ]
    name = ", ".join(path.resolve().name for path in args.files)
    return Report(name, args.source_lang, args.target_lang, len(pairs), entries)


def _read(args: argparse.Namespace, paths: Sequence[Path]) -> list[Pair]:
    """The first file gives the languages, unless they are known."""
    pairs = []
    for path in paths:
        found = translated_pairs(path, args.source_lang, args.target_lang)
        args.source_lang, args.target_lang = found.source_lang, found.target_lang
        pairs += found.pairs
        for warning in found.warnings:
            warn(warning)
    return pairs


def _learned_from(pairs: Sequence[Pair], args: argparse.Namespace, progress: Progress) -> Memory:
    memory = Memory.temporary(args.source_lang, args.target_lang, name="job", paraphrases=())
    args.resources.enter_context(memory)
    memory.add(Unit(pair.source, pair.target) for pair in pairs if pair.target.strip())
    memory.learn(progress)
    return memory


def _without(report: Report, kinds: Sequence[str]) -> Report:
    entries = [
        replace(entry, findings=left)
        for entry in report.segments
        if (left := [one for one in entry.findings if one.kind not in kinds])
    ]
    return replace(report, segments=sorted(entries, key=lambda one: -one.findings[0].severity))
