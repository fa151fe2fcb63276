"""Puts fills into an XLIFF file, and changes nothing but their targets, states and notes."""

import io
from itertools import takewhile
from typing import NamedTuple

from paramatch.errors import FileError
from paramatch.formats.inline import Pieces, flatten
from paramatch.formats.reading import Reading
from paramatch.formats.streams import encode_like
from paramatch.formats.xliff_inline import XliffDialect
from paramatch.formats.xliff_segments import (
    MEMOQ,
    UNIT_NAMES,
    XliffSegment,
    XliffUnit,
    xliff_units,
)
from paramatch.formats.xmlstream import (
    XML_LANG,
    XML_SPACE,
    Element,
    escape,
    local_name,
    xml_encoding,
)
from paramatch.jobs import xml_text
from paramatch.jobs.documents import open_segments
from paramatch.jobs.fills import Fill
from paramatch.jobs.xliff_content import target_content
from paramatch.jobs.xliff_demands import unmet_demands
from paramatch.jobs.xml_text import Edit, ElementText
from paramatch.languages import Fit, fit


class _Filled(NamedTuple):
    segment: XliffSegment
    fill: Fill
    pieces: Pieces
    content: str
    """As XML."""


Filled = list[_Filled]


def fill_xliff(content: bytes, name: str, fills: list[Fill | None], target_lang: str) -> bytes:
    encoding = xml_encoding(content[:1024], name)
    text = content.decode(encoding)
    if not xml_text.is_markup_intact(text):
        raise FileError(name, "cannot be filled: a control character stands inside a tag")
    edits: list[Edit] = []
    remaining = iter(fills)
    units = xliff_units(io.BufferedReader(io.BytesIO(content)), Reading(name, "und", "und"))
    for unit, places in zip(units, xml_text.outermost(text, UNIT_NAMES), strict=True):
        if chosen := [(s, fill) for s in open_segments(unit) if (fill := next(remaining))]:
            xml = ElementText(text, unit.element, places)
            filled = [_Filled(s, f, *target_content(unit, s, f, xml)) for s, f in chosen]
            _judge(unit, filled, name)
            edits += (_fill_2 if local_name(unit.element) == "unit" else _fill_1)(unit, filled, xml)
    if edits:
        edits += _name_target_language(text, target_lang)
    return encode_like(xml_text.edited(text, edits), encoding, content, "xmlcharrefreplace")


def _judge(unit: XliffUnit, filled: Filled, name: str) -> None:
    """The unit's demands are on its whole text, with the sentences that were not filled."""
    new = {one.segment.source_element: one.pieces for one in filled}
    source = [piece for segment in unit.segments for piece in segment.source]
    target: Pieces = []
    dialect = XliffDialect(unit.element)
    for segment in unit.segments:
        target += new.get(segment.source_element) or segment.target or segment.source
        if local_name(segment.source_element) == "mrk":
            target.append(segment.source_element.tail or "")
        elif (holder := segment.source_element.getparent()) is not unit.element:
            assert holder is not None
            following = takewhile(lambda e: local_name(e) == "ignorable", holder.itersiblings())
            for space in (one for part in following for one in part.iterchildren("{*}source")):
                target += flatten(space, dialect, name)
    reasons = unmet_demands(unit.element, source, target)
    if not unit.translatable:
        reasons.append("the file allows only a part of this unit to be translated")
    if unit.is_indirect:
        reasons.append("the file says that this target does not translate its source alone")
    for stated in {one.get(XML_LANG) for one in _targets(unit)}:
        if stated and fit(unit.target_lang or stated, stated) < Fit.OTHER_REGION:
            reasons.append(f"the file asks for this target in {stated[:40]}")
    for one in filled:
        one.fill.doubt(*reasons)
        if one.segment.target_text and unit.is_rejected(one.segment):
            one.fill.doubt("it replaces a translation that was rejected")
        elif unit.is_settled(one.segment):
            one.fill.doubt("the file calls this segment finished, though it had no translation")


def _targets(unit: XliffUnit) -> list[Element]:
    return [*unit.element.iterfind("{*}target"), *unit.element.iterfind("{*}segment/{*}target")]


def _notes(filled: Filled) -> list[str]:
    return list(dict.fromkeys(escape(note) for one in filled for note in one.fill.notes))


def _copies(unit: XliffUnit, xml: ElementText) -> dict[Element, str]:
    """Sentences that are locked, or are only codes, get no translator, so they are copied."""
    return {
        segment.source_element: xml.content(segment.source_element)
        for segment in unit.segments
        if segment.source and not segment.target
        if not segment.source_text or unit.is_locked(segment)
    }


