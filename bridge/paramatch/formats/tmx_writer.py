"""Writes TMX 1.4b."""

import json
import re
from collections.abc import Iterable
from dataclasses import asdict
from string import ascii_letters
from typing import IO

from lxml import etree

from paramatch import __version__
from paramatch.formats.dates import tmx_date
from paramatch.formats.files import XLIFF_SUFFIXES
from paramatch.formats.limits import MAX_TAG_DEPTH
from paramatch.formats.metadata import FIELDS
from paramatch.formats.reading import Reading
from paramatch.formats.streams import inner_suffix
from paramatch.formats.tmx_codes import mend_codes
from paramatch.formats.tmx_metadata import EXACT, KEPT_ATTRIBUTES, ORIGIN, text_checksum
from paramatch.formats.tmx_units import UnitReader
from paramatch.formats.xmlstream import FORBIDDEN, Element, escape, parse_fragment, quote
from paramatch.languages import choose, normalise
from paramatch.text.tags import TAG
from paramatch.units import Context, Unit

_REPLACEMENT = "\ufffd"
_SEGMENT_TYPES = ("block", "paragraph", "sentence", "phrase")
_LANGUAGE = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{1,8})*")
# HTML's headings, and names such as <file1> or <F1>, only look like OmegaT's tags.
_OMEGAT_TAG = re.compile(r"</?(?!h[1-6]>)[a-z]{1,2}[0-9]+/?>")
_MAX_ELEMENTS = 1000


def write(file: IO[bytes], units: Iterable[Unit], source_lang: str, target_lang: str) -> None:
    header = (
        f'<header creationtool="paramatch" creationtoolversion={quote(__version__)} '
        f'segtype="sentence" o-tmf="paramatch" adminlang="en" srclang={quote(source_lang)} '
        'datatype="plaintext"/>'
    )
    reader = UnitReader(Reading("", source_lang, target_lang), parse_fragment(header))
    declaration = '<?xml version="1.0" encoding="UTF-8"?>'
    file.write(f'{declaration}\n<tmx version="1.4">\n{header}\n<body>\n'.encode())
    for unit in units:
        codes = (unit.source_lang or source_lang, unit.target_lang or target_lang)
        if choose(codes, source_lang, target_lang) != ([0], [1]):
            codes = (source_lang, target_lang)
        start = _unit_without_end(unit, *codes)
        file.write(_with_exact(start, unit, reader).encode())
    file.write(b"</body>\n</tmx>\n")


def _unit_without_end(unit: Unit, source_lang: str, target_lang: str) -> tuple[str, str]:
    """The unit's markup before and after the place of the prop that is read last."""
    context = unit.context or Context()
    attributes = {
        "creationdate": unit.created and tmx_date(unit.created),
        "creationid": unit.created_by,
        "changedate": unit.changed and tmx_date(unit.changed),
        "changeid": unit.changed_by,
    }
    properties = dict(unit.properties or {})
    for name in KEPT_ATTRIBUTES:
        value = properties.get(name)
        if value and isinstance(value, str) and (name != "segtype" or value in _SEGMENT_TYPES):
            attributes[name] = value
            del properties[name]
    # In PO, and in XLIFF outside its codes, what looks like a tag is text.
    has_bare_tags = inner_suffix(unit.origin or "") not in (".po", *XLIFF_SUFFIXES)
    parts = ["<tu", *(f" {k}={quote(v)}" for k, v in attributes.items() if v is not None), ">\n"]
    parts += [f"  <note>{escape(note)}</note>\n" for note in unit.notes or ()]
    parts += [_prop("x-context", context.key), _prop(ORIGIN, unit.origin)]
    for name, values in properties.items():
        parts += [_prop(name, value) for value in ([values] if isinstance(values, str) else values)]
    parts += [
        f"  <tuv xml:lang={_language(source_lang)}>",
        _prop("context_prev", context.previous).strip(),
        _prop("context_next", context.next).strip(),
        _seg(unit.source, unit.source_codes, has_bare_tags),
        f"</tuv>\n  <tuv xml:lang={_language(target_lang)}>",
    ]
    return "".join(parts), f"{_seg(unit.target, unit.target_codes, has_bare_tags)}</tuv>\n</tu>\n"


