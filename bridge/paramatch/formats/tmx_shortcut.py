"""Reads the usual kind of TMX unit without building its elements, which is most of the cost.

A run of such units is cut out before the parser sees it, and an empty `tu` takes its place. So the
parser still checks the file's structure, and gets every unit that is unusual, damaged or skipped.
"""

import re
import secrets
from functools import lru_cache
from operator import itemgetter

from paramatch.formats.tmx_metadata import KEPT_ATTRIBUTES, Annotations, take_attributes
from paramatch.formats.tmx_units import UnitReader
from paramatch.formats.xmlstream import FORBIDDEN, Element, parse_fragment
from paramatch.units import MAX_SEGMENT_CHARS, Unit

MAX_REMEMBERED = 4096
MAX_REMEMBERED_CHARS = 4000

_CODE = "|".join(
    rf"<{name}\b[^>]*+(?:(?<=/)>|>[^<]*+</{name}>)" for name in ("bpt", "ept", "ph", "it", "ut")
)
_TYPE = r'[^"<&\t\n\r]*+'
_ANNOTATIONS = rf'\s*+((?:(?:<prop type="{_TYPE}">[^<]*+</prop>|<note>[^<]*+</note>)\s*+)*+)'
_VARIANT = (
    rf"<tuv([^>]*+)>{_ANNOTATIONS}"
    rf"<seg>([^<]*+)(?:</seg>|((?:(?:{_CODE})[^<]*+)++)</seg>)\s*+</tuv>\s*+"
)
_UNIT = re.compile(rf"<tu([^<>]*+)>{_ANNOTATIONS}{_VARIANT}{_VARIANT}</tu>\s*+", re.ASCII)
_split_codes = re.compile(f"({_CODE})").split
_find_annotations = re.compile(r'<(?:prop type="([^"]*+)"|(note))>([^<]*+)').findall
_find_props = re.compile(r'<prop type="([^"]*+)">([^<]*+)').findall

_text_of = itemgetter(1)

_ATTRIBUTE_NAME = re.compile(r"[ \t\n\r]+((?:xml:)?(?!xml)[A-Za-z][-\w]*)=", re.ASCII)
_WANTED = {
    "creationdate",
    "changedate",
    "creationid",
    "changeid",
    "lang",
    "xml:lang",
    *KEPT_ATTRIBUTES,
}
_REFERENCE = re.compile(r"&(?:(amp);|#([0-9]{1,7});|#x([0-9a-fA-F]{1,6});)?")
_SECTION = re.compile(rb"<!--|<!\[CDATA\[|<\?")
_SECTION_ENDS = {b"<!--": b"-->", b"<![CDATA[": b"]]>", b"<?": b"?>"}

Attributes = list[tuple[str, str]]
Codes = tuple[str, ...]
Tags = tuple[list[str], dict[str, str] | None]
"""The tag for each code of a segment, and the markup behind each tag."""


class _UnusualError(Exception):
    """The unit is left to the parser."""


