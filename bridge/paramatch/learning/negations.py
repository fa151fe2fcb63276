"""The words that negate. One side's are enough, since the alignment gives the other's.

With neither language here, a lost negation can still be found, as a lost word. A model keeps
the lists that it was learned with.
"""

import re

from paramatch.languages import primary
from paramatch.matches import Span

_NORWEGIAN = "ikke ikkje ingen intet inga aldri uten utan verken hverken"
_SERBO_CROATIAN = "ne nije nisu nema neće ni niti bez nikad nikada не није нису нема неће ни без"
_NEGATIONS = {
    "bg": "не няма нито без никога никакъв",
    "ca": "no ni mai sense cap",
    "cs": "ne není nejsou nelze nesmí nemá ani bez nikdy žádný žádná žádné",
    "da": "ikke ingen intet aldrig uden hverken",
    "de": "nicht kein keine keinen keinem keiner keines nie niemals nichts niemand ohne weder",
    "el": "δεν δε μη μην όχι χωρίς ούτε ποτέ",
    "en": "not no non never none nor neither nothing nobody without cannot don't",
    "es": "no ni nunca jamás sin ningún ninguna ninguno nada nadie tampoco",
    "et": "ei ega mitte pole ilma ära",
    "fi": "ei eivät en et emme ette eikä eivätkä älä ilman",
    "fr": "ne n'est pas non aucun aucune jamais sans rien nul nulle",
    "hr": _SERBO_CROATIAN,
    "hu": "nem ne sem nincs nincsenek nélkül soha",
    "id": "tidak bukan jangan tanpa belum tak",
    "it": "non né mai senza nessun nessuna nessuno niente nulla",
    "ja": "ません ない なく なかっ なかった なし ずに せず",
    "lv": "ne nav nedrīkst nevar bez nekad",
    "nb": _NORWEGIAN,
    "nl": "niet geen nooit niets niemand zonder noch",
    "nn": _NORWEGIAN,
    "no": _NORWEGIAN,
    "pl": "nie ani bez nigdy żaden żadna żadne żadnych",
    "pt": "não nem nunca jamais sem nenhum nenhuma nada ninguém",
    "ro": "nu nici fără niciun nicio niciodată",
    "ru": "не нет ни без нельзя никогда",
    "sk": "nie ani bez nikdy nesmie nemá žiadny žiadna žiadne",
    "sl": "ne ni niso niti brez nikoli nima",
    "sr": _SERBO_CROATIAN,
    "sv": "inte ej icke ingen inget inga aldrig varken",
    "uk": "не ні немає без ніколи",
    "vi": "không chưa đừng chẳng",
    "zh": "不 没 沒 未 无 無 非 勿",
}
_ALWAYS_A_WORD = {
    "ca",
    "da",
    "de",
    "en",
    "es",
    "fr",
    "it",
    "nb",
    "nl",
    "nn",
    "no",
    "pt",
    "ro",
    "sv",
}
TWO_PART_NEGATIONS = {"fr": (["ne", "n'est"], ["plus", "guère"], ["que", "qu'un"])}
"""First parts; then words that negate, and words that restrict, only after one of those."""

_END, _CLAUSE = "(?=[,.;:)]|$)", "[^,.;:]{0,100}?"
# In each, the group is a listed word that turns nothing round.
_IDLE = {
    "de": [rf"\b[Oo]b\b{_CLAUSE} oder (nicht){_END}"],
    "en": [
        rf"\b[Ww]hether\b{_CLAUSE} or (not){_END}",
        r"\b[Ww]hether or (not)\b",
        r"\b(No)(?= of\b| [A-Z]\(\d)",  # for "number"
        r"\b(no)(?=\.? \d|\. [a-z%])",
    ],
    "fr": [
        r"\bou (non)(?=[,.;:)]|$| (?:pour|à|de|par|dans)\b)",
        rf"\b(?:[Aa]vant|[ÀAà] moins) qu{_CLAUSE}\b(ne\b|n['’])(?!{_CLAUSE}\b(?:pas|plus)\b)",
        r"\b(?:[Ll]e|[Uu]n|du|de|au) (pas)\b",  # a step
    ],
    "zh": ["(非)常", "是(不)是", "(不)[断斷]"],
}
# Turns of phrase that some languages put with a listed negation, and others without one.
_TURNS = (
    {
        "de": r"\b[Oo]b\b|\boder nicht\b",
        "en": r"\b(?:[Ww]hether|irrespective|regardless)\b",
        "fr": r"\bou non\b(?!-)",
    },
    {"de": r"\b[Ww]eder\b", "en": r"\b(?:[Nn]either|[Nn]or)\b", "fr": r"\b[Nn]i\b"},
)


def negates_by_words(language: str) -> bool:
    """Whether a negative sentence nearly always has a listed word. In Czech it need not."""
    return primary(language) in _ALWAYS_A_WORD


def restrictions_negated_by(text: str, span: Span, language: str) -> set[str]:
    """What the negation at `span` may say, as "ne … que" says "only", and "pas" does not."""
    words = _negations_in(re.split(r"\bqu|[,.;:]", text[span[0] :])[0], language)
    return {"only"} if words and set(words) <= set(_first_parts(language)) else set()


def negates_nothing(text: str, span: Span, language: str) -> bool:
    """As in "whether or not" and "avant qu'il ne parte"."""
    patterns = _IDLE.get(primary(language), ())
    return any(one.span(1) == span for pattern in patterns for one in re.finditer(pattern, text))


def is_in_shared_turn(own: str, span: Span, other: str, languages: tuple[str, str]) -> bool:
    """As the "non" of "ou non" is, beside a "whether". The languages are the two texts'."""
    ours, theirs = map(primary, languages)
    return any(
        re.search(turn[theirs], other)
        and any(
            one.start() <= span[0] and span[1] <= one.end() for one in re.finditer(turn[ours], own)
        )
        for turn in _TURNS
        if ours in turn and theirs in turn
    )


def has_counterparts_in_pairs(own: str, other: str, own_language: str, other_language: str) -> bool:
    """Whether the other text has enough negations, once "ne … aucun" is counted as one."""
    ours, theirs = _negations_in(own, own_language), _negations_in(other, other_language)
    firsts = sum(word in _first_parts(own_language) for word in ours)
    return 0 < firsts <= len(ours) - firsts <= len(theirs)


def _first_parts(language: str) -> list[str]:
    return _before_apostrophe(TWO_PART_NEGATIONS.get(primary(language), [[]])[0])


def _negations_in(text: str, language: str) -> list[str]:
    listed = _before_apostrophe(negation_words(language))
    return [word for word in re.findall(r"\w+", text.lower()) if word in listed]


def _before_apostrophe(words: list[str]) -> list[str]:
    return [re.split("['’]", word.lower())[0] for word in words]


def negation_words(language: str) -> list[str]:
    return _NEGATIONS.get(primary(language), "").split()
