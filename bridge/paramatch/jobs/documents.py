"""Finds the segments to translate in a file."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from paramatch.errors import FileError
from paramatch.formats.files import XLIFF_SUFFIXES
from paramatch.formats.packages import PACKAGE_SUFFIXES, is_package, members, suffix_of
from paramatch.formats.po import read_catalogue
from paramatch.formats.po_syntax import Entry
from paramatch.formats.reading import Reading
from paramatch.formats.sentences import sentences
from paramatch.formats.streams import Stream, file_errors, inner_suffix, open_file
from paramatch.formats.tmx import unit_elements
from paramatch.formats.tmx_units import UnitReader, language_of
from paramatch.formats.xliff_segments import XliffSegment, XliffUnit, xliff_units
from paramatch.formats.xmlstream import line_of
from paramatch.jobs.prose import PARAGRAPH_READERS, PLAIN_SUFFIXES, unwrapped
from paramatch.jobs.segments import Document, Segment, with_neighbours
from paramatch.languages import Fit, fit, standard_code
from paramatch.progress import silent
from paramatch.units import Context

PO_SUFFIXES = (".po", ".pot")
SUFFIXES = (*XLIFF_SUFFIXES, *PO_SUFFIXES, ".tmx", *PARAGRAPH_READERS, *PACKAGE_SUFFIXES)


def read_document(
    path: str | PathLike[str],
    source_lang: str | None = None,
    *,
    split_sentences: bool = True,
    wrapped_text: bool = False,
    target_lang: str | None = None,
) -> Document:
    """`source_lang` chooses the side of a TMX, and the rules that split prose into sentences.

    A paragraph of a text file is a line or, with `wrapped_text`, ends at an empty line.
    `target_lang` chooses among the files of a package that has several languages.
    """
    if is_package(Path(path)):
        return _package(Path(path), target_lang)
    document = Document(Path(path), [])
    suffix = inner_suffix(document.path)
    reading = Reading(str(path), source_lang or "und", "und")
    with open_file(document.path, silent) as stream:
        if suffix in XLIFF_SUFFIXES:
            document.segments = with_neighbours(_xliff(stream, reading, document))
        elif suffix in PO_SUFFIXES:
            catalogue = read_catalogue(stream, reading.name)
            document.source_lang = catalogue.source_lang
            document.target_lang = catalogue.target_lang
            document.segments = [s for entry in catalogue.entries for s in po_segments(entry)]
        elif suffix == ".tmx":
            document.source_lang = source_lang
            document.segments = with_neighbours(_tmx(stream, reading, document))
        elif suffix in PARAGRAPH_READERS:
            paragraphs = PARAGRAPH_READERS[suffix](stream, reading.name)
            if wrapped_text and suffix in PLAIN_SUFFIXES:
                paragraphs = unwrapped(paragraphs)
            texts = sentences(paragraphs, source_lang or "en", split=split_sentences)
            document.segments = with_neighbours(map(Segment, texts))
        else:
            cause = f"is not a kind of job that can be read; those are {', '.join(SUFFIXES)}"
            raise FileError(path, cause)
    reading.finish(has_units=True)
    document.warnings = reading.report.warnings
    return document


def open_segments(unit: XliffUnit) -> list[XliffSegment]:
    """Those that a translator is to work on."""
    return [s for s in unit.segments if s.source_text and not unit.is_locked(s)]


def po_segments(entry: Entry) -> list[Segment]:
    """A plural entry is two segments."""
    context = Context(key=entry.context) if entry.context else None
    translated = any(entry.msgstr) and not entry.is_copy
    texts = (entry.msgid, entry.msgid_plural or "")
    return [Segment(text, context, translated) for text in texts if text.strip()]


def is_translated(unit: XliffUnit, segment: XliffSegment) -> bool:
    return bool(segment.target_text) and not (unit.is_copy(segment) or unit.is_rejected(segment))


def _package(path: Path, target_lang: str | None) -> Document:
    files: dict[str, Document] = {}
    for member, stream in members(path):
        if suffix_of(member) in XLIFF_SUFFIXES:
            reading = Reading(f"{path}/{member}", "und", "und")
            files[member] = file = Document(path, [], warnings=reading.report.warnings)
            with file_errors(reading.name):
                file.segments = with_neighbours(_xliff(stream, reading, file))
    # Trados sends each file once more in the folder of the source language.
    copies = {
        member
        for member, file in files.items()
        if not file.target_lang or standard_code(member.partition("/")[0]) == file.source_lang
    }
    files = {member: file for member, file in files.items() if member not in copies} or files
    if not files:
        raise FileError(path, "holds no bilingual file")
    languages = sorted({file.target_lang or "" for file in files.values()})
    if len(languages) > 1:
        fits = {language: fit(target_lang or "", language) for language in languages}
        best = [language for language in languages if fits[language] == max(fits.values())]
        if len(best) > 1:
            cause = f"has files for {', '.join(languages)}; choose one with --target-lang"
            raise FileError(path, cause)
        files = {member: file for member, file in files.items() if file.target_lang == best[0]}
    package, reading = Document(path, []), Reading(str(path), "und", "und")
    for member, file in files.items():
        package.segments += file.segments
        package.warnings += file.warnings
        package.members[member] = len(file.segments)
        package.source_lang = _same(package.source_lang, file.source_lang, reading)
        package.target_lang = package.target_lang or file.target_lang
    return package


def _xliff(stream: Stream, reading: Reading, document: Document) -> Iterator[Segment]:
    for unit in xliff_units(stream, reading):
        for segment in open_segments(unit):
            document.source_lang = _same(document.source_lang, unit.source_lang, reading)
            document.target_lang = _same(document.target_lang, unit.target_lang, reading)
            yield Segment(segment.source_text, Context(key=unit.key), is_translated(unit, segment))


def _same(known: str | None, stated: str | None, reading: Reading) -> str | None:
    code = standard_code(stated or "")
    if known and code and fit(known, code) < Fit.OTHER_REGION:
        cause = f"holds both {known} and {code} on one side; make a file for each pair"
        raise FileError(reading.name, cause)
    return known or code


def _tmx(stream: Stream, reading: Reading, document: Document) -> Iterator[Segment]:
    reader, found = None, False
    for tu, header in unit_elements(stream, reading):
        reader = reader or UnitReader(reading, header, tu.tag.removesuffix("tu"))
        if document.source_lang is None and header is not None:
            document.source_lang = standard_code(header.get("srclang", ""))
        if (wanted := document.source_lang) is None:
            raise FileError(reading.name, "names no source language; give --source-lang")
        variants = tu.findall("{*}tuv")
        reading.saw_languages(*map(language_of, variants))
        source = max(variants, key=lambda tuv: fit(wanted, language_of(tuv)), default=None)
        if source is None or not fit(wanted, language_of(source)):
            reading.skip(f"not in {wanted}", line_of(tu))
            continue
        found = True
        others = [tuv for tuv in variants if not fit(wanted, language_of(tuv))]
        if len(others) == 1:
            document.target_lang = document.target_lang or standard_code(language_of(others[0]))
        if (text := reader.text_in(source)).strip():
            yield Segment(text, None, any(reader.text_in(tuv).strip() for tuv in others))
    if reader and not found:
        cause = f"has no text in {document.source_lang}, only in {', '.join(reading.languages)}"
        raise FileError(reading.name, cause)
