"""Tells when a text is in another script than its language is wanted in.

A bare code such as `sr` or `zh` does not say which script it means, and a table may name no
language at all, so the letters themselves are looked at too.
"""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

from paramatch.languages import standard_code, usual_script
from paramatch.matches import Match
from paramatch.text.tags import TAG

PENALTY = 10

_IN_SEVERAL_SCRIPTS = {
    *("az", "bs", "kk", "ks", "ku", "mn", "ms", "pa", "sd", "sr", "tg", "tk", "tt", "ug", "uz"),
    *("yue", "zh"),
}
_NAMES = {
    "Latn": "Latin",
    "Cyrl": "Cyrillic",
    "Arab": "Arabic",
    "Deva": "Devanagari",
    "Guru": "Gurmukhi",
    "Mong": "Mongolian",
    "Hans": "Simplified Chinese",
    "Hant": "Traditional Chinese",
}
_ALPHABETS = {name.upper(): code for code, name in _NAMES.items()}
_UNNAMED = "another"
_WORD = re.compile(r"[^\W\d_]+")


def other_script(wanted: str, stated: str | None, text: str = "", beside: str = "") -> str | None:
    """The name of the script of a text labelled `stated`, if it is not that of `wanted`.

    Words that also stand in `beside`, the other side of the unit, are names and say nothing.
    """
    script, labelled, needs_look = _by_codes(wanted, stated)
    if labelled is None and needs_look:
        labelled = _script_of(text, beside, script in ("Hans", "Hant"))
        if labelled == _UNNAMED and script not in _NAMES:
            return None
    return None if labelled in (None, script) else _NAMES.get(labelled or "", labelled)


def has_rival_script(language: str) -> bool:
    """Whether the code settles which of its language's several scripts is wanted."""
    return _by_codes(language, None)[2]


def penalise_other_script(match: Match, target_lang: str) -> None:
    """Keep a translation in another script from passing for an exact match."""
    if "script" not in match.penalties and other_script(
        target_lang, match.target_lang, match.target, match.source
    ):
        match.penalties = {**match.penalties, "script": PENALTY}
        match.score = max(0, min(match.score, 100) - PENALTY)
        match.plain_score = max(0, min(match.plain_score, 100) - PENALTY)


@lru_cache(maxsize=1024)
def _by_codes(wanted: str, stated: str | None) -> tuple[str | None, str | None, bool]:
    """The script wanted, another that the label names, and whether the letters must be read."""
    wanted_code, code = standard_code(wanted), standard_code(stated or "") or ""
    if wanted_code is None:
        return None, None, False
    script, language = usual_script(wanted_code), wanted_code.partition("-")[0]
    if code.startswith(f"{language}-") and usual_script(code) != script:
        return script, usual_script(code), False
    is_unusual = script != usual_script(language)  # as in `be-Latn`
    return script, None, is_unusual or ("-" in wanted_code and language in _IN_SEVERAL_SCRIPTS)


def _script_of(text: str, beside: str, is_chinese: bool) -> str | None:
    if is_chinese:
        letters = Counter(map(_chinese_script, text))
    else:
        names = set(_WORD.findall(beside.casefold()))
        words = [word for word in _WORD.findall(TAG.sub(" ", text).casefold()) if word not in names]
        letters = Counter(map(_alphabet, "".join(words)))
    del letters[None]
    return letters.most_common(1)[0][0] if letters else None


@lru_cache(maxsize=4096)
def _alphabet(letter: str) -> str | None:
    if unicodedata.category(letter) not in ("Ll", "Lo"):
        return None
    name = unicodedata.name(unicodedata.normalize("NFKC", letter)[0], "")
    return _ALPHABETS.get(name.partition(" ")[0], _UNNAMED)


@lru_cache(maxsize=1 << 15)
def _chinese_script(character: str) -> str | None:
    """Each script has a national character set. What is in both, or in neither, tells nothing."""
    if not "\u4e00" <= character <= "\u9fff":
        return None
    simplified, traditional = (character.encode(code, "ignore") for code in ("gb2312", "big5"))
    return None if bool(simplified) == bool(traditional) else "Hans" if simplified else "Hant"
