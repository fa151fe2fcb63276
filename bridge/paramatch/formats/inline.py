"""Inline elements of TMX and XLIFF, turned into tags as OmegaT writes them.

Whatever the format, the native code behind a tag is kept as a TMX inline element.
"""

from collections import Counter, defaultdict, deque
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
    counterparts: dict[int, Code] = {}
    number = 0
    for pieces in (source, target):
        if pieces is target:
            counterparts = _counterparts(source, target)
        opened: dict[object, str] = {}
        for code in pieces:
            if isinstance(code, str) or code.tag:
                continue
            name = opened.pop(code.pair, None) if code.role == "close" else None
            if name is None:
                if counterpart := counterparts.get(id(code)):
                    name = counterpart.tag.strip("</>")
                while name is None or name in taken:
                    name = f"{'x' if code.role == 'alone' else 'g'}{number}"
                    number += 1
                if code.role == "open":
                    opened[code.pair] = name
            code.tag = _SHAPES[code.role] % name


_SHAPES = {"open": "<%s>", "close": "</%s>", "alone": "<%s/>"}


def _counterparts(source: Pieces, target: Pieces) -> dict[int, Code]:
    """By the identity of each target code. memoQ renumbers codes, so content outranks ids."""
    free, waiting = _naming(source), _naming(target)
    if list(map(_link_and_content, free)) == list(map(_link_and_content, waiting)):
        return dict(zip(map(id, waiting), free, strict=True))
    found: dict[int, Code] = {}
    for key in (_link_and_content, _content, _link, _role_if_unlinked):
        if not free or not waiting:
            break
        by_key: defaultdict[object, deque[Code]] = defaultdict(deque)
        for code in free:
            by_key[key(code)].append(code)
        by_key.pop(None, None)
        if key is _role_if_unlinked:  # only the order is left to go by, so none may be missing
            wanted = Counter(map(key, waiting))
            by_key = defaultdict(deque, {k: v for k, v in by_key.items() if len(v) == wanted[k]})
        for code in waiting:
            if candidates := by_key.get(key(code)):
                found[id(code)] = candidates.popleft()
        claimed = set(map(id, found.values()))
        free = [code for code in free if id(code) not in claimed]
        waiting = [code for code in waiting if id(code) not in found]
    return found


def _naming(pieces: Pieces) -> list[Code]:
    """The codes that bring a name of their own: all but those that close an earlier one."""
    opened: set[object] = set()
    codes = []
    for code in pieces:
        if isinstance(code, str):
            continue
        if code.role == "close" and code.pair in opened:
            opened.remove(code.pair)
            continue
        if code.role == "open":
            opened.add(code.pair)
        codes.append(code)
    return codes


def _link_and_content(code: Code) -> object:
    return code.role, code.link, code.native


def _content(code: Code) -> object:
    return (code.role, code.native) if code.native else None


def _link(code: Code) -> object:
    return None if code.link is None else (code.role, code.link)


def _role_if_unlinked(code: Code) -> object:
    """Such a code's content, an image's caption for one, may have been translated."""
    return code.role if code.link is None else None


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
