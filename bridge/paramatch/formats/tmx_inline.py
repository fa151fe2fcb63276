"""TMX's inline elements: bpt, ept, it, ph, ut and hi."""

from paramatch.formats.inline import Code, Role, inner_text, start_tag, unknown_element
from paramatch.formats.xmlstream import Element, escape, local_name
from paramatch.text.tags import TAG

_ROLES: dict[str, Role] = {
    "bpt": "open",
    "ept": "close",
    "ph": "alone",
    "ut": "alone",
    "it": "open",
}


def tmx_dialect(element: Element) -> tuple[Code, bool, Code | None]:
    name = local_name(element)
    if name == "hi":
        start = start_tag(element) + ">"
        opening = Code("open", element, start, element.get("type", ""), element.get("x"), element)
        return opening, True, Code("close", element, "</hi>", pair=element)
    role = _ROLES.get(name)
    if role is None:
        return unknown_element(element)
    pair: object = element.get("i")
    if name == "it":
        role, pair = "close" if element.get("pos") == "end" else "open", element
    code = Code(role, element, _markup(element, name), inner_text(element), element.get("x"), pair)
    return code, False, None


def omegat_dialect(element: Element) -> tuple[Code, bool, Code | None]:
    """OmegaT's level 2 files, and ours, wrap a tag that has no native code in an element."""
    code, holds_text, closing = tmx_dialect(element)
    if not holds_text and TAG.fullmatch(code.native) and element.get("type") is None:
        return code.native, False, None  # type: ignore[return-value]
    return code, holds_text, closing


def _markup(element: Element, name: str) -> str:
    content = escape(element.text or "")
    for child in element:
        content += _markup(child, local_name(child)) + escape(child.tail or "")
    return f"{start_tag(element)}>{content}</{name}>" if content else f"{start_tag(element)}/>"