def _with_exact(halves: tuple[str, str], unit: Unit, reader: UnitReader) -> str:
    """Read the unit back, and write down whatever would not survive."""
    markup = "".join(halves)
    copies = reader.read(parse_fragment(markup))
    if not copies:
        return markup
    lost = {
        name: getattr(unit, name)
        for name in FIELDS
        if (getattr(unit, name) or None) != (getattr(copies[0], name) or None)
        and (getattr(unit, name) or not name.endswith("_lang"))
    }
    if not lost:
        return markup
    exact = json.dumps({"checksum": text_checksum(copies[0]), **lost}, default=asdict)
    return halves[0] + _prop(EXACT, exact).strip() + halves[1]


def _prop(name: str, value: str | None) -> str:
    return "" if value is None else f"  <prop type={quote(name)}>{escape(value)}</prop>\n"


def _language(code: str) -> str:
    """As its file spelt it, unless XML does not allow that, as with `sr@latin`."""
    dashed = code.replace("_", "-")
    return quote(dashed if _LANGUAGE.fullmatch(dashed) else normalise(code))


def _seg(text: str, codes: dict[str, str] | None, has_bare_tags: bool) -> str:
    tags = TAG.findall(text)
    if not tags:
        # Nothing but control characters would leave a blank, which readers skip.
        return f"<seg>{escape(text) if FORBIDDEN.sub('', text).strip() else _REPLACEMENT}</seg>"
    codes = codes or {}
    texts = [escape(part) for part in TAG.split(text)]

    def joined(markup: list[str]) -> str:
        return f"<seg>{''.join(map(str.__add__, texts, [*markup, '']))}</seg>"

    if not FORBIDDEN.sub(
        "", TAG.sub("", text)
    ).strip():  # readers drop a segment that has codes and no text
        return joined([escape(tag) for tag in tags])
    if codes:
        native = joined([codes.get(tag) or escape(tag) for tag in tags])
        seg = parse_fragment(native)
        if seg is not None and _is_small(seg):
            return etree.tostring(seg, encoding="unicode") if mend_codes(seg) else native
    wrapped = _wrapped(tags, codes)
    return joined(
        [
            markup
            if tag in codes or (has_bare_tags and _OMEGAT_TAG.fullmatch(tag))
            else escape(tag)
            for tag, markup in zip(tags, wrapped, strict=True)
        ]
    )


def _is_small(seg: Element) -> bool:
    """Enough so to be read again within the limits."""
    return len(list(seg.iter())) < _MAX_ELEMENTS and len(list(seg.iter("hi"))) < MAX_TAG_DEPTH


def _wrapped(tags: list[str], codes: dict[str, str]) -> list[str]:
    """Each tag inside a TMX element, as in OmegaT's level 2 files."""
    partners: dict[int, int] = {}
    opened: dict[str, int] = {}
    for at, tag in enumerate(tags):
        if not tag.startswith("</"):
            opened[tag] = at
        elif (start := opened.pop(tag.replace("/", "", 1), None)) is not None:
            partners[start] = partners[at] = start
    markup = []
    for at, tag in enumerate(tags):
        content = escape(codes.get(tag, tag))
        link = f'x="{tag.strip("</>").lstrip(ascii_letters)}"'
        closes = tag.startswith("</")
        if tag.endswith("/>"):
            markup.append(f"<ph {link}>{content}</ph>")
        elif at not in partners:
            markup.append(f'<it pos="{"end" if closes else "begin"}" {link}>{content}</it>')
        elif closes:
            markup.append(f'<ept i="{partners[at]}">{content}</ept>')
        else:
            markup.append(f'<bpt i="{at}" {link}>{content}</bpt>')
    return markup
