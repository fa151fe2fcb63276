"""Makes the inline elements of a segment valid TMX 1.4b, whatever the file that they came from."""

from collections.abc import Iterator
from itertools import count

from lxml import etree

from paramatch.formats.inline import inner_text
from paramatch.formats.xmlstream import Element

_ATTRIBUTES = {
    "bpt": ("i", "x", "type"),
    "ept": ("i",),
    "it": ("pos", "x", "type"),
    "ph": ("x", "assoc", "type"),
    "ut": ("x",),
    "hi": ("x", "type"),
    "sub": ("datatype", "type"),
}
_HOLDING_TEXT = ("seg", "hi", "sub")


def mend_codes(seg: Element) -> bool:
    """In place. False if nothing needed mending."""
    before = etree.tostring(seg)
    _mend_content(seg)
    _pair(seg)
    for element in seg.iterdescendants():
        for name in set(element.attrib) - set(_ATTRIBUTES[element.tag]):
            del element.attrib[name]
    etree.cleanup_namespaces(seg)
    return etree.tostring(seg) != before


def _mend_content(parent: Element) -> None:
    """Text holds codes, and a code holds only `sub`."""
    for child in list(parent):
        if parent.tag not in _HOLDING_TEXT:
            if child.tag != "sub":
                _dissolve(child)
                continue
        elif child.tag == "sub" or child.tag not in _ATTRIBUTES:
            child.tag = "ph"
        _mend_content(child)


def _dissolve(element: Element) -> None:
    parent, before = element.getparent(), element.getprevious()
    assert parent is not None
    text = inner_text(element) + (element.tail or "")
    if before is None:
        parent.text = (parent.text or "") + text
    else:
        before.tail = (before.tail or "") + text
    parent.remove(element)


def _pair(seg: Element) -> None:
    """Each `bpt` gets an `i` of its own and a later `ept`. Any other becomes an `it`."""
    opened: dict[str | None, list[Element]] = {}
    pairs = []
    for code in seg.iter("bpt", "ept", "it"):
        if code.tag == "bpt":
            opened.setdefault(code.get("i"), []).append(code)
        elif code.tag == "it":
            code.set("pos", "end" if code.get("pos") == "end" else "begin")
        elif starts := opened.get(code.get("i")):
            pairs.append((starts.pop(), code))
        else:
            _isolate(code, "end")
    for starts in opened.values():
        for code in starts:
            _isolate(code, "begin")
    spare, used = _numbers_except({start.get("i") for start, _ in pairs}), set()
    for start, end in pairs:
        number = start.get("i", "")
        if not (number.isascii() and number.isdigit()) or number in used:
            number = next(spare)
            start.set("i", number)
            end.set("i", number)
        used.add(number)


def _isolate(code: Element, position: str) -> None:
    code.tag = "it"
    code.set("pos", position)


def _numbers_except(taken: set[str | None]) -> Iterator[str]:
    return (number for number in map(str, count(1)) if number not in taken)
