"""Language codes as files and people write them: any case, `_` or `-`, two or three letters."""

import re
from enum import IntEnum
from functools import lru_cache

from paramatch.errors import InvalidValueError

_CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{1,8}){0,8}")
_POSIX_SCRIPTS = {
    **dict.fromkeys(("latin", "latn", "ijekavianlatin", "iqtelif"), "latn"),
    **dict.fromkeys(("cyrillic", "cyrl"), "cyrl"),
    "arabic": "arab",
    "devanagari": "deva",
    "shaw": "shaw",
}
_NORWEGIAN = {"no": "nb"}  # tools write either code for Bokmål


class Fit(IntEnum):
    """How well a file's language serves the one wanted. Higher is better."""

    NONE = 0
    OTHER_SCRIPT = 1
    OTHER_REGION = 2
    BARE = 3
    FULL = 4


def normalise(code: str) -> str:
    """The standard spelling of a code: `ENG_gb` gives `en-GB`."""
    standard = standard_code(code)
    if standard is None:
        raise InvalidValueError("language", f"{code!r} is not a language code such as en or pt-BR")
    return standard


def primary(code: str) -> str:
    """The language without its region or script: `eng-GB` gives `en`."""
    return normalise(code).partition("-")[0]


@lru_cache(maxsize=1024)
def standard_code(code: str) -> str | None:
    """As `normalise`, but None for what is no code."""
    import langcodes

    locale, _, modifier = code.strip().lower().replace("_", "-").partition("@")
    locale = re.sub(r"\.(utf|iso)[-0-9]*$", "", locale)
    if not _CODE.fullmatch(locale):
        return None
    language, *subtags = locale.split("-")
    if modifier in _POSIX_SCRIPTS:
        subtags.insert(0, _POSIX_SCRIPTS[modifier])
    if not langcodes.tag_is_valid(language):
        return None
    # Tools invent subtags, such as Trados's DA-01: what comes before them still counts.
    while not langcodes.tag_is_valid(tag := "-".join([language, *subtags])):
        subtags.pop()
    return langcodes.standardize_tag(tag)


@lru_cache(maxsize=4096)
def fit(wanted: str, found: str) -> Fit:
    """The full code is best, then the bare language, then another region."""
    wanted_code, found_code = standard_code(wanted), standard_code(found)
    if wanted_code is None or found_code is None:
        return Fit.NONE
    if wanted_code == found_code:
        return Fit.FULL
    if _family(wanted_code) != _family(found_code):
        return Fit.NONE
    if "-" not in found_code:
        return Fit.BARE
    is_same_script = usual_script(wanted_code) == usual_script(found_code)
    return Fit.OTHER_REGION if is_same_script else Fit.OTHER_SCRIPT


def choose(codes: tuple[str, ...], source: str, target: str) -> tuple[list[int], list[int]]:
    """The positions in `codes` that best serve each side. None serves both."""
    fits = [(fit(source, code), fit(target, code)) for code in codes]
    sources = _best({at: own for at, (own, other) in enumerate(fits) if own >= other})
    if sources and fits[sources[0]][0] == fits[sources[0]][1]:
        sources = sources[:1]  # both sides are one language, and only the order tells them apart
    targets = _best(
        {at: own for at, (other, own) in enumerate(fits) if own >= other and at not in sources}
    )
    return sources, targets


def _best(fits: dict[int, Fit]) -> list[int]:
    best = max(fits.values(), default=Fit.NONE)
    return [at for at, value in fits.items() if value == best != Fit.NONE]


def _family(code: str) -> str:
    language = code.partition("-")[0]
    return _NORWEGIAN.get(language, language)


@lru_cache(maxsize=1024)
def usual_script(code: str) -> str | None:
    """The script that a standard code states or implies: `zh-TW` gives `Hant`."""
    import langcodes

    return langcodes.Language.get(code).maximize().script
