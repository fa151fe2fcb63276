"""Reads XLIFF 1.2 and 2, as the standard and as Trados, memoQ and Wordfast write them."""

from collections.abc import Iterator

from paramatch.formats.dates import iso_date
from paramatch.formats.inline import codes_of, inner_text
from paramatch.formats.metadata import add_note, add_property, reverse
from paramatch.formats.reading import Reading
from paramatch.formats.streams import Stream
from paramatch.formats.xliff_segments import MEMOQ, SDL, XliffSegment, XliffUnit, xliff_units
from paramatch.formats.xmlstream import line_of, parse_fragment
from paramatch.units import Context, Unit

_WORDFAST_INFO = "{http://www.gs4tr.org/schema/xliff-ext}seginfo"


def read(stream: Stream, reading: Reading) -> Iterator[Unit]:
    waiting: Unit | None = None  # for the source that follows it
    previous: str | None = None
    for found in xliff_units(stream, reading):
        for segment in found.segments:
            text = segment.source_text
            if not text or (found.is_locked(segment) and not segment.target_text):
                continue  # the document's structure, not a sentence
            if waiting is not None:
                context = waiting.context or Context()
                waiting.context = Context(context.previous, text, context.key)
                yield waiting
            waiting = None
            line = line_of(found.element)
            direction = reading.direction(found.source_lang, found.target_lang)
            if direction is None:
                reading.skip_other_languages(line)
            elif found.is_copy(segment):
                reading.skip_copy(line)
            elif reading.accepts(text, segment.target_text, line):
                unit = _unit(found, segment, previous, reading)
                if direction == "reverse":
                    yield reverse(unit)
                else:
                    waiting = unit
            previous = text
    if waiting is not None:
        yield waiting


def _unit(found: XliffUnit, segment: XliffSegment, previous: str | None, reading: Reading) -> Unit:
    unit = Unit(
        segment.source_text,
        segment.target_text,
        found.source_lang,
        found.target_lang,
        Context(previous, None, found.key) if previous or found.key else None,
        source_codes=codes_of(segment.source),
        target_codes=codes_of(segment.target),
        origin=reading.name,
    )
    for path in ("{*}note", "{*}notes/{*}note"):
        for note in found.element.iterfind(path):
            add_note(unit, inner_text(note))
    if state := found.state(segment):
        add_property(unit, "state", state)
    if found.is_unfinished(segment) or found.is_indirect:
        reading.unfinished(unit, line_of(found.element), rejected=found.is_rejected(segment))
    _take_authors(unit, found, segment)
    return unit


def _take_authors(unit: Unit, found: XliffUnit, segment: XliffSegment) -> None:
    date = found.element.get(f"{MEMOQ}lastchangedtimestamp")
    unit.changed_by = found.element.get(f"{MEMOQ}lastchanginguser")
    target = segment.target_element
    if segment.trados is not None:
        values = {v.get("key"): v.text for v in segment.trados.iterchildren(f"{SDL}value")}
        unit.created_by, unit.changed_by = values.get("created_by"), values.get("last_modified_by")
        for name in ("created_on", "modified_on"):  # in local time, in no stated order
            if value := values.get(name):
                add_property(unit, name, value)
    elif (
        target is not None and (info := parse_fragment(target.get(_WORDFAST_INFO, ""))) is not None
    ):
        date, unit.changed_by = info.get("timestamp"), info.get("username")
    if date and not date.startswith("0001"):  # memoQ's "never"
        unit.changed = iso_date(date)
