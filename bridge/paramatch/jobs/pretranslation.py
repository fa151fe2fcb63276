"""Fills a job's untranslated segments with their matches."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path

from paramatch.atomic import replacing
from paramatch.errors import FileError, InvalidValueError
from paramatch.formats import write_units
from paramatch.formats.files import XLIFF_SUFFIXES
from paramatch.formats.metadata import UNFINISHED
from paramatch.jobs.documents import PO_SUFFIXES, read_document
from paramatch.jobs.fill_po import fill_po
from paramatch.jobs.fill_xliff import fill_xliff
from paramatch.jobs.fills import Fill
from paramatch.jobs.lookup import Lookup, Query, answer_all, check_languages
from paramatch.jobs.segments import Document
from paramatch.matches import MatchOptions
from paramatch.memory import Memory
from paramatch.progress import Progress, silent

DEFAULT_THRESHOLD = 75
FILLERS = {**dict.fromkeys(XLIFF_SUFFIXES, fill_xliff), **dict.fromkeys(PO_SUFFIXES, fill_po)}


def find_fills(
    document: Document,
    memories: Sequence[Memory],
    *,
    threshold: int = DEFAULT_THRESHOLD,
    paraphrases: bool = False,
    repair: bool = True,
    progress: Progress = silent,
) -> list[Fill | None]:
    """One for each segment: None where it is translated, or nothing reaches the threshold."""
    if not 1 <= threshold <= 101:
        raise InvalidValueError("threshold", "must be a score from 1 to 101")
    check_languages(document, memories)
    lookup = Lookup(memories, document.target_lang)

    def fill(query: Query) -> Fill | None:
        found = lookup.best(query, threshold, paraphrases=paraphrases, every_exact=True)
        if not found:
            return None
        (match, memory), *others = found
        if (unit := memory.unit(match.id)) is None:
            return None
        if repair and match.source != query.text:
            options = MatchOptions(context=query.context, use_paraphrases=paraphrases)
            memory.model.advise(query.text, [match], options)
        in_doubt = UNFINISHED in (unit.properties or ()) or any(
            other.score == match.score and other.target != match.target for other, _ in others
        )
        return Fill(match.suggestion, match.score, match.score < 100 or in_doubt, match, unit)

    queries = [None if s.translated else Query.of(s) for s in document.segments]
    fills = answer_all(filter(None, queries), fill, progress)
    return [copy(fills[query]) if query else None for query in queries]


def check_fillable(path: Path) -> None:
    if path.suffix.lower() not in FILLERS:
        cause = "only XLIFF and PO can be filled; for other files, write the matches with --tmx"
        raise FileError(path, cause)


def write_filled(
    path: Path, document: Document, fills: list[Fill | None], target_lang: str
) -> None:
    """Write the document with its fills, and every other byte as it was.

    A fill whose tags had to be changed to fit is marked for review, in `fills` too.
    """
    check_fillable(document.path)
    if read_document(document.path).segments != document.segments:
        raise FileError(document.path, "has changed since it was read; run this again")
    content = FILLERS[document.path.suffix.lower()](document.path, fills, target_lang)
    with replacing(path) as file:
        file.write(content)


def write_matches(
    path: Path, fills: Iterable[Fill | None], source_lang: str, target_lang: str
) -> int:
    """The matched units as they are stored, for another tool to score in its own way.

    Their origins are left out: those name the user's folders, and the file is for others.
    """
    units = {(fill.match.memory, fill.match.id): fill.unit for fill in fills if fill}
    unsigned = (replace(unit, origin=None) for unit in units.values())
    return write_units(path, unsigned, source_lang, target_lang)
