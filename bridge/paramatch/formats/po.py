"""Reads gettext's PO files."""

import codecs
import gettext
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

import polib

from paramatch.errors import FileError
from paramatch.formats.dates import iso_date
from paramatch.formats.limits import MAX_PO_BYTES
from paramatch.formats.metadata import add_note, add_property, reverse
from paramatch.formats.reading import Reading
from paramatch.formats.streams import Stream, decode, read_whole
from paramatch.languages import primary, standard_code
from paramatch.units import Context, Unit

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_WELL_FORMED = re.compile(r'\s*+(?:#.*+|(?:msg\w++(?:\[\d\])?\s++)?"(?:[^"\\]++|\\.)*+")?\s*+')


@dataclass(slots=True)
class Catalogue:
    entries: list[polib.POEntry]
    header: dict[str, str]
    lines: list[str]
    """With their endings."""
    encoding: str

    @property
    def source_lang(self) -> str | None:
        return standard_code(self.header.get("X-Source-Language", ""))

    @property
    def target_lang(self) -> str | None:
        return standard_code(self.header.get("Language", ""))

    def singular_form(self) -> int:
        """Which `msgstr[n]` is for one thing: in Arabic, the first is for none."""
        rule = re.search(r"plural\s*=([^;]+)", self.header.get("Plural-Forms", ""))
        try:
            return gettext.c2py(rule[1].strip())(1) if rule else 0
        except (ValueError, ArithmeticError, SyntaxError):
            return 0


class _Lines(str):
    """polib would also break lines at U+2028 and at form feeds, inside a message."""

    def splitlines(self, keepends: object = False) -> list[str]:
        return _LINE.findall(self)


def read_catalogue(stream: Stream, name: str) -> Catalogue:
    content = read_whole(stream, name, MAX_PO_BYTES)
    encoding: str = json.detect_encoding(content)
    if encoding == "utf-8":
        encoding = codecs.lookup(polib.detect_encoding(content + b"\0")).name
    text = _Lines(decode(content, encoding, name))
    lines = text.splitlines()
    for number, line in enumerate(lines, 1):
        if not _WELL_FORMED.fullmatch(line):  # polib would drop a character and go on
            cause = "is not valid PO: is a quotation mark missing, or the file cut short?"
            raise FileError(name, cause, number)
    _check_ending(lines, name)
    try:
        # polib drops the last entry if a bare comment follows it, so one more is added.
        parsed = polib.pofile(_Lines(text + '\n#~ msgid "."\n#~ msgstr ""\n'), encoding=encoding)
    except (OSError, ValueError, KeyError, IndexError) as error:
        place = re.search(r"\(line (\d+)\)", str(error))
        cause = "a keyword is unknown or out of place"
        raise FileError(name, cause, int(place[1]) if place else None) from None
    entries = [entry for entry in parsed if not entry.obsolete]
    return Catalogue(entries, parsed.metadata, lines, encoding)


def _check_ending(lines: list[str], name: str) -> None:
    for number in range(len(lines), 0, -1):
        keyword = lines[number - 1].lstrip()
        if keyword.startswith("msgstr"):
            return
        if keyword.startswith("msg"):
            raise FileError(name, "ends before the msgstr of this entry: it is cut short", number)


def read(stream: Stream, reading: Reading) -> Iterator[Unit]:
    catalogue = read_catalogue(stream, reading.name)
    direction = reading.direction(catalogue.source_lang, catalogue.target_lang)
    msgid_lang = reading.target_lang if direction == "reverse" else reading.source_lang
    if direction and not catalogue.source_lang and primary(msgid_lang) != "en":
        reading.warn(f"the language of msgid is not stated, and was taken to be {msgid_lang}")
    singular = catalogue.singular_form()
    changed = iso_date(catalogue.header.get("PO-Revision-Date", ""))
    for entry in catalogue.entries:
        line = entry.linenum or 1
        target = entry.msgstr_plural.get(singular, entry.msgstr)
        if direction is None:
            reading.skip_other_languages(line)
        elif reading.accepts(entry.msgid, target, line):
            unit = Unit(entry.msgid, target, catalogue.source_lang, catalogue.target_lang)
            unit.changed, unit.origin = changed, reading.name
            unit.changed_by = catalogue.header.get("Last-Translator") or None
            _take_details(unit, entry)
            if entry.fuzzy:
                reading.unfinished(unit, line)
            yield reverse(unit) if direction == "reverse" else unit


def _take_details(unit: Unit, entry: polib.POEntry) -> None:
    if entry.msgctxt:
        unit.context = Context(key=entry.msgctxt)
    for note in filter(None, (entry.comment, entry.tcomment)):
        add_note(unit, note)
    for flag in entry.flags:
        add_property(unit, "flag", flag)
    for file, line in entry.occurrences:
        add_property(unit, "reference", f"{file}:{line}" if line else file)
    if entry.msgid_plural:
        add_property(unit, "msgid_plural", entry.msgid_plural)
        for form, text in entry.msgstr_plural.items():
            add_property(unit, f"msgstr[{form}]", text)
