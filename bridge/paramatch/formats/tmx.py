"""Reads TMX 1.1 to 1.4b."""

import re
from collections.abc import Iterator
from typing import Any

from paramatch.errors import FileError
from paramatch.formats.limits import MAX_TMX_UNIT_BYTES
from paramatch.formats.paragraphs import sentence_units
from paramatch.formats.reading import Reading
from paramatch.formats.streams import Stream
from paramatch.formats.tmx_shortcut import Shortcut
from paramatch.formats.tmx_units import UnitReader
from paramatch.formats.xmlstream import Element, XmlStream, line_of, local_name
from paramatch.units import Unit


def read(stream: Stream, reading: Reading, *, use_shortcut: bool = True) -> Iterator[Unit]:
    """A paragraph is followed by its sentences, since a job is cut into those."""
    shortcut = Shortcut()
    readers: dict[str, UnitReader] = {}
    for tu, header in unit_elements(stream, reading, shortcut if use_shortcut else None):
        if not (units := shortcut.take(tu)):
            if tu.tag not in readers:
                readers[tu.tag] = UnitReader(reading, header, tu.tag.removesuffix("tu"))
                shortcut.reader = readers[tu.tag]
            units = readers[tu.tag].read(tu)
        stated: Any = {} if header is None else header.attrib
        if stated.get("creationtool") == "paramatch":  # an export holds the sentences already
            yield from units
            continue
        usual = stated.get("segtype")
        for unit in units:
            yield unit
            if (unit.properties.get("segtype", usual) if unit.properties else usual) == "paragraph":
                yield from sentence_units(unit, reading.source_lang, reading.target_lang)
    if shortcut.has_runs_left:
        raise FileError(reading.name, "a unit stands inside the text of another")


def unit_elements(
    stream: Stream, reading: Reading, shortcut: Shortcut | None = None
) -> Iterator[tuple[Element, Element | None]]:
    """Each `tu`, which lasts until the next is read, and the file's header."""
    is_first = True

    def rewrite(chunk: bytes) -> bytes:
        nonlocal is_first
        if is_first and b"xmlns:t5" not in chunk:  # t5memory uses this prefix undeclared
            chunk = re.sub(rb"<tmx(?=[\s>])", b'<tmx xmlns:t5="t5memory"', chunk, count=1)
        is_first = False
        return shortcut.rewrite(chunk) if shortcut else chunk

    # An event for each unit costs more than parsing it, so finished units are taken from the tree.
    xml = XmlStream(stream, reading, "start", ("body",), MAX_TMX_UNIT_BYTES, rewrite)
    bodies: list[Any] = []
    header = None
    for started in xml:
        for body in started:
            root = body.getparent()
            if root is not None and root.getparent() is None and local_name(root) == "tmx":
                header = header if bodies else root.find("{*}header")
                bodies.append(body)
        for body in bodies:
            finished = len(body) - (xml.root is None and body is bodies[-1])
            if finished > 0:
                for child in body[:finished]:
                    for tu in (child,) if local_name(child) == "tu" else child.iter("{*}tu"):
                        yield tu, header
                del body[:finished]
                xml.took_units()
        del bodies[:-1]
    if not bodies or xml.root is None:
        raise FileError(reading.name, "is not a TMX file: it has no <tmx> element with a <body>")
    for stray in xml.root.iter("{*}tu"):
        raise FileError(reading.name, "a unit stands outside <body>", line_of(stray))