class Shortcut:
    def __init__(self) -> None:
        self.reader: UnitReader | None = None
        """Nothing is cut out until this has met the unit's pair of languages."""
        self._marker = f"run-{secrets.token_hex(8)}"
        self._runs: dict[str, list[Unit]] = {}
        self._run_count = 0
        self._section_end: bytes | None = None
        self._bare_pairs: dict[tuple[str, str], tuple[str, str, bool]] = {}
        self._tags: dict[tuple[Codes, Codes], tuple[Tags, Tags]] = {}

    @property
    def has_runs_left(self) -> bool:
        return bool(self._runs)

    def take(self, tu: Element) -> list[Unit] | None:
        """The units whose place this element took."""
        return self._runs.pop(tu.get(self._marker, ""), None)

    def rewrite(self, chunk: bytes) -> bytes:
        """In a comment, CDATA or an instruction, what looks like a unit is none."""
        has_section = (b"!" in chunk and b"<!" in chunk) or (b"?" in chunk and b"<?" in chunk)
        parts, at = [], 0
        while at < len(chunk):
            if self._section_end is None:
                opening = _SECTION.search(chunk, at) if has_section else None
                parts.append(self._cut_units(chunk[at : opening.start() if opening else None]))
                if opening is None:
                    break
                parts.append(opening[0])
                self._section_end, at = _SECTION_ENDS[opening[0]], opening.end()
            elif (end := chunk.find(self._section_end, at)) >= 0:
                parts.append(chunk[at:end] + self._section_end)
                at, self._section_end = end + len(self._section_end), None
            else:
                parts.append(chunk[at:])
                break
        return b"".join(parts)

    def _cut_units(self, chunk: bytes) -> bytes:
        if self.reader is None or (b"]" in chunk and b"]]>" in chunk):
            return chunk
        try:
            text = chunk.decode()
        except UnicodeDecodeError:
            return chunk
        kept: list[str] = []
        run: list[Unit] = []
        start = end = 0
        reader, unit_of = self.reader, self._unit
        for found in _UNIT.finditer(text):
            try:
                unit = unit_of(reader, *found.groups())
            except _UnusualError:
                continue
            if found.start() != end:
                kept += [self._stand_in(run, text, start, end), text[end : found.start()]]
                run, start = [], found.start()
            run.append(unit)
            end = found.end()
        if not end:
            return chunk
        return "".join([*kept, self._stand_in(run, text, start, end), text[end:]]).encode()

    def _stand_in(self, run: list[Unit], text: str, start: int, end: int) -> str:
        if not run:
            return ""
        self._run_count += 1
        self._runs[str(self._run_count)] = run
        return f'<tu {self._marker}="{self._run_count}"/>' + "\n" * text.count("\n", start, end)

    def _unit(
        self,
        reader: UnitReader,
        attributes: str,
        annotations: str,
        source_tag: str,
        source_annotations: str,
        source: str,
        source_rest: str | None,
        target_tag: str,
        target_annotations: str,
        target: str,
        target_rest: str | None,
    ) -> Unit:
        """A `rest` is a segment from its first code on. The sides come in the file's order."""
        source_attributes = target_attributes = None
        if bare := self._bare_pairs.get((source_tag, target_tag)):
            source_lang, target_lang, swapped = bare
        else:
            source_lang, source_attributes = _variant(source_tag)
            target_lang, target_attributes = _variant(target_tag)
            plan = reader.plans.get((source_lang, target_lang))
            if not plan or len(plan) > 1:
                raise _UnusualError
            swapped = plan[0] == (1, 0)
            if source_tag.count("=") + target_tag.count("=") == 2 and len(self._bare_pairs) < 100:
                self._bare_pairs[source_tag, target_tag] = source_lang, target_lang, swapped
        if swapped:
            source, target, source_rest, target_rest = target, source, target_rest, source_rest
            source_lang, target_lang = target_lang, source_lang
            source_attributes, target_attributes = target_attributes, source_attributes
            source_annotations, target_annotations = target_annotations, source_annotations

        if source_rest or target_rest:
            unit = self._tagged(reader, source + (source_rest or ""), target + (target_rest or ""))
            source, target = unit.source, unit.target
            unit.source_lang, unit.target_lang = source_lang, target_lang
        else:
            if "&" in source or "\r" in source:
                source = _unescape(source)
            if "&" in target or "\r" in target:
                target = _unescape(target)
            unit = Unit(source, target, source_lang, target_lang)
        if (
            not (source and target)
            or source.isspace()
            or target.isspace()
            or len(source) > MAX_SEGMENT_CHARS
            or len(target) > MAX_SEGMENT_CHARS
        ):
            raise _UnusualError
        unit.origin = reader.origin

        if source_attributes:
            take_attributes(unit, source_attributes)
        if attributes:
            take_attributes(unit, _attributes(attributes))
        if target_attributes:
            take_attributes(unit, target_attributes)
        if annotations or source_annotations or target_annotations:
            reader.annotate(
                unit,
                _annotations(annotations),
                _annotations(source_annotations) if source_annotations else [],
                _annotations(target_annotations) if target_annotations else [],
            )
        return unit

    def _tagged(self, reader: UnitReader, source: str, target: str) -> Unit:
        """A memory repeats its sequences of codes, so the reader names each only once."""
        source_parts, target_parts = _split_codes(source), _split_codes(target)
        codes = tuple(source_parts[1::2]), tuple(target_parts[1::2])
        tags = self._tags.get(codes) or self._name_tags(reader, codes)
        (source_tags, source_codes), (target_tags, target_codes) = tags
        unit = Unit(_joined(source_parts, source_tags), _joined(target_parts, target_tags))
        unit.source_codes = source_codes and source_codes.copy()
        unit.target_codes = target_codes and target_codes.copy()
        return unit

    def _name_tags(self, reader: UnitReader, codes: tuple[Codes, Codes]) -> tuple[Tags, Tags]:
        markup = "".join(f"<seg>|{'|'.join(side)}|</seg>" for side in codes)
        tu = parse_fragment(f"<tu>{markup}</tu>")
        if tu is None or [len(seg) for seg in tu] != [len(side) for side in codes]:
            raise _UnusualError
        unit = reader.texts(tu[0], tu[1])
        tags = (
            (list(filter(None, unit.source.split("|"))), unit.source_codes),
            (list(filter(None, unit.target.split("|"))), unit.target_codes),
        )
        if len(self._tags) == MAX_REMEMBERED:
            self._tags.clear()
        if len(markup) < MAX_REMEMBERED_CHARS:
            self._tags[codes] = tags
        return tags


