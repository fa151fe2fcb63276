"""Writes TMX 1.4b."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from string import ascii_letters
from typing import IO

from paramatch import __version__
from paramatch.formats.dates import tmx_date
from paramatch.formats.metadata import FIELDS
from paramatch.formats.reading import Reading
from paramatch.formats.tmx_metadata import EXACT, ORIGIN, text_checksum
from paramatch.formats.tmx_units import UnitReader
from paramatch.formats.xmlstream import FORBIDDEN, Element, escape, parse_fragment, quote
from paramatch.languages import choose
from paramatch.text.tags import TAG
from paramatch.units import Context, Unit

_REPLACEMENT = "\ufffd"
_INLINE_ELEMENTS = {"seg", "bpt", "ept", "it", "ph", "ut", "hi", "sub"}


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
    parts = ["<tu", *(f" {k}={quote(v)}" for k, v in attributes.items() if v is not None), ">\n"]
    parts += [f"  <note>{escape(note)}</note>\n" for note in unit.notes or ()]
    parts += [_prop("x-context", context.key), _prop(ORIGIN, unit.origin)]
    for name, values in (unit.properties or {}).items():
        parts += [_prop(name, value) for value in ([values] if isinstance(values, str) else values)]
    parts += [
        f"  <tuv xml:lang={quote(source_lang.replace('_', '-'))}>",
        _prop("context_prev", context.previous).strip(),
        _prop("context_next", context.next).strip(),
        _seg(unit.source, unit.source_codes),
        f"</tuv>\n  <tuv xml:lang={quote(target_lang.replace('_', '-'))}>",
    ]
    return "".join(parts), f"{_seg(unit.target, unit.target_codes)}</tuv>\n</tu>\n"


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


def _seg(text: str, codes: dict[str, str] | None) -> str:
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
        if seg is not None and _is_valid(list(seg.iter())):
            return native
    return joined(_wrapped(tags, codes))


def _is_valid(elements: list[Element]) -> bool:
    starts, ends = ([e.get("i", "") for e in elements if e.tag == tag] for tag in ("bpt", "ept"))
    return (
        len(elements) < 1000
        and all(e.tag in _INLINE_ELEMENTS for e in elements)
        and sum(e.tag == "hi" for e in elements) < 50
        and sorted(starts) == sorted(ends)
    )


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
