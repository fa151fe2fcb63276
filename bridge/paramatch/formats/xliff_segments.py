"""Walks an XLIFF file of either version, a unit at a time, and finds its sentences."""

from collections.abc import Iterator
from dataclasses import dataclass

from paramatch.errors import FileError
from paramatch.formats.inline import Pieces, flatten, has_words, name_tags, text_of
from paramatch.formats.limits import MAX_XLIFF_UNIT_BYTES
from paramatch.formats.reading import Reading
from paramatch.formats.streams import Stream
from paramatch.formats.xliff_inline import XliffDialect, pair_strays
from paramatch.formats.xmlstream import XML_LANG, Element, XmlStream, local_name

UNIT_NAMES = ("trans-unit", "unit")
SDL = "{http://sdl.com/FileTypes/SdlXliff/1.0}"
MEMOQ = "{MQXliff}"

_PHRASE = "{http://www.memsource.com/mxlf/2.0}"
_UNFINISHED = (
    *("new", "needs-", "initial"),
    *("draft", "unspecified"),  # Trados
    *("notstarted", "partiallyedited", "pretranslated", "machinetranslated"),  # memoQ
    *("assembledfromfragments", "autojoined", "autosplit"),
)
_SETTLED = ("final", "signed-off")
_PROPOSED = ("fuzzy-match", "mt-suggestion", "tm-suggestion", "leveraged-mt")
_RULES = ("validation", "profiles")  # they stand before the units that they hold for
_UNIT_TAGS = [f"{{*}}{name}" for name in UNIT_NAMES]


@dataclass(slots=True)
class XliffSegment:
    source: Pieces
    target: Pieces
    source_element: Element
    target_element: Element | None
    trados: Element | None = None
    """Trados keeps each sentence's status in an element of its own."""

    @property
    def source_text(self) -> str:
        return text_of(self.source) if has_words(self.source) else ""

    @property
    def target_text(self) -> str:
        return text_of(self.target) if has_words(self.target) else ""


@dataclass(slots=True)
class XliffUnit:
    """Its elements last only until the next unit is read."""

    element: Element
    segments: list[XliffSegment]
    source_lang: str | None
    target_lang: str | None
    translatable: bool

    @property
    def key(self) -> str | None:
        return self.element.get("resname") or self.element.get("name")

    def child(self, name: str) -> Element | None:
        return _child(self.element, name)

    def state(self, segment: XliffSegment) -> str | None:
        """How far the translation has come, in the words of the tool that wrote the file."""
        if segment.trados is not None:
            return segment.trados.get("conf")
        if local_name(self.element) == "unit":
            holder = segment.source_element.getparent()
        else:
            holder = self.child("target")
        state = None if holder is None else holder.get("state")
        return self.element.get(f"{MEMOQ}status") or state

    def is_rejected(self, segment: XliffSegment) -> bool:
        marks = self._on_target("state-qualifier"), self._plain_state(segment)
        return any(mark.startswith("rejected") for mark in marks)

    def is_unfinished(self, segment: XliffSegment) -> bool:
        if self.is_rejected(segment) or self.element.get(f"{_PHRASE}confirmed") in ("0", "false"):
            return True
        if state := self._plain_state(segment):
            return state.startswith(_UNFINISHED)
        return (
            segment.trados is not None  # which leaves out the status of what is not translated
            or self.element.get("approved") == "no"
            or self._on_target("state-qualifier") in _PROPOSED
        )

    def is_settled(self, segment: XliffSegment) -> bool:
        """Whether the file says that its target needs no more work, even if that is empty."""
        return self._plain_state(segment) in _SETTLED or self.element.get("approved") == "yes"

    def is_copy(self, segment: XliffSegment) -> bool:
        """Whether an unfinished target only repeats its source."""
        return segment.target_text == segment.source_text and self.is_unfinished(segment)

    @property
    def is_indirect(self) -> bool:
        """Whether the file says that the target is not a translation of this source alone."""
        groups = self.element.iterancestors("{*}group")
        is_merged = any(group.get("merged-trans") == "yes" for group in groups)
        return is_merged or self._on_target("equiv-trans") == "no"

    def _plain_state(self, segment: XliffSegment) -> str:
        """Tools differ in their capitals, and put `x-` before a state of their own."""
        return (self.state(segment) or "").lower().removeprefix("x-")

    def _on_target(self, attribute: str) -> str:
        target = self.child("target")
        return "" if target is None else target.get(attribute, "")

    def is_locked(self, segment: XliffSegment) -> bool:
        return (
            not (self.translatable or _has_open_span(segment.source_element))
            or self.element.get(f"{MEMOQ}locked") in ("locked", "true")
            or self.element.get(f"{_PHRASE}locked") == "true"
            or (segment.trados is not None and segment.trados.get("locked") == "true")
        )