def _joined(parts: list[str], tags: list[str]) -> str:
    words = "".join(parts[::2])
    if "&" in words or "\r" in words:
        parts[::2] = map(_unescape, parts[::2])
        words = "".join(parts[::2])
    if "<" in words or not words or words.isspace():  # text like a tag changes the tags' names
        raise _UnusualError
    parts[1::2] = tags
    return "".join(parts)


def _variant(tag: str) -> tuple[str, Attributes]:
    attributes = _attributes(tag)
    named = dict(attributes)
    return named.get("xml:lang") or named.get("lang", ""), attributes


def _attributes(tag: str) -> Attributes:
    parts = tag.split('"')
    places = _places(*parts[::2])
    if places is None or not len(parts) & 1 or "&" in tag or "<" in tag:
        raise _UnusualError
    if ("\n" in tag or "\t" in tag or "\r" in tag) and not "".join(parts[1::2]).isprintable():
        raise _UnusualError
    return [(name, parts[at]) for name, at in places]


@lru_cache(maxsize=256)
def _places(*between_values: str) -> list[tuple[str, int]] | None:
    """Where the values that a unit keeps stand, in a tag that is split at its quotation marks."""
    found = [_ATTRIBUTE_NAME.fullmatch(text) for text in between_values[:-1]]
    names = [name[1] for name in found if name]
    if len(set(names)) != len(found) or between_values[-1].strip(" \t\n\r"):
        return None
    return [(name, 2 * at + 1) for at, name in enumerate(names) if name in _WANTED]


def _annotations(markup: str) -> Annotations:
    if "&" not in markup and "<note>" not in markup:
        props = _find_props(markup)
        if "\r" not in markup or "\r" not in "".join(map(_text_of, props)):
            return props
    return [
        (None if is_note else kind, _unescape(text))
        for kind, is_note, text in _find_annotations(markup)
    ]


def _unescape(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "&" in text:
        text = text.replace("&lt;", "<").replace("&gt;", ">")
        text = text.replace("&apos;", "'").replace("&quot;", '"')
    return _REFERENCE.sub(_character, text) if "&" in text else text


def _character(reference: re.Match[str]) -> str:
    if reference[1]:
        return "&"
    code = int(reference[2] or 0) or int(reference[3] or "0", 16)
    if code > 0x10FFFF or FORBIDDEN.match(chr(code)):
        raise _UnusualError
    return chr(code)
