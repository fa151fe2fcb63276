"""Fills a job's untranslated segments with their matches."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Literal

from paramatch.atomic import replacing
from paramatch.checking.judge import Judge
from paramatch.errors import FileError, InvalidValueError
from paramatch.formats import write_units
from paramatch.formats.files import XLIFF_SUFFIXES
from paramatch.formats.limits import MAX_DOCUMENT_BYTES
from paramatch.formats.packages import PACKAGE_SUFFIXES, is_package, members, with_members
from paramatch.formats.paragraphs import CUT
from paramatch.formats.plurals import Forms
from paramatch.formats.streams import file_errors, open_file, read_whole
from paramatch.jobs.documents import PO_SUFFIXES, read_document
from paramatch.jobs.fill_po import fill_po
from paramatch.jobs.fill_xliff import fill_xliff
from paramatch.jobs.fills import DRAFT, NOT_EXACT, RIVALS, Fill
from paramatch.jobs.lookup import Lookup, Query, answers, check_languages, has_key
from paramatch.jobs.repairing import repair_all
from paramatch.jobs.segments import Document
from paramatch.matches import Finding, Match, MatchOptions
from paramatch.memory import Memory
from paramatch.progress import Progress, silent

DEFAULT_THRESHOLD = 75
FILLABLE = (*XLIFF_SUFFIXES, *PO_SUFFIXES, *PACKAGE_SUFFIXES)

_LIKELY_FAULT = 0.5


def find_fills(
    document: Document,
    memories: Sequence[Memory],
    *,
    threshold: int = DEFAULT_THRESHOLD,
    paraphrases: bool = False,
    repair: bool | Literal["safe"] = True,
    progress: Progress = silent,
) -> list[Fill | None]:
    """One for each segment: None where it is translated, or nothing reaches the threshold."""
    if not 1 <= threshold <= 101:
        raise InvalidValueError("threshold", "must be a score from 1 to 101")
    check_languages(document, memories)
    lookup = Lookup(memories, document.target_lang)
    options = MatchOptions(rank="similarity", use_paraphrases=paraphrases, repair=repair)

    @cache  # a text comes in many contexts
    def findings(source: str, target: str) -> list[str]:
        found = Judge(memories).findings(source, target)
        return [one.message for one in found if not _is_matter_of_style(one)]

    def fill(query: Query) -> Fill | None:
        found = lookup.best(query, threshold, paraphrases=paraphrases, every_exact=True)
        if not found:
            return None
        ties = [one for one in found if one.match.score == found[0].match.score]
        targets = frozenset(one.match.target for one in ties)
        match, memory = ties[0]
        if len(targets) > 1 and match.score == 100 and not (query.context and query.context.key):
            finished = (one for one in ties if not one.match.unfinished)
            usual = (one for one in finished if not has_key(one.memory, one.match))
            match, memory = next(usual, ties[0])
        if (unit := memory.unit(match.id)) is None:
            return None
        rivals = targets - {match.target}
        chosen = Fill(match.target, match.score, False, match, unit, rivals=rivals)
        chosen.doubt(*_doubts(query.text, chosen))
        # A plural's rivals are its own other forms, which may be filled in with it.
        if not chosen.review or (chosen.reasons == (RIVALS,) and Forms.of(unit)):
            for text in sorted(targets):
                chosen.doubt(*findings(query.text, text))
        return chosen

    asked = [None if s.translated else Query.of(s) for s in document.segments]
    fills: dict[Query, Fill | None] = {}

    def fuzzy_matches() -> Iterator[tuple[str, Match]]:
        for query, chosen in answers(filter(None, asked), fill, progress):
            fills[query] = chosen
            if repair and chosen and chosen.match.source != query.text:
                yield query.text, chosen.match

    repair_all(memories, fuzzy_matches(), options)
    return [_with_suggestion(fills[query]) if query else None for query in asked]


def _with_suggestion(fill: Fill | None) -> Fill | None:
    """Each segment has its own, as a file may doubt one of several repeats."""
    return fill and replace(fill, text=fill.match.suggestion)


def _doubts(text: str, fill: Fill) -> Iterator[str]:
    match = fill.match
    if match.score < 100 or match.source != text:
        yield NOT_EXACT
    elif fill.rivals:
        yield RIVALS
    if match.unfinished:
        yield DRAFT
    if "script" in match.penalties:
        yield "the stored translation is in another script"
    if CUT in (fill.unit.properties or ()):
        yield "it was paired with this sentence by its place in a stored paragraph"


def _is_matter_of_style(finding: Finding) -> bool:
    return finding.kind == "term" and finding.severity < _LIKELY_FAULT


def check_fillable(path: Path) -> None:
    if path.suffix.lower() not in FILLABLE:
        cause = (
            "only XLIFF and PO can be filled, alone or in a Trados or memoQ package; "
            "for other files, write the matches with --tmx"
        )
        raise FileError(path, cause)


def write_filled(
    path: Path, document: Document, fills: list[Fill | None], target_lang: str
) -> None:
    """Write the document with its fills, and every other byte as it was.

    A fill that does not meet the file's demands is marked for review, in `fills` too.
    """
    job, name = document.path, str(document.path)
    check_fillable(job)
    again = read_document(job, target_lang=document.target_lang)
    if (again.segments, again.members) != (document.segments, document.members):
        raise FileError(job, "has changed since it was read; run this again")
    with open_file(job, silent) as stream:
        content = read_whole(stream, name, MAX_DOCUMENT_BYTES)
    if is_package(job):
        filled = _filled_members(document, fills, target_lang)
        with file_errors(job):
            content = with_members(content, filled)
    else:
        filler = fill_po if job.suffix.lower() in PO_SUFFIXES else fill_xliff
        content = filler(content, name, fills, target_lang)
    with replacing(path) as file:
        file.write(content)


def _filled_members(
    package: Document, fills: list[Fill | None], target_lang: str
) -> dict[str, bytes]:
    remaining = iter(fills)
    own = {member: list(islice(remaining, count)) for member, count in package.members.items()}
    filled = {}
    for member, stream in members(package.path):
        if any(own.get(member, ())):
            with file_errors(name := f"{package.path}/{member}"):
                content = read_whole(stream, name, MAX_DOCUMENT_BYTES)
            filled[member] = fill_xliff(content, name, own[member], target_lang)
    return filled


def write_matches(
    path: Path, fills: Iterable[Fill | None], source_lang: str, target_lang: str
) -> int:
    """The matched units as they are stored, for another tool to score in its own way.

    Their origins are left out: those name the user's folders, and the file is for others.
    """
    units = {(fill.match.memory, fill.match.id): fill.unit for fill in fills if fill}
    unsigned = (replace(unit, origin=None) for unit in units.values())
    return write_units(path, unsigned, source_lang, target_lang)