def xliff_units(stream: Stream, reading: Reading) -> Iterator[XliffUnit]:
    # Trados lists every tag of a document ahead of its first unit, so those are dropped too.
    xml = XmlStream(stream, reading, "end", (*UNIT_NAMES, "tag"), MAX_XLIFF_UNIT_BYTES)
    for ended in xml:
        for element in ended:
            if next(element.iterancestors(*_UNIT_TAGS), None) is not None:
                continue
            lineage = [element, *element.iterancestors()]
            _check_root(lineage[-1], reading.name)
            if local_name(element) in UNIT_NAMES:
                yield _unit(lineage, reading.name)
            for finished in lineage[:-1]:
                kept = set()
                for earlier in list(finished.itersiblings(preceding=True)):
                    if local_name(earlier) not in _RULES or earlier.tag in kept:
                        earlier.clear()
                        finished.getparent().remove(earlier)  # type: ignore[union-attr]
                    kept.add(earlier.tag)
            xml.took_units()
    if xml.root is not None:
        _check_root(xml.root, reading.name)


def _check_root(root: Element, name: str) -> None:
    if local_name(root) != "xliff":
        raise FileError(name, f"is not an XLIFF file: it starts with <{local_name(root)}>")


def _unit(lineage: list[Element], name: str) -> XliffUnit:
    def inherited(*attributes: str) -> str | None:
        return next((v for e in lineage for key in attributes if (v := e.get(key))), None)

    def stated_on(side: str) -> str | None:
        found = next(element.iter(f"{{*}}{side}"), None)
        return None if found is None else found.get(XML_LANG)

    element = lineage[0]
    dialect = XliffDialect(element)
    segments = []
    for source, target, trados in _sentences(element):
        segment = XliffSegment(
            flatten(source, dialect, name),
            [] if target is None else flatten(target, dialect, name),
            *(source, target, trados),
        )
        if element.get(f"{MEMOQ}status"):
            pair_strays(segment.source)
            pair_strays(segment.target)
        name_tags(segment.source, segment.target)
        segments.append(segment)
    return XliffUnit(
        element,
        segments,
        inherited("source-language", "srcLang") or stated_on("source"),
        inherited("target-language", "trgLang") or stated_on("target"),
        inherited("translate") != "no",
    )


def _sentences(unit: Element) -> Iterator[tuple[Element, Element | None, Element | None]]:
    if local_name(unit) == "unit":
        for segment in unit.iterchildren("{*}segment"):
            if (source := _child(segment, "source")) is not None:
                yield source, _child(segment, "target"), None
        return
    source, target = _child(unit, "source"), _child(unit, "target")
    marks, translated = _marks(_child(unit, "seg-source")), _marks(target)
    # Some tools translate a segmented paragraph as a whole, or join its sentences.
    if marks and translated.keys() <= marks.keys() and not _has_unmarked_words(target):
        statuses = {seg.get("id", ""): seg for seg in unit.iter(f"{SDL}seg")}
        for mid, mark in marks.items():
            yield mark, translated.get(mid), statuses.get(mid.replace("_x0020_", " "))
    elif source is not None:
        yield source, target, None


def _marks(parent: Element | None) -> dict[str, Element]:
    """The marked sentences, by id. Where ids are missing or repeated, by order."""
    found = [] if parent is None else [m for m in parent.iter("{*}mrk") if _is_sentence(m)]
    by_id = {mark.get("mid", ""): mark for mark in found}
    return by_id if len(by_id) == len(found) else {f"#{n}": m for n, m in enumerate(found)}


def _has_open_span(source: Element) -> bool:
    return any(mark.get("translate") == "yes" for mark in source.iter("{*}mrk", "{*}sm"))


def _is_sentence(element: Element) -> bool:
    return element.get("mtype") == "seg"


def _has_unmarked_words(parent: Element | None) -> bool:
    pending = [] if parent is None else [parent]
    while pending:
        element = pending.pop()
        texts = (element.text, *(child.tail for child in element))
        if any(character.isalnum() for text in texts for character in text or ""):
            return True
        pending += [c for c in element.iterchildren("{*}g", "{*}mrk") if not _is_sentence(c)]
    return False


def _child(parent: Element, name: str) -> Element | None:
    return next(parent.iterchildren(f"{{*}}{name}"), None)
