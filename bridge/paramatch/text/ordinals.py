"""Ordinals in digits. Babel does not carry CLDR's rules for them, so they are listed here."""

from collections.abc import Callable

_INDICATORS = ("º", "ª", ".º", ".ª")
# Not Spanish "1a" or Catalan "2a", which are also how inserted articles are numbered.
_ENDINGS = {
    "en": ("st", "nd", "rd", "th"),
    "fr": (
        "e",
        "er",
        "re",
        "ère",
        "ème",
        "eme",
        "nd",
        "nde",
        "ers",
        "res",
        "èmes",
        "ᵉ",
        "ᵉʳ",
        "ʳᵉ",
    ),
    "es": (*_INDICATORS, "er", ".er", ".ᵉʳ"),
    "pt": _INDICATORS,
    "gl": _INDICATORS,
    "it": _INDICATORS,
    "ca": ("r", "n", "è"),
    "nl": ("e", "de", "ste"),
    "sv": (":a", ":e"),
    "ga": ("ú",),
    "el": ("ος", "ο", "η", "ου", "ης"),
    "ru": ("-й", "-я", "-е", "-го", "-му", "-м", "-ю"),
    "uk": ("-й", "-а", "-я", "-е", "-го", "-му", "-м"),
}


def _english(number: int, model: str) -> str:
    ending = (
        "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
    return ending.upper() if model.isupper() else ending


def _french(number: int, model: str) -> str | None:
    raised = model.startswith(("ᵉ", "ʳ"))
    if number > 1:
        return model if model in ("ème", "eme", "èmes") else "ᵉ" if raised else "e"
    if model in ("er", "re", "ère", "ers", "res", "ᵉʳ", "ʳᵉ"):
        return model
    return "re" if model == "nde" else "er" if model == "nd" else None  # by the noun's gender


def _swedish(number: int, _: str) -> str:
    return ":a" if number % 10 in (1, 2) and number % 100 not in (11, 12) else ":e"


def _dutch(number: int, model: str) -> str:
    if model in ("", "e"):
        return "e"
    return "ste" if number % 100 in (0, 1, 8) or number % 100 >= 20 else "de"


def _catalan(number: int, model: str) -> str | None:
    return {1: "r", 2: "n", 3: "r", 4: "t"}.get(number, "è") if model else None


def _spanish(number: int, model: str) -> str | None:
    if "e" in model or "ᵉ" in model:
        return model if number in (1, 3) else ".º" if model[0] == "." else "º"
    return model or None


_RULES: dict[str, Callable[[int, str], str | None]] = {
    "en": _english,
    "fr": _french,
    "sv": _swedish,
    "nl": _dutch,
    "ca": _catalan,
    "es": _spanish,
}
_USUAL = {"fr": "er", "es": ".º", "pt": ".º", "gl": "º", "it": "º", "ca": "è", "ga": "ú"}
_WITH_A_STOP = "bs cs da de et fi fo hr hu is lb lv nb nn no pl sk sl sr tr"


def endings(language: str) -> tuple[str, ...]:
    return _ENDINGS.get(language, ())


def ending(number: int, language: str, model: str = "") -> tuple[str | None, bool]:
    """The ending for a number in the place of one that had `model`, and whether that is certain."""
    rule = _RULES.get(language)
    if found := rule(number, model) if rule else model:
        return found, True
    if language in _WITH_A_STOP.split():
        return ".", True
    return _USUAL.get(language), False