def _fill_2(unit: XliffUnit, filled: Filled, xml: ElementText) -> list[Edit]:
    edits = _notes_2(unit, _notes(filled), xml)
    contents = _copies(unit, xml) | {one.segment.source_element: one.content for one in filled}
    fills = {one.segment.source_element: one.fill for one in filled}
    for segment in unit.segments:
        source, target = segment.source_element, segment.target_element
        if (content := contents.get(source)) is None:
            continue
        if target is None:
            edits.append(xml.add_sibling(source, "target", content, _spacing(source)))
        else:
            edits.append(xml.set_content(target, content, _spacing(source)))
        holder = source.getparent()
        assert holder is not None
        review = source in fills and fills[source].review
        state = {"state": "initial" if review else "translated"}
        if review or holder.get("subState"):
            state["subState"] = "paramatch:needs-review" if review else "paramatch:exact"
        edits.append(xml.set_attributes(holder, state))
    # A code between two segments may be the other half of one that is now in a target.
    for source in unit.element.iterfind("{*}ignorable/{*}source"):
        if len(source) and source.getnext() is None:
            edits.append(xml.add_sibling(source, "target", xml.content(source), _spacing(source)))
    return edits


def _notes_2(unit: XliffUnit, notes: list[str], xml: ElementText) -> list[Edit]:
    if not notes:
        return []
    prefix = xml.prefix(unit.element)
    markup = "".join(f'<{prefix}note category="paramatch">{n}</{prefix}note>' for n in notes)
    if (present := unit.child("notes")) is not None:
        return [xml.set_content(present, xml.content(present) + markup)]
    first = next(unit.element.iterchildren("{*}originalData", "{*}segment", "{*}ignorable"))
    at = xml.places[first].start
    return [(at, at, f"<{prefix}notes>{markup}</{prefix}notes>")]


def _fill_1(unit: XliffUnit, filled: Filled, xml: ElementText) -> list[Edit]:
    edits = _tools_states(unit, filled, xml)
    first, content = filled[0].segment, filled[0].content
    target, beside = unit.child("target"), unit.child("seg-source")
    if beside is None:
        beside = first.source_element
    attributes = _spacing(beside) | _state(unit, filled)
    contents = _copies(unit, xml) | {one.segment.source_element: one.content for one in filled}
    is_marked = local_name(first.source_element) == "mrk"
    if (
        is_marked
        and target is not None
        and any(s.target_element is not None for s in unit.segments)
    ):
        edits += [xml.set_attributes(target, attributes), *_into_marks(unit, contents, xml)]
    else:
        if is_marked:
            # The target takes the shape of the segmented source, with its other sentences empty.
            marks = [segment.source_element for segment in unit.segments]
            inner = [xml.set_content(mark, contents.get(mark, "")) for mark in marks]
            place = xml.places[beside]
            content = xml_text.edited(xml.text, inner, place.content_start, place.content_end)
        if target is None:
            edits.append(xml.add_sibling(beside, "target", content, attributes))
        else:
            edits.append(xml.set_content(target, content, attributes))
    if first.trados is None:  # Trados keeps comments in a form of its own
        last = beside if target is None else target
        edits += [xml.add_sibling(last, "note", n, {"from": "paramatch"}) for n in _notes(filled)]
    return edits


def _into_marks(unit: XliffUnit, contents: dict[Element, str], xml: ElementText) -> list[Edit]:
    """Into a target that has marks. A missing one goes after that of the sentence before."""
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
    if filled[0].segment.trados is not None:
        return {}
    exact = all(one.fill.score >= 100 for one in filled)
    is_done = len(filled) == len(open_segments(unit)) and not any(one.fill.review for one in filled)
    return {
        "state": "translated" if is_done else "needs-review-translation",
        "state-qualifier": "exact-match" if exact else "fuzzy-match",
    }


def _tools_states(unit: XliffUnit, filled: Filled, xml: ElementText) -> list[Edit]:
    """Trados and memoQ go by attributes of their own."""
    edits = []
    for segment, fill, _, _ in filled:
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
            own[f"{prefix}:percent"] = str(min(one.fill.score for one in filled))
    return [*edits, xml.set_attributes(unit.element, own)]


def _spacing(source: Element) -> dict[str, str]:
    space = source.get(XML_SPACE)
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
