"""What an XLIFF unit demands of its whole target: sizes, characters and validation rules."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from typing import Literal

from paramatch.formats.inline import Code, Pieces
from paramatch.formats.xliff_segments import MEMOQ
from paramatch.formats.xmlstream import Element

_SIZES = "{urn:oasis:names:tc:xliff:sizerestriction:2.0}"
_VALIDATION = "{urn:oasis:names:tc:xliff:validation:2.0}"
_ITS = "{http://www.w3.org/2005/11/its}"
_TESTS = ("isPresent", "isNotPresent", "startsWith", "endsWith")
_ENCODINGS = {"xliff:utf8": "utf-8", "xliff:utf16": "utf-16-le", "xliff:utf32": "utf-32-le"}
_FORMS: dict[str | None, Literal["NFC", "NFD"]] = {"nfc": "NFC", "nfd": "NFD"}
_CODE_POINTS = re.compile(r"\s*U\+([0-9A-F?]{1,6})(?:-([0-9A-F]{1,6}))?\s*", re.IGNORECASE)
# Character classes of XML Schema that mean the same to Python.
_PLAIN_CLASS = re.compile(r"\[\^?(?:[^\\\[\]&|~-]|-(?!-)|\\[-nrt\\|.?*+(){}\[\]^])+\]")
_NUMBER = re.compile(r"\s*[0-9]{1,12}\s*")


def unmet_demands(unit: Element, source: Pieces, target: Pieces) -> list[str]:
    """Each is a reason for review. So is a demand that cannot be checked here."""
    lineage = [unit, *unit.iterancestors()]
    text = _words(target)
    return [
        *_limits_of_version_1(lineage, text),
        *_limits_of_version_2(lineage, target),
        *_characters(lineage, text),
        *_validation(lineage, _words(source), text),
    ]


def _words(pieces: Pieces) -> str:
    return "".join(piece for piece in pieces if isinstance(piece, str))


def _inherited(lineage: list[Element], name: str) -> str | None:
    return next((value for element in lineage if (value := element.get(name))), None)


def _outside(what: str, size: int | None, least: str | None, most: str | None) -> Iterator[str]:
    """`size` is None where it cannot be measured."""
    for limit, bound, sign in ((least, "at least", -1), (most, "at most", 1)):
        if limit is None or limit.strip() in ("*", "-1") or (sign < 0 and limit.strip() == "0"):
            continue
        if size is None or not _NUMBER.fullmatch(limit):
            yield f"the file asks for {bound} {limit[:20]} {what}, which cannot be measured here"
        elif (size - int(limit)) * sign > 0:
            yield f"the file asks for {bound} {int(limit)} {what}, and this has {size}"


def _limits_of_version_1(lineage: list[Element], text: str) -> Iterator[str]:
    def stated(name: str) -> str | None:
        return _inherited(lineage, name)

    unit = (stated("size-unit") or "pixel")[:20]
    has_height = stated("minheight") or stated("maxheight")
    lines = text.split("\n")
    widest = max(lines, key=len) if has_height or unit in ("col", "row") else text
    widths = {"char": len(widest), "byte": len(widest.encode()), "col": _columns(widest)}
    name = {"char": "characters", "col": "columns"}.get(unit, f"{unit}s")
    yield from _outside(name, widths.get(unit), stated("minwidth"), stated("maxwidth"))
    rows = len(lines) if unit in ("row", "char", "col") else None
    name = "lines" if rows else f"{name} in height"
    yield from _outside(name, rows, stated("minheight"), stated("maxheight"))
    yield from _outside("bytes", len(text.encode()), stated("minbytes"), stated("maxbytes"))
    yield from _outside("characters", len(text), None, stated(f"{MEMOQ}maxlengthchars"))
    if most := stated(f"{_ITS}storageSize"):
        try:
            size = len(text.encode(stated(f"{_ITS}storageEncoding") or "utf-8"))
        except (LookupError, ValueError):
            size = None
        yield from _outside("bytes", size, None, most)


def _columns(text: str) -> int:
    spacing = (letter for letter in text if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in spacing)


def _limits_of_version_2(lineage: list[Element], target: Pieces) -> Iterator[str]:
    profiles = next((p for one in lineage for p in one.iterchildren(f"{_SIZES}profiles")), None)
    forms = None if profiles is None else profiles.find(f"{_SIZES}normalization")
    codes = {piece.element for piece in target if isinstance(piece, Code)}
    inside = [one for source in lineage[0].iter("{*}source") for one in source.iterdescendants()]
    for kind, restriction, share, what in (
        ("general", "sizeRestriction", "sizeInfo", "characters"),
        ("storage", "storageRestriction", "equivStorage", "bytes"),
    ):
        if any(one.get(_SIZES + restriction, "*") != "*" for one in (*lineage[1:], *inside)):
            yield f"the file limits the {what} of a group or a span, which were not measured"
        if (limits := lineage[0].get(_SIZES + restriction)) is None:
            continue
        profile = None if profiles is None else profiles.get(f"{kind}Profile")
        text = _normalised(_words(target), None if forms is None else forms.get(kind))
        shares = [code.get(_SIZES + share) or "0" for code in codes]
        size = None
        if all(map(_NUMBER.fullmatch, shares)):
            if kind == "general" and profile in (None, "", "xliff:codepoints"):
                size = len(text) + sum(map(int, shares))
            elif kind == "storage" and (encoding := _ENCODINGS.get(profile or "xliff:utf8")):
                size = len(text.encode(encoding)) + sum(map(int, shares))
        least, _, most = limits.rpartition(",")
        yield from _outside(what, size, least or None, most)


def _normalised(text: str, form: str | None) -> str:
    return unicodedata.normalize(_FORMS[form], text) if form in _FORMS else text


def _characters(lineage: list[Element], text: str) -> Iterator[str]:
    inside = [one for source in lineage[0].iter("{*}source") for one in source.iter()]
    demands: list[tuple[str | None, Callable[[str], Callable[[str], object] | None]]]
    demands = [(_inherited(lineage, "charclass"), _in_ranges)]
    demands += [(one.get(f"{_ITS}allowedCharacters"), _in_class) for one in (*lineage, *inside)]
    for allowed, tester in demands:
        if not allowed:
            continue
        if (is_allowed := tester(allowed)) is None:
            yield f"the file allows only the characters {allowed[:40]}, which was not checked"
        elif (stray := next((one for one in text if not is_allowed(one)), None)) is not None:
            yield f"the file allows only the characters {allowed[:40]}, and this has {stray!r}"


def _in_ranges(ranges: str) -> Callable[[str], object] | None:
    """As CSS writes them: `U+20-7E, U+4??`."""
    if ranges.strip().upper() in ("ASCII", "US-ASCII"):
        return str.isascii
    bounds = []
    for part in ranges.split(","):
        if (found := _CODE_POINTS.fullmatch(part)) is None:
            return None
        first, last = found[1].replace("?", "0"), found[2] or found[1].replace("?", "F")
        bounds.append(range(int(first, 16), int(last, 16) + 1))
    return lambda letter: any(ord(letter) in one for one in bounds)


def _in_class(pattern: str) -> Callable[[str], object] | None:
    try:
        return re.compile(pattern).match if _PLAIN_CLASS.fullmatch(pattern) else None
    except re.error:
        return None


def _validation(lineage: list[Element], source: str, target: str) -> Iterator[str]:
    """A rule of a unit overrides the same rule of its group or file."""
    rules: dict[tuple[str | None, ...], Mapping[str, str]] = {}
    for element in reversed(lineage):
        for rule in element.iterfind(f"{_VALIDATION}validation/{_VALIDATION}rule"):
            rules[tuple(map(rule.get, _TESTS))] = {str(k): str(v) for k, v in rule.items()}
    for settings in rules.values():
        if settings.get("disabled") == "yes":
            continue
        test = next((name for name in _TESTS if name in settings), None)
        if test is None:
            yield "the file has a validation rule of its own, which was not checked"
        elif not _passes(test, settings, source, target):
            yield f'it breaks the file\'s rule {test}="{settings[test][:40]}"'


def _passes(test: str, rule: Mapping[str, str], source: str, target: str) -> bool:
    wanted, source, target = (
        _normalised(
            text.casefold() if rule.get("caseSensitive") == "no" else text,
            rule.get("normalization", "nfc"),
        )
        for text in (rule[test], source, target)
    )
    as_source = rule.get("existsInSource") == "yes"
    if test == "isNotPresent":
        return wanted not in target
    if test == "isPresent":
        if as_source and wanted not in source:
            return True
        if occurs := rule.get("occurs"):
            return occurs.strip() == str(target.count(wanted))
        return target.count(wanted) == source.count(wanted) if as_source else wanted in target
    holds = str.startswith if test == "startsWith" else str.endswith
    return holds(target, wanted) or (as_source and not holds(source, wanted))
