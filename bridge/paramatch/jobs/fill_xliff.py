"""Puts fills into an XLIFF file, and changes nothing but their targets and states."""

from collections import Counter
from pathlib import Path

from paramatch.errors import FileError
from paramatch.formats.inline import Code
from paramatch.formats.limits import MAX_DOCUMENT_BYTES
from paramatch.formats.reading import Reading
from paramatch.formats.streams import encode_like, open_file, read_whole
from paramatch.formats.xliff_segments import (
    MEMOQ,
    UNIT_NAMES,
    XliffSegment,
    XliffUnit,
    xliff_units,
)
from paramatch.formats.xmlstream import XML_SPACE, escape, local_name, xml_encoding
from paramatch.jobs import xml_text
from paramatch.jobs.documents import open_segments
from paramatch.jobs.fills import Fill
from paramatch.jobs.retagging import retag
from paramatch.jobs.xml_text import Edit, ElementText
from paramatch.progress import silent

Filled = list[tuple[XliffSegment, Fill, str]]
"""Each segment of a unit that is filled, with its new content as XML."""


def fill_xliff(path: Path, fills: list[Fill | None], target_lang: str) -> bytes:
    name = str(path)
    edits: list[Edit] = []
    remaining = iter(fills)
    with open_file(path, silent) as stream:
        content = read_whole(stream, name, MAX_DOCUMENT_BYTES)
        encoding = xml_encoding(content[:1024], name)
        text = content.decode(encoding)
        if not xml_text.is_markup_intact(text):
            raise FileError(name, "cannot be filled: a control character stands inside a tag")
        stream.seek(0)
        units = xliff_units(stream, Reading(name, "und", "und"))
        for unit, places in zip(units, xml_text.outermost(text, UNIT_NAMES), strict=True):
            chosen = [(s, fill) for s in open_segments(unit) if (fill := next(remaining))]
            if chosen:
                xml = ElementText(text, unit.element, places)
                filled = [(s, fill, _markup(s, fill, xml)) for s, fill in chosen]
                fill_unit = _fill_2 if local_name(unit.element) == "unit" else _fill_1
                edits += fill_unit(unit, filled, xml)
    if edits:
        edits += _name_target_language(text, target_lang)
    return encode_like(xml_text.edited(text, edits), encoding, content, "xmlcharrefreplace")


def _markup(segment: XliffSegment, fill: Fill, xml: ElementText) -> str:
    pieces, fits = retag(fill.text, segment.source)
    fill.review = fill.review or not fits
    uses = Counter(piece.element for piece in pieces if isinstance(piece, Code))

    def spelt(code: Code) -> str:
        if uses[code.element] == 1:
            return xml.whole(code.element)
        return xml.opening(code.element) if code.role == "open" else xml.closing(code.element)

    return "".join(escape(piece) if isinstance(piece, str) else spelt(piece) for piece in pieces)


def _fill_2(unit: XliffUnit, filled: Filled, xml: ElementText) -> list[Edit]:
    edits = []
    for segment, fill, content in filled:
        source, target = segment.source_element, segment.target_element
        if target is None:
            edits.append(xml.add_sibling(source, "target", content, _spacing(segment)))
        else:
            edits.append(xml.set_content(target, content))
        holder = source.getparent()
        assert holder is not None
        state = {"state": "initial" if fill.review else "translated"}
        if fill.review or holder.get("subState"):
            state["subState"] = "paramatch:needs-review" if fill.review else "paramatch:exact"
        edits.append(xml.set_attributes(holder, state))
    return edits


def _fill_1(unit: XliffUnit, filled: Filled, xml: ElementText) -> list[Edit]:
    edits = _tools_states(unit, filled, xml)
    state = _state(unit, filled)
    first, _, content = filled[0]
    target, beside = unit.child("target"), unit.child("seg-source")
    if beside is None:
        beside = first.source_element
    if local_name(first.source_element) == "mrk":
        if target is not None and any(s.target_element is not None for s in unit.segments):
            edits.append(xml.set_attributes(target, state))
            return edits + _into_marks(unit, filled, xml)
        # The target takes the shape of the segmented source, with its other sentences empty.
        contents = {segment.source_element: content for segment, _, content in filled}
        marks = [segment.source_element for segment in unit.segments]
        inner = [xml.set_content(mark, contents.get(mark, "")) for mark in marks]
        place = xml.places[beside]
        content = xml_text.edited(xml.text, inner, place.content_start, place.content_end)
    if target is None:
        return [*edits, xml.add_sibling(beside, "target", content, _spacing(first) | state)]
    return [*edits, xml.set_content(target, content, state)]


def _into_marks(unit: XliffUnit, filled: Filled, xml: ElementText) -> list[Edit]:
    """Into a target that has marks. A missing one goes after that of the sentence before."""
    contents = {segment.source_element: content for segment, _, content in filled}
    marks = [s.target_element for s in unit.segments if s.target_element is not None]
    at, edits = xml.places[marks[0]].start, []
    for segment in unit.segments:
        source, target = segment.source_element, segment.target_element
        if target is not None:
            at = xml.places[target].end
        if (content := contents.get(source)) is None:
            continue
        if target is None:
            edits.append((at, at, xml.opening(source) + content + xml.closing(source)))
        else:
            edits.append(xml.set_content(target, content))
    return edits


def _state(unit: XliffUnit, filled: Filled) -> dict[str, str]:
    """XLIFF 1.2 has one state for all the sentences of a unit."""
    if filled[0][0].trados is not None:
        return {}
    exact = all(fill.score >= 100 for _, fill, _ in filled)
    is_done = len(filled) == len(open_segments(unit)) and not any(f.review for _, f, _ in filled)
    return {
        "state": "translated" if is_done else "needs-review-translation",
        "state-qualifier": "exact-match" if exact else "fuzzy-match",
    }


def _tools_states(unit: XliffUnit, filled: Filled, xml: ElementText) -> list[Edit]:
    """Trados and memoQ go by attributes of their own."""
    edits = []
    for segment, fill, _ in filled:
        if segment.trados is not None:
            status = {
                "conf": "Draft" if fill.review else "Translated",
                "origin": "tm",
                "origin-system": "paramatch",
                "percent": str(min(fill.score, 100)),
            }
            edits.append(xml.set_attributes(segment.trados, status))
    own = {"approved": "no"} if unit.element.get("approved") == "yes" else {}
    for prefix, namespace in unit.element.nsmap.items():
        if prefix and f"{{{namespace}}}" == MEMOQ:
            own[f"{prefix}:status"] = "Pretranslated"
            own[f"{prefix}:percent"] = str(min(fill.score for _, fill, _ in filled))
    return [*edits, xml.set_attributes(unit.element, own)]


def _spacing(segment: XliffSegment) -> dict[str, str]:
    space = segment.source_element.get(XML_SPACE)
    return {"xml:space": space} if space else {}


def _name_target_language(text: str, language: str) -> list[Edit]:
    """XLIFF 2 requires it once there is a target, and tools expect it in 1.2."""
    root = next(xml_text.start_tags(text, "xliff"))
    is_2 = "srcLang" in xml_text.attributes_of(text[root.start : root.end])
    name = "trgLang" if is_2 else "target-language"
    edits = []
    for place in [root] if is_2 else xml_text.start_tags(text, "file"):
        tag = text[place.start : place.end]
        stated = xml_text.attributes_of(tag)
        if (is_2 or "source-language" in stated) and not stated.get(name):
            edits.append((place.start, place.end, xml_text.with_attributes(tag, {name: language})))
    return edits
