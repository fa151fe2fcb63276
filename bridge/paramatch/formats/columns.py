"""Which column of a table holds what. A row is a header only if it names languages or columns."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from paramatch.errors import FileError
from paramatch.formats.reading import Reading
from paramatch.languages import choose, primary, standard_code

ESCAPED = "escaped"
EXPORTED = (
    *("source_lang", "target_lang", "previous", "next", "key"),
    *("created", "created_by", "changed", "changed_by", "notes", "properties"),
    *("source_codes", "target_codes", "origin", ESCAPED),
)
"""The columns that follow source and target in an export."""

_ALIASES = {"context": "key", "note": "notes", "comment": "notes", "comments": "notes"}
_SIDE = re.compile(
    r"(?:(?P<source>source|src|original|msgid)|target|tgt|trg|translation|translated|msgstr)"
    r"(?:[ _-]?(?:text|segment|string|sentence|term))?"
    r"(?:[ _:(\[-]+(?P<language>.+?)[)\]]?)?"
)
_QUALIFIED = re.compile(r"(.+?)\s*[(\[](.+)[)\]]")


@dataclass(slots=True)
class Columns:
    source: int = 0
    target: int = 1
    source_lang: str | None = None
    target_lang: str | None = None
    names: list[str] = field(default_factory=list)
    fields: dict[int, str] = field(default_factory=dict)
    """The columns that fill a field of the unit. The rest become properties."""
    in_languages: bool = True
    reversed: bool = False
    """An export read the other way round, whose columns describe the wrong side."""


def read_header(row: list[str], reading: Reading, *, is_first: bool) -> Columns | None:
    names = [cell.strip() for cell in row]
    wanted = (reading.source_lang, reading.target_lang)
    sides = [_side(name, wanted) for name in names]
    codes = tuple(code or "" for _, code in sides)
    sources, targets = choose(codes, *wanted)
    if sources and targets:
        source, target = sources[0], targets[0]
    else:
        roles = [role for role, _ in sides]
        if "source" not in roles or "target" not in roles:
            if is_first:
                _check_both_sides(names, roles, reading)
            return _other_languages(codes, names, reading) if is_first else None
        source, target = roles.index("source"), roles.index("target")
        if (codes[source] and source not in sources) or (codes[target] and target not in targets):
            reading.saw_languages(codes[source], codes[target])
            return Columns(names=names, in_languages=False)
    columns = Columns(source, target, codes[source] or None, codes[target] or None, names)
    for at, name in enumerate(names):
        known = name.lower().replace(" ", "_")
        known = _ALIASES.get(known, known)
        if known in EXPORTED and known not in columns.fields.values():
            columns.fields[at] = known
    columns.reversed = source > target and ESCAPED in columns.fields.values()
    return columns


def _check_both_sides(names: list[str], roles: list[str | None], reading: Reading) -> None:
    """Under `target, notes`, the notes would be taken for translations."""
    others = [name.lower() for name, role in zip(names, roles, strict=True) if name and not role]
    if (
        any(roles)
        and others
        and all(_ALIASES.get(name, name) in ("notes", "key") for name in others)
    ):
        missing = "target" if "source" in roles else "source"
        raise FileError(reading.name, f"its header names no {missing} column")


def _other_languages(codes: tuple[str, ...], names: list[str], reading: Reading) -> Columns | None:
    """Many short words are also codes ("no", "it", "yes"), so only plain cases count."""
    from babel import localedata

    found = [code for code in codes if code and localedata.exists(primary(code))]
    if len({primary(code) for code in found}) < 2 or not all(codes[:2]):
        return None
    wanted = {primary(reading.source_lang), primary(reading.target_lang)}
    is_export = ESCAPED in names
    has_regions = all(re.fullmatch(r"[a-zA-Z]{2}[-_][A-Z]{2}", code) for code in found)
    spelt_plainly = all(code[:2].lower() == primary(code) and code[2:3] in "-_" for code in found)
    if is_export or has_regions or (spelt_plainly and wanted & {primary(code) for code in found}):
        reading.saw_languages(*found)
        return Columns(names=names, in_languages=False)
    return None


def _side(name: str, wanted: tuple[str, str]) -> tuple[str | None, str | None]:
    """The role and the language that a cell names: `Source (en-GB)` names both."""
    if len(name) > 60:
        return None, None
    if side := _SIDE.fullmatch(name.lower()):
        code = _language(side["language"], wanted) if side["language"] else None
        if code or not side["language"]:
            return "source" if side["source"] else "target", code
    return None, _language(name, wanted)


def _language(name: str, wanted: tuple[str, str]) -> str | None:
    if re.fullmatch(r"[A-Za-z]{2,3}([-_]([A-Za-z]{2}|[A-Za-z]{4}|\d{3})){0,2}", name):
        return name if standard_code(name) else None
    names = _language_names(wanted)
    if code := names.get(name.casefold()):
        return code
    if qualified := _QUALIFIED.fullmatch(name):
        code = names.get(qualified[1].casefold())
        if code is None:
            return None
        exact = standard_code(qualified[2])
        if exact and primary(exact) == code:
            return exact
        return standard_code(f"{code}-{qualified[2]}") if len(qualified[2]) == 2 else code
    return None


@lru_cache(maxsize=16)
def _language_names(wanted: tuple[str, str]) -> dict[str, str]:
    """What English and the memory's two languages call each language."""
    from babel import Locale, localedata

    names: dict[str, str] = {}
    for speaker in (*map(primary, wanted), "en"):
        if localedata.exists(speaker):
            for code, name in Locale(speaker).languages.items():
                if len(code) == 2 or code in map(primary, wanted):
                    names[name.casefold()] = code
    return names
