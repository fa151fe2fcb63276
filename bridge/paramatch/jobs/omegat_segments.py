"""A project's segments as nearly as can be told without OmegaT, and their words by its rules."""

import re
import unicodedata
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from paramatch.errors import FileError
from paramatch.formats import read_units
from paramatch.formats.files import XLIFF_SUFFIXES
from paramatch.formats.sentences import sentences
from paramatch.formats.streams import inner_suffix
from paramatch.jobs.documents import PO_SUFFIXES, SUFFIXES, read_document
from paramatch.jobs.omegat_project import OWN_RULES, Project, files_below
from paramatch.jobs.prose import PARAGRAPH_READERS, PLAIN_SUFFIXES
from paramatch.jobs.segments import Document, Segment, with_neighbours
from paramatch.text.tags import TAG
from paramatch.units import Context, Unit

# The extensions of OmegaT's own filters. It copies any other file, and counts nothing in it.
_FILTERED = (
    *(".camproj", ".csv", ".dbk", ".doc[xm]", ".dotx", ".dtd", ".ftl", ".hh[ck]", ".hmxp", ".htm"),
    *(".html", ".ini", ".lang", ".latex", ".lng", ".od?", ".ot?", ".pdf", ".php", ".po", ".pot"),
    *(".ppt[xm]", ".properties", ".rc", ".resx", ".rng", ".sbv", ".sch", ".sdlppx", ".sdlxliff"),
    *(".sla", ".srt", ".st?", ".strings", ".svg", ".sx?", ".tag", ".tex", ".txml", ".txt"),
    *(".txt[12]", ".utf8", ".vdx", ".vsdx", ".vtt", ".wxl", ".xht", ".xhtml", ".xlf", ".xliff"),
    *(".xls[xm]", ".xml", ".xtg"),
)
_NAMES_SHOWN = 3

# Java's word breaks: a run of kanji or of kana is a word, and a dash or an apostrophe joins two.
_KANJI = "\u3005\u4e00-\u9fa5\uf900-\ufa2d"
_KATAKANA, _HIRAGANA = "\u30a1-\u30fa\u30fd\u30fe", "\u3041-\u3094\u309d\u309e"
_LENGTHENING = "\u3099-\u309c\u30fb\u30fc"
_LETTERS = rf"[^\W\d_{_KANJI}{_KATAKANA}{_HIRAGANA}{_LENGTHENING}]++"
_WORD = rf"""{_LETTERS}(?:[-_"'.\xad\u2010-\u2015\u2027]{_LETTERS})*+"""
_NUMBER = r"""\d++(?:["',.\u066b]\d++)*+"""
_COUNTED = re.compile(
    rf"[{_KANJI}]+|[{_KATAKANA}][{_KATAKANA}{_LENGTHENING}]*|[{_HIRAGANA}][{_HIRAGANA}\u30fc]*"
    rf"|(?:{_WORD}|{_NUMBER})++(?:&(?:{_WORD}|{_NUMBER})++)?"
)
_NOT_ASCII = re.compile(r"[^\w\x00-\x7f]")


def omegat_words(text: str) -> int:
    """As its statistics count them with its default settings. Any tag parts two words."""
    joined = _NOT_ASCII.sub(lambda one: "" if _is_mark(one[0]) else one[0], TAG.sub(" ", text))
    return len(_COUNTED.findall(joined))


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")


def read_sources(project: Project) -> list[Document]:
    """A file that only OmegaT can read is an error, since a quote without it would be too low."""
    files, left_out = [], []
    for path in project.source_files():
        if inner_suffix(path) in SUFFIXES:
            files.append(path)
        elif _has_filter(path):
            raise FileError(path, "only OmegaT reads this format: name its program with --omegat")
        else:
            left_out.append(path)
    if not files:
        raise FileError(project.source_folder, "holds no file to translate")
    documents = [
        read_document(
            path, project.source_lang, split_sentences=project.split_sentences, wrapped_text=True
        )
        for path in files
    ]
    documents[0].warnings += _differences(project, files, left_out)
    return documents


