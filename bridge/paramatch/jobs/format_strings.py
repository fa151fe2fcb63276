"""Whether a translation keeps the format directives that its PO entry's flags demand.

This is at least as strict as `msgfmt --check-format`: what it is unsure of goes to review.
"""

import re
from collections.abc import Callable, Iterable

Arguments = dict[int | str, set[str]]
"""How each argument, by its position or its name, is formatted."""

_PRINTF = re.compile(
    r"%(?:(?P<position>[1-9][0-9]{0,3})\$|(?P<name>\([^()]*\)|<[A-Za-z_]\w*>(?<!<PRI)))?"
    r"(?P<layout>[-+ #0']*+(?:\*(?:[0-9]+\$)?|[0-9]*+)(?:\.(?:\*(?:[0-9]+\$)?|[0-9]*+))?)"
    r"(?P<kind>(?:hh?|ll?|[Lqjzt])?[A-Za-z@%]|\{\w+\})?",
    re.ASCII,
)
_INTEGER_MACRO = re.compile(r"<PRI(\w+)>")
_C_KINDS = str.maketrans("ioxXeEFgGaA", "duuufffffff")
_WITH_POSITIONS = ("c", "objc", "awk", "php", "perl", "tcl", "ruby", "java-printf", "elisp")
_IN_ORDER = ("python", "lua", "javascript", "gcc-internal", "gfc-internal", "librep")
_BRACES = r"\{[^{}]*+(?:\{[^{}]*+\}[^{}]*+)*+\}|[{}]"


def breaks_format(flags: Iterable[str], source: str, translation: str, *, may_omit: bool) -> bool:
    """With `may_omit`, as for the singular, the last arguments or any named one may be missing."""
    for flag in flags:
        if flag.endswith("-format") and not flag.startswith(("no-", "impossible-")):
            language = flag.removeprefix("possible-").removesuffix("-format")
            wanted, found = (_arguments(language, text) for text in (source, translation))
            if wanted != found and not (may_omit and _is_part(language, found, wanted)):
                return True
    return False


def _is_part(language: str, found: Arguments, wanted: Arguments) -> bool:
    if any(wanted.get(key) != kinds for key, kinds in found.items()):
        return False
    missing = wanted.keys() - found.keys()
    if language in ("c", "objc"):
        last = max((key for key in found if isinstance(key, int)), default=0)
        return all(isinstance(key, int) and key > last for key in missing)
    if language in ("qt", "java"):
        return False
    if language == "kde":
        return missing == {max(wanted, key=str)}
    # Python raises an error if it is given more unnamed values than the text takes.
    return len(missing) == 1 and all(isinstance(key, str) for key in missing)


def _arguments(language: str, text: str) -> Arguments:
    if language in _WITH_POSITIONS or language in _IN_ORDER:
        return _printf(language, text)
    if language in _NAMED:
        return {name: set() for name in _NAMED[language](text)}
    return {at: {one} for at, one in enumerate(re.findall(r"[%~][^A-Za-z%~]*+[A-Za-z%~]?", text))}


def _printf(language: str, text: str) -> Arguments:
    is_c = language in ("c", "objc")
    arguments: Arguments = {}
    following = 1
    styles = set()
    for found in _PRINTF.finditer(_INTEGER_MACRO.sub(r"{\1}", text) if is_c else text):
        position, name, layout, kind = found.groups()
        if found[0] == "%%" or (is_c and found[0] == "%m"):
            continue
        key: int | str
        if position and language in _WITH_POSITIONS and "*" not in layout:
            key = int(position)
        elif name and not is_c:
            key = name
        else:
            key, following = following, following + 1
            layout = f"{position or ''}{name or ''}{layout}"
        styles.add(bool(position))
        if is_c and kind and "*" not in layout and not name:
            spelt = kind[:-1] + kind[-1].translate(_C_KINDS)
        else:
            spelt = f"{layout}{kind or text[found.end() : found.end() + 1]}"
        arguments.setdefault(key, set()).add(spelt)
    if len(styles) > 1:
        arguments["numbered and unnumbered"] = set()
    return arguments


def _finder(pattern: str, plain: str = "(?!)") -> Callable[[str], list[str]]:
    """`plain` finds what only looks like a directive."""
    either = re.compile(f"(?:{plain})|({pattern})")
    return lambda text: list(filter(None, either.findall(text)))


_NAMED = {
    "python-brace": _finder(_BRACES, r"\{\{|\}\}"),
    "csharp": _finder(_BRACES, r"\{\{|\}\}"),
    "java": _finder(_BRACES, r"''|'[^']*+'?"),  # so "l'{0}" hides its argument
    "perl-brace": _finder(r"\{[A-Za-z_]\w*\}"),
    "sh": _finder(r"\$(?:\{[^}]*+\}|[A-Za-z_]\w*+|.?)"),
    "qt": _finder(r"%L?[0-9]{1,2}"),
    "qt-plural": _finder(r"%L?n"),
    "kde": _finder(r"%[1-9][0-9]*"),
}
