"""A fill as the content of an XLIFF target, with what the source's codes and marks demand of it."""

import re
from collections import Counter
from collections.abc import Iterator

from paramatch.formats.inline import Code, Pieces, flatten, inner_text
from paramatch.formats.xliff_inline import XliffDialect
from paramatch.formats.xliff_segments import XliffSegment, XliffUnit
from paramatch.formats.xmlstream import FORBIDDEN, Element, escape, local_name, parse_fragment
from paramatch.jobs.fills import TAGS, Fill
from paramatch.jobs.retagging import retag
from paramatch.jobs.xml_text import ElementText

_ITS_TRANSLATE = "{http://www.w3.org/2005/11/its}translate"
_CODE = "\ufffc"  # stands for a code while text is searched
_UNLOCATED = "the source has protected text that could not be marked in this translation"


def target_content(
    unit: XliffUnit, segment: XliffSegment, fill: Fill, xml: ElementText
) -> tuple[Pieces, str]:
    """The pieces and their XML. What cannot be honoured is added to the fill's reasons."""
    pieces, fits = retag(fill.text, segment.source, is_own=fill.unit.source == segment.source_text)
    codes, in_source = _codes(pieces), _codes(segment.source)
    fill.doubt(*([] if fits else [TAGS]), *_faults_of_codes(in_source, codes, fill))
    is_2 = local_name(unit.element) == "unit"
    controls, wanted = (
        Counter(FORBIDDEN.findall(text)) for text in (fill.text, segment.source_text)
    )
    if controls != wanted or (controls and not is_2):
        fill.doubt("its control characters are not those of the source")
    uses = Counter(code.element for code in codes)
    prefix = xml.prefix(segment.source_element)

    def spelt(atom: str | Code) -> str:
        if isinstance(atom, Code):
            if uses[atom.element] == 1:
                return xml.whole(atom.element)
            return xml.opening(atom.element) if atom.role == "open" else xml.closing(atom.element)
        if is_2 and FORBIDDEN.match(atom):
            return f'<{prefix}cp hex="{ord(atom):04X}"/>'
        return escape(atom)

    atoms = _atoms(pieces)
    markup = list(map(spelt, atoms))
    free = _searchable(atoms)
    for opening, content, closing in _protected(unit, segment, xml):
        if (at := _find(content, atoms, free)) is None:
            fill.doubt(_UNLOCATED)
            continue
        end = at + len(content)
        markup[at] = opening + markup[at]
        markup[end - 1] += closing
        free = free[:at] + "\0" * len(content) + free[end:]
    return pieces, "".join(markup)


def _codes(pieces: Pieces) -> list[Code]:
    return [piece for piece in pieces if isinstance(piece, Code)]


def _atoms(pieces: Pieces) -> Pieces:
    """Each character and each code."""
    return [atom for piece in pieces for atom in (piece if isinstance(piece, str) else [piece])]


def _searchable(atoms: Pieces) -> str:
    return "".join(atom if isinstance(atom, str) else _CODE for atom in atoms)


def _faults_of_codes(source: list[Code], target: list[Code], fill: Fill) -> Iterator[str]:
    for code in source:
        if any(inner_text(sub).strip() for sub in code.element.iterchildren("{*}sub")):
            yield "a code holds text of its own, which is still to be translated"
        elif _was_translated(code, fill):
            yield "the stored translation changed the text inside a code; the source's is kept"
    if not _keeps_sequences(source, target):
        yield "it reorders codes that the file says must keep their order"
    if _crossed(target) - _crossed(source):
        yield "it overlaps codes that the file says must not overlap"


def _was_translated(code: Code, fill: Fill) -> bool:
    def letters(text: str) -> str:
        return "".join(filter(str.isalpha, text))

    def stored(codes: dict[str, str] | None) -> str | None:
        element = parse_fragment((codes or {}).get(code.tag, ""))
        return None if element is None else letters(inner_text(element))

    own = (
        letters(inner_text(code.element)) if local_name(code.element) in ("ph", "bpt", "it") else ""
    )
    return own != "" and own == stored(fill.unit.source_codes) != (
        stored(fill.unit.target_codes) or own
    )


def _keeps_sequences(source: list[Code], target: list[Code]) -> bool:
    """A code that cannot be reordered must follow the one that it follows in the source."""

    def fixed(codes: list[Code]) -> list[tuple[str, str]]:
        held = [code for code in codes if code.element.get("canReorder") in ("no", "firstNo")]
        return sorted(
            (before.tag if before else "", code.tag)
            for before, code in zip([None, *held], held, strict=False)
            if code.element.get("canReorder") == "no" or code.role == "close"
        )

    return fixed(source) == fixed(target)


def _crossed(codes: list[Code]) -> set[str]:
    """The pairs that may not overlap another, and do."""
    opened: list[Code] = []
    crossed = set()
    for code in codes:
        if code.role == "open":
            opened.append(code)
        elif code.role == "close":
            tags = [one.tag for one in opened]
            if (tag := code.tag.replace("/", "")) in tags and tags[-1] != tag:
                crossed |= {one.tag for one in opened[tags.index(tag) :] if _is_rigid(one.element)}
            opened = [one for one in opened if one.tag != tag]
    return crossed


def _is_rigid(code: Element) -> bool:
    return code.get("canOverlap", "no" if local_name(code) == "pc" else "yes") == "no"


def _is_protected(mark: Element) -> bool:
    is_fixed = "no" in (mark.get("translate"), mark.get(_ITS_TRANSLATE))
    return is_fixed or mark.get("mtype") == "protected"


def _protected(
    unit: XliffUnit, segment: XliffSegment, xml: ElementText
) -> Iterator[tuple[str, Pieces, str]]:
    """Each span that must not be translated, with its marks. One that cannot be copied is empty."""
    source = segment.source_element
    for mark in source.iter("{*}mrk"):
        is_outermost = not any(map(_is_protected, mark.iterancestors("{*}mrk")))
        if _is_protected(mark) and is_outermost and (mark.text or len(mark)):
            content = _atoms(flatten(mark, XliffDialect(unit.element), ""))
            yield xml.opening(mark), content, xml.closing(mark)
    for start in filter(_is_protected, unit.element.iterfind("{*}*/{*}source//{*}sm")):
        end = start.getnext()
        is_closed = end is not None and end.get("startRef") == start.get("id")
        if end is None or not is_closed or local_name(end) != "em":
            yield "", [], ""  # it may run on into other segments
        elif start.tail and source in start.iterancestors():
            yield xml.whole(start), list(start.tail), xml.whole(end)


def _find(content: Pieces, atoms: Pieces, free: str) -> int | None:
    """Where the span stands in the translation: as whole words, if it ever does."""
    if not content:
        return None
    wanted = re.escape(_searchable(content))
    codes = [(code.element, code.role) for code in _codes(content)]
    # Scripts without spaces have no edges of words to go by.
    for pattern in (rf"(?<!\w){wanted}(?!\w)", rf"(?<![A-Za-z0-9]){wanted}(?![A-Za-z0-9])"):
        for found in re.finditer(pattern, free):
            inside = _codes(atoms[found.start() : found.end()])
            if [(code.element, code.role) for code in inside] == codes:
                return found.start()
    return None
