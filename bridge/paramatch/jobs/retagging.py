"""Fits a translation's tags to the codes of the segment that it is put into."""

from collections import Counter
from itertools import takewhile

from paramatch.formats.inline import Code, Pieces
from paramatch.formats.xmlstream import local_name
from paramatch.text.tags import TAG


def retag(translation: str, source: Pieces, *, is_own: bool = False) -> tuple[Pieces, bool]:
    """The translation with each of the source's codes once, and whether its tags did fit.

    A tag that the source lacks is dropped. A code that the translation lacks goes to its edge,
    since a document cannot be rebuilt without it. With `is_own`, it was made for this very text,
    so formatting that its translator left out stays out.
    """
    codes = [piece for piece in source if isinstance(piece, Code)]
    unused = {code.tag: code for code in codes}
    literal = {tag for piece in source if isinstance(piece, str) for tag in TAG.findall(piece)}
    texts = TAG.split(translation)
    pieces: Pieces = [texts[0]]
    fits = True
    for tag, text in zip(TAG.findall(translation), texts[1:], strict=True):
        if tag in literal:
            pieces.append(tag)
        elif tag in unused:
            pieces.append(unused.pop(tag))
        else:
            fits = False
        pieces.append(text)
    fits = fits and not unused
    if is_own:
        halves = Counter(code.element for code in unused.values())
        unused = {tag: c for tag, c in unused.items() if not _may_go(c, halves[c.element])}
    leading = len(list(takewhile(lambda piece: isinstance(piece, Code), source)))
    before = [code for code in codes[:leading] if code.tag in unused]
    after = [code for code in codes[leading:] if code.tag in unused]
    placed = [*before, *pieces, *after]
    if _is_in_order(placed, codes):
        return placed, fits
    words = [piece for piece in pieces if isinstance(piece, str)]
    return [*codes[:leading], *words, *codes[leading:]], False


def _may_go(code: Code, missing_halves: int) -> bool:
    name = local_name(code.element)
    return missing_halves == 2 and name in ("g", "pc") and code.element.get("canDelete") != "no"


def _is_in_order(pieces: Pieces, codes: list[Code]) -> bool:
    """Whether each pair opens before it closes, and those that are one element nest."""
    openers = {code.tag[1:]: code for code in codes if code.role == "open"}
    wrappers = {
        code.tag[2:]
        for code in codes
        if code.role == "close" and (opener := openers.get(code.tag[2:])) is not None
        if opener.element is code.element
    }
    seen: set[str] = set()
    nesting: list[str] = []
    for code in pieces:
        if isinstance(code, str) or code.role == "alone":
            continue
        name = code.tag.lstrip("</")
        if code.role == "open":
            seen.add(name)
            if name in wrappers:
                nesting.append(name)
        elif (name in openers and name not in seen) or (name in wrappers and nesting.pop() != name):
            return False
    return True
