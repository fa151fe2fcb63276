"""The inline elements of XLIFF 1.2 and 2. Tracked changes are taken as accepted."""

import re

from paramatch.formats.inline import Code, Pieces, Role, inner_text, start_tag, unknown_element
from paramatch.formats.xmlstream import Element, escape, local_name

_ROLES: dict[str, Role] = {
    **dict.fromkeys(("bpt", "bx", "sc"), "open"),
    **dict.fromkeys(("ept", "ex", "ec"), "close"),
    **dict.fromkeys(("ph", "x", "it"), "alone"),
}
_CODE_POINT = re.compile(r"[0-9a-fA-F]{1,6}")


class XliffDialect:
    """Reads the codes of one unit, and spells each as the TMX element that stands for it."""

    def __init__(self, unit: Element) -> None:
        data = unit.iterfind("{*}originalData/{*}data")
        self._data = {item.get("id"): inner_text(item) for item in data}
        self._numbers: dict[object, int] = {}

    def __call__(self, element: Element) -> tuple[Code | str | None, bool, Code | None]:
        name = local_name(element)
        if name in ("mrk", "sm", "em"):
            return None, not _is_deleted(element), None
        if name == "cp":
            return _character(element.get("hex", "")), False, None
        if name in ("g", "pc"):
            link = element.get("id")
            start = self._data.get(element.get("dataRefStart"), start_tag(element) + ">")
            end = self._data.get(element.get("dataRefEnd"), f"</{name}>")
            pair = (name, link)
            opening = self._code("open", element, start, link, pair)
            return opening, True, self._code("close", element, end, link, pair)
        if name not in _ROLES:
            return unknown_element(element)
        role = _ROLES[name]
        if name == "it":
            role = "close" if element.get("pos") == "close" else "open"
        native = inner_text(element) or self._data.get(element.get("dataRef"))
        link = element.get("id") or element.get("startRef")
        rid = element.get("rid") or link
        return (
            self._code(role, element, native or start_tag(element) + "/>", link, rid),
            False,
            None,
        )

    def _code(
        self, role: Role, element: Element, native: str, link: str | None, pair: object
    ) -> Code:
        number = self._numbers.setdefault(pair, len(self._numbers) + 1)
        content = escape(native)
        if role == "alone":
            markup = f'<ph x="{number}">{content}</ph>'
        elif local_name(element) == "it" or element.get("isolated") == "yes":
            position = "begin" if role == "open" else "end"
            markup = f'<it pos="{position}" x="{number}">{content}</it>'
        elif role == "open":
            markup = f'<bpt i="{number}" x="{number}">{content}</bpt>'
        else:
            markup = f'<ept i="{number}">{content}</ept>'
        return Code(role, element, markup, native, link, pair)


def pair_strays(pieces: Pieces) -> None:
    """memoQ's tracked changes leave a `bpt` and its `ept` with different `rid`s."""
    codes = [p for p in pieces if isinstance(p, Code) and local_name(p.element) in ("bpt", "ept")]
    starts, ends = ({c.pair for c in codes if c.role == role} for role in ("open", "close"))
    strays = []
    for code in codes:
        if code.role == "open" and code.pair not in ends:
            strays.append(code)
        elif code.role == "close" and code.pair not in starts and strays:
            code.pair = strays.pop().pair


def _is_deleted(mark: Element) -> bool:
    return mark.get("mtype") == "x-sdl-deleted" or mark.get("{MQXliff}tctype") == "del"


def _character(digits: str) -> str:
    code = int(digits, 16) if _CODE_POINT.fullmatch(digits) else 0
    return chr(code) if 0 < code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF else "\ufffd"
