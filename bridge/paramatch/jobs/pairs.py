"""The translations that a bilingual file, a package or an OmegaT project holds, and where."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from paramatch.errors import FileError
from paramatch.formats import ReadReport, read_units
from paramatch.formats.files import XLIFF_SUFFIXES
from paramatch.formats.packages import is_package, members
from paramatch.formats.paragraphs import CUT
from paramatch.formats.po import entry_pairs, read_catalogue, rule_of
from paramatch.formats.reading import Reading
from paramatch.formats.streams import Stream, file_errors, inner_suffix, open_file
from paramatch.formats.xliff_segments import xliff_units
from paramatch.formats.xmlstream import line_of
from paramatch.jobs.documents import PO_SUFFIXES, open_segments, read_document
from paramatch.jobs.omegat_project import Project, is_project, open_project
from paramatch.jobs.omegat_segments import bare, read_sources
from paramatch.languages import normalise
from paramatch.progress import silent


class Pair(NamedTuple):
    source: str
    target: str
    file: str
    place: str


@dataclass(slots=True)
class Bilingual:
    source_lang: str
    target_lang: str
    pairs: list[Pair]
    warnings: list[str] = field(default_factory=list)


def translated_pairs(
    path: str | PathLike[str], source_lang: str | None = None, target_lang: str | None = None
) -> Bilingual:
    """A language that is not given is taken from the file. A `msgid` is English by default."""
    path = Path(path)
    if is_project(path):
        return _of_project(open_project(path))
    suffix, document = inner_suffix(path), None
    is_job = suffix in (*XLIFF_SUFFIXES, *PO_SUFFIXES) or is_package(path)
    if is_job or (suffix == ".tmx" and not (source_lang and target_lang)):
        document = read_document(path, source_lang, target_lang=target_lang)
        source_lang = (
            source_lang or document.source_lang or ("en" if suffix in PO_SUFFIXES else None)
        )
        target_lang = target_lang or document.target_lang
    if not source_lang or not target_lang:
        raise FileError(path, "does not name its languages; give --source-lang and --target-lang")
    found = Bilingual(normalise(source_lang), normalise(target_lang), [])
    if document is None or not is_job:
        report = ReadReport(warnings=found.warnings)
        units = read_units(path, source_lang, target_lang, report=report)
        for number, unit in enumerate((u for u in units if CUT not in (u.properties or ())), 1):
            found.pairs.append(Pair(unit.source, unit.target, str(path), f"unit {number}"))
        return found
    found.warnings = document.warnings
    if is_package(path):
        for member, stream in members(path):
            if member in document.members:
                with file_errors(path):
                    found.pairs += _of_xliff(stream, f"{path}/{member}")
    else:
        with open_file(path, silent) as stream:
            found.pairs += (_of_po if suffix in PO_SUFFIXES else _of_xliff)(stream, str(path))
    return found


def _of_xliff(stream: Stream, name: str) -> Iterator[Pair]:
    for unit in xliff_units(stream, Reading(name, "und", "und")):
        for segment in open_segments(unit):
            if segment.target_text:
                place = f"line {line_of(unit.element)}, unit {unit.element.get('id', '')}"
                if number := segment.source_element.get("mid"):
                    place += f", segment {number}"
                yield Pair(segment.source_text, segment.target_text, name, place)


def _of_po(stream: Stream, name: str) -> Iterator[Pair]:
    catalogue = read_catalogue(stream, name)
    rule = rule_of(catalogue)
    for entry in catalogue.entries:
        for source, target in entry_pairs(entry, rule):
            if source.strip() and target.strip():
                yield Pair(source, target, name, f"line {entry.line}")


def _of_project(project: Project) -> Bilingual:
    """A saved translation whose source is in no file any more is left out."""
    found = Bilingual(project.source_lang, project.target_lang, [])
    saved = project.saved_translations
    if not saved.is_file():
        return found
    units = read_units(saved, project.source_lang, project.target_lang)
    whole = [unit for unit in units if CUT not in (unit.properties or ())]
    try:
        documents = read_sources(project)
    except FileError as error:
        found.warnings.append(f"{error.path}: not read, so old translations are checked too")
        found.pairs = [
            Pair(u.source, u.target, str(saved), f"unit {n}") for n, u in enumerate(whole, 1)
        ]
        return found
    places: dict[str, tuple[int, int]] = {}
    for at, document in enumerate(documents):
        for number, segment in enumerate(document.segments, 1):
            places.setdefault(bare(segment.text), (at, number))
    # OmegaT may have cut a sentence elsewhere, and a script may have no spaces to cut it at.
    texts = ["".join(bare(s.text) for s in one.segments).replace(" ", "") for one in documents]
    placed = []
    for unit in whole:
        text = bare(unit.source)
        inside = ((at, 0) for at, all_text in enumerate(texts) if text.replace(" ", "") in all_text)
        if place := places.get(text) or next(inside, None):
            placed.append((place, unit))
    for (at, number), unit in sorted(placed, key=lambda one: one[0]):
        sentence = f"sentence {number}" if number else "part of a paragraph"
        found.pairs.append(Pair(unit.source, unit.target, str(documents[at].path), sentence))
    if left := len(whole) - len(placed):
        found.warnings.append(f"{saved}: left out {left:,} whose source was found in no file")
    return found
