"""Inline elements of TMX and XLIFF, turned into tags as OmegaT writes them.

Whatever the format, the native code behind a tag is kept as a TMX inline element.
"""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from paramatch.formats.limits import MAX_TAG_DEPTH, past_limit
from paramatch.formats.xmlstream import Element, escape, line_of, local_name, quote
from paramatch.text.tags import TAG

Role = Literal["open", "close", "alone"]


@dataclass(slots=True)
class Code:
    """One native code in a segment."""

    role: Role
    element: Element
    markup: str = ""
    native: str = ""
    link: str | None = None
    """What the file gives this code in both languages."""
    pair: object = None
    """What an opening code shares with its closing one."""
    tag: str = ""


Pieces = list[str | Code]
Dialect = Callable[[Element], tuple[Code | str | None, bool, Code | None]]
"""For an element: what stands before its content, whether that is text, and what stands after."""


def flatten(parent: Element, dialect: Dialect, name: str, depth: int = 0) -> Pieces:
    """The text and codes of a segment, in order."""
    if depth > MAX_TAG_DEPTH:
        cause = f"tags are nested deeper than the limit of {MAX_TAG_DEPTH}"
        raise past_limit(name, cause, line_of(parent))
    pieces: Pieces = [text] if (text := parent.text) else []
    for child in parent:
        before, holds_text, after = dialect(child)
        if before:
            pieces.append(before)
        if holds_text:
            pieces += flatten(child, dialect, name, depth + 1)
        if after:
            pieces.append(after)
        if tail := child.tail:
            pieces.append(tail)
    return pieces


def name_tags(source: Pieces, target: Pieces) -> None:
    """Number the source's codes from 0, and give the target's the names of their counterparts."""
    taken = {
        tag.strip("</>")
        for piece in (*source, *target)
        if isinstance(piece, str) and "<" in piece
        for tag in TAG.findall(piece)
    }
    counterparts: defaultdict[tuple[object, ...], deque[str]] = defaultdict(deque)
    claimed: set[str] = set()
    number = 0
    for pieces in (source, target):
        opened: dict[object, str] = {}
        for code in pieces:
            if isinstance(code, str) or code.tag:
                continue
            role = code.role
            name = opened.pop(code.pair, None) if role == "close" else None
            if name is None:
                keys = _keys(code)
                if pieces is target:
                    name = _claim(counterparts, keys, claimed)
                while name is None or name in taken:
                    name = f"{'x' if role == 'alone' else 'g'}{number}"
                    number += 1
                if pieces is source:
                    for key in keys:
                        counterparts[key].append(name)
                if role == "open":
                    opened[code.pair] = name
            code.tag = _SHAPES[role] % name


_SHAPES = {"open": "<%s>", "close": "</%s>", "alone": "<%s/>"}


def _keys(code: Code) -> list[tuple[object, ...]]:
    """From the surest to the least. memoQ renumbers a target's codes, so content outranks ids."""
    keys: list[tuple[object, ...]] = [(code.role, code.link, code.native)]
    if code.native:
        keys.append((code.role, "native", code.native, None))
    if code.link is not None:
        keys.append((code.role, code.link))
    return keys


def _claim(
    counterparts: dict[tuple[object, ...], deque[str]],
    keys: list[tuple[object, ...]],
    claimed: set[str],
) -> str | None:
    for key in keys:
        names = counterparts.get(key)
        while names:
            if (name := names.popleft()) not in claimed:
                claimed.add(name)
                return name
    return None


def text_of(pieces: Pieces) -> str:
    return "".join([piece if isinstance(piece, str) else piece.tag for piece in pieces])


def codes_of(pieces: Pieces) -> dict[str, str] | None:
    return {p.tag: p.markup for p in pieces if not isinstance(p, str) and p.markup} or None


def has_words(pieces: Pieces) -> bool:
    return any(isinstance(piece, str) and not piece.isspace() for piece in pieces)


def inner_text(element: Element) -> str:
    return "".join(element.itertext()) if len(element) else element.text or ""  # type: ignore[arg-type]


def start_tag(element: Element) -> str:
    """Without its closing bracket, and without the namespaces that would need declaring."""
    attributes = [
        f" {key!s}={quote(str(value))}" for key, value in element.items() if key[0] != "{"
    ]
    return f"<{local_name(element)}{''.join(attributes)}"


def unknown_element(element: Element) -> tuple[Code, bool, Code | None]:
    """Words inside an element that we do not know stay words."""
    link, start = element.get("x") or element.get("id"), start_tag(element)
    if not element.text and not len(element):
        return Code("alone", element, f"<ph>{escape(start)}/&gt;</ph>", start, link), False, None
    kind = quote(f"x-{local_name(element)}")
    opening = Code("open", element, f"<hi type={kind}>", start, link, element)
    return opening, True, Code("close", element, "</hi>", pair=element)