def take_project_state(project: Project, documents: list[Document]) -> None:
    """Mark the segments that the project has translated, and count words as OmegaT does."""
    exact: set[str] = set()
    by_words: dict[str, str] = {}
    in_place: set[tuple[str, str | None, str | None]] = set()
    for unit in _translations(project):
        if is_alternative(unit) and unit.context:
            in_place.add((unit.source, unit.context.previous, unit.context.next))
        else:
            exact.add(unit.source)
            by_words[bare(unit.source)] = unit.source
    for document in documents:
        document.source_lang, document.target_lang = project.source_lang, project.target_lang
        if inner_suffix(document.path) in (*PO_SUFFIXES, *XLIFF_SUFFIXES):
            document.segments = _cut_again(document.segments, project)
        # Only OmegaT knows the tags of a formatted file, but a translated sentence shows them.
        lacks_tags = inner_suffix(document.path) in PARAGRAPH_READERS.keys() - PLAIN_SUFFIXES
        for segment in document.segments:
            if lacks_tags and segment.text not in exact:
                segment.text = by_words.get(bare(segment.text), segment.text)
            around = segment.context or Context()
            segment.translated |= (
                segment.text in exact or (segment.text, around.previous, around.next) in in_place
            )
            segment.words = omegat_words(segment.text)


def is_alternative(unit: Unit) -> bool:
    """Whether a project's translation holds in one place only."""
    return "file" in (unit.properties or ())


def bare(text: str) -> str:
    return " ".join(TAG.sub("", text).split())


def _translations(project: Project) -> Iterator[Unit]:
    """OmegaT puts those of tm/auto and tm/enforce into the project when it opens it."""
    files = [f for name in ("auto", "enforce") for f in files_below(project.tm_folder / name)]
    for path in [project.saved_translations, *files]:
        if path.is_file() and inner_suffix(path) == ".tmx":
            yield from read_units(path, project.source_lang, project.target_lang)


def _cut_again(segments: list[Segment], project: Project) -> list[Segment]:
    """OmegaT trims the messages of a bilingual file, and cuts them into sentences too."""
    return with_neighbours(
        Segment(text, segment.context, segment.translated)
        for segment in segments
        for text in sentences([segment.text], project.source_lang, split=project.split_sentences)
    )


def _has_filter(path: Path) -> bool:
    return any(fnmatch(path.suffix.lower(), pattern) for pattern in _FILTERED)


def _differences(project: Project, files: list[Path], left_out: list[Path]) -> list[str]:
    """Where these segments may differ from the editor's."""

    def about(paths: list[Path], cause: str) -> list[str]:
        names = [path.name for path in paths[:_NAMES_SHOWN]]
        more = f" and {len(paths) - len(names):,} more" if len(paths) > len(names) else ""
        return [f"{', '.join(names)}{more}: {cause}"] if paths else []

    formatted = [p for p in files if inner_suffix(p) not in (*PLAIN_SUFFIXES, *PO_SUFFIXES)]
    rules = [path for name in OWN_RULES if (path := project.folder / "omegat" / name).is_file()]
    doubts = [
        *about(
            files if project.split_sentences else [],
            "OmegaT may end a sentence elsewhere, as after an abbreviation or a colon",
        ),
        *about(formatted, "OmegaT has tags of its own for formatting, so 100% and 95-99% may swap"),
        *about(
            [path for path in files if not _has_filter(path)],
            "counted, but OmegaT reads this format only if a filter was set up for it",
        ),
        *about(rules, "these rules of the project were not applied"),
    ]
    if doubts:
        doubts.append("For the editor's own segments, give --omegat or use Quote inside OmegaT")
    return about(left_out, "left out, as OmegaT has no filter of its own for it") + doubts
