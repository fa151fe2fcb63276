"""The words that negate. One side's are enough, since the alignment gives the other's.

With neither language here, a lost negation can still be found, as a lost word. A model keeps
the lists that it was learned with.
"""

import re
from typing import NamedTuple

from paramatch.languages import primary
from paramatch.matches import Span
from paramatch.paraphrases.guards import guards_for

_NORWEGIAN = "ikke ikkje ingen ingenting intet inga aldri uten utan verken hverken"
_SERBO_CROATIAN = "ne nije nisu nema neće ni niti bez nikad nikada не није нису нема неће ни без"
_NEGATIONS = {
    "bg": "не няма нито без никога никакъв",
    "ca": "no ni mai sense cap",
    "cs": "ne není nejsou nelze nesmí nemá ani bez nikdy žádný žádná žádné",
    "da": "ikke ingen ingenting intet aldrig uden hverken",
    "de": "nicht kein keine keinen keinem keiner keines keinerlei keinesfalls keineswegs nie "
    "niemals nichts niemand niemandem niemanden nirgends nirgendwo ohne weder",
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
    "ja": "ません ない なく なかっ なかった なければ なし ず ずに せず 含まず 無い 無く 無し",
    "lv": "ne nav nedrīkst nevar bez nekad",
    "nb": _NORWEGIAN,
    "nl": "niet geen nooit niets niemand nergens geenszins zonder noch",
    "nn": _NORWEGIAN,
    "no": _NORWEGIAN,
    "pl": "nie ani bez nigdy żaden żadna żadne żadnych",
    "pt": "não nem nunca jamais sem nenhum nenhuma nada ninguém",
    "ro": "nu nici fără niciun nicio niciodată",
    "ru": "не нет ни без нельзя никогда",
    "sk": "nie ani bez nikdy nesmie nemá žiadny žiadna žiadne",
    "sl": "ne ni niso niti brez nikoli nima",
    "sr": _SERBO_CROATIAN,
    "sv": "inte ej icke ingen inget inga ingenting aldrig varken",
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
_EXPLETIVE = rf"qu[^,.;:]{{0,160}}?\b(ne\b|n['’])(?!{_CLAUSE}\b(?:pas|plus)\b)"
# In each, the group is a listed word that turns nothing round.
_IDLE = {
    "de": [rf"\b[Oo]b\b{_CLAUSE} oder (nicht){_END}", r"\b([Oo]hne) [Ww]eiteres\b"],
    "en": [
        r"\b(No)(?=\.?\s\d| of\b| [A-Z]\(\d)",  # for "number"
        r"\b(no)(?=\.? \d|\. [a-z%])",
        r"\b(?:[Tt]el\.?|[Ff]ax|[Ii]dentification|[Ff]ield|[Ss]erial) ([Nn]o)(?=[./:]|$)",
    ],
    "fr": [
        r"\bou (non)(?=[,.;:)]|$| (?:pour|à|de|par|dans)\b)",
        rf"\b(?:[Aa]vant|[ÀAà] moins) {_EXPLETIVE}",
        r"\b(?:[Ll]e|[Uu]n|du|de|au) (pas)\b",  # a step
        r"\b([Nn]['’])importe (?:quel|lequel|laquelle|lesquel|où|quand|comment|qui|quoi)",
    ],
    "zh": [
        "(非)常",
        "是(不)是",
        "(不)(?:[断斷]|透明度)",
        "(?<![^，。；])(不)[过過]，",
        "(不得不)",
        "(未)[来來]",
        "([无無])[线線]",
    ],
}
# These need no counterpart either, but may have one: "éviter que … ne" for "ensure that … not".
_OPTIONAL = {
    "en": [rf"\b[Ww]hether\b{_CLAUSE} or (not){_END}", r"\b[Ww]hether or (not)\b"],
    "fr": [
        rf"\b(?:empêche|évite)\w* {_EXPLETIVE}",
        rf"\b(?:[Aa]vant|moins|empêche\w*|évite\w*) qu[^.;:]{{0,300}}?\b(?:et|ou) {_EXPLETIVE}",
        r"\b(?:ni|sans) (?:qu['’]|d['’])?(aucune?)\b",  # these go on with a negation
        r"\bni (ne\b|n['’])",
        r"\b(ne) cess\w+ d[e'’]",
    ],
}
# Some translators put these with a negation, and too few for a memory to learn it.
_IMPLYING = {
    "en": {"fail", "fails", "failed", "failure", "missing", "lack", "lacks", "denied"},
    "ja": set("非否禁不無未"),
}


class _Turn(NamedTuple):
    """A turn of phrase that some languages put with a listed negation, and others without one."""

    patterns: dict[str, str]
    is_counted: bool = True
    """It matters, so each in one text needs its own in the other."""


_TURNS = (
    _Turn(
        {
            "de": r"\b[Oo]b\b|\boder nicht\b",
            "en": r"\b(?:[Ww]hether|irrespective|regardless|or not)\b",
            "fr": r"\bou non\b(?!-)",
        },
        is_counted=False,
    ),
    _Turn(
        {"de": r"\b[Ww]eder\b", "en": r"\b(?:[Nn]either|[Nn]or)\b", "fr": r"\b[Nn]i\b"},
        is_counted=False,
    ),
    _Turn(
        {
            "de": r"\bnicht (?:mehr|länger|später|höher) als\b|\bhöchstens\b|\bspätestens\b",
            "en": r"\b[Nn]ot? (?:by )?(?:more|later|longer) than\b|\bat the latest\b|\bat most\b",
            "fr": r"\binférieure?s? ou éga|\b(?:au|un) maximum\b|\bau plus tard\b",
        }
    ),
    _Turn(
        {
            "de": r"\bnicht (?:weniger|früher) als\b|\bmindestens\b|\bfrühestens\b",
            "en": r"\b[Nn]ot? (?:less|fewer|sooner|earlier) than\b|\bat least\b",
            "fr": r"\bsupérieure?s? ou éga|\b[Aa]u (?:moins|minimum|plus tôt)\b",
        }
    ),
    _Turn(
        {
            "de": r"\bunverzüglich\b|\bsofort\b",
            "en": r"\bwithout (?:undue )?delay\b|\bforthwith\b|\bimmediately\b|\bpromptly\b",
            "fr": r"\bsans (?:délai|tarder|retard)\b|\bimmédiatement\b",
        }
    ),
    _Turn(
        {
            "de": r"\b[Aa]nder[en]+falls\b|\b(?:[Ww]enn|[Ff]alls) nicht,",
            "en": r"\b[Ii]f not,|\b[Oo]therwise,",
            "fr": r"\b[Ss]inon\b|\bcas contraire\b|\bdans la négative\b",
        }
    ),
    _Turn(
        {
            "en": r"(?i)\bonly\b",
            "ja": "しか[^し、。][^、。]{0,20}?(?:ません|ない|なく)|しか(?:ありません|ない)",
        }
    ),
    _Turn({"en": r"\buntil\b", "fr": rf"\b[Tt]ant qu{_CLAUSE}\b(?:ne\b|n['’]){_CLAUSE}\bpas\b"}),
    _Turn({"en": r"(?i)\bnon-|\bother than\b", "fr": r"(?i)\bnon\b|\bautres? que\b"}),
    _Turn({"en": r"(?i)\b(?:no|non|without|absence|lack)\b", "fr": r"\b(?:absence|à défaut) d"}),
    _Turn(  # one negation for two verbs
        {
            "en": rf"(?<=\bnot ){_CLAUSE}\bor\b",
            "fr": r"(?:(?<=\bet )|(?<=\bou ))(?:ne\b|n['’])(?: ?\w+ pas\b)?",
        }
    ),
    _Turn({"en": r"\bfree of charge\b|\bat no cost\b", "fr": r"\bsans frais\b|\bgratuit"}),
)


def negates_by_words(language: str) -> bool:
    """Whether a negative sentence nearly always has a listed word. In Czech it need not."""
    return primary(language) in _ALWAYS_A_WORD


def may_only_restrict(text: str, span: Span, language: str) -> bool:
    """As the "ne" of "ne … que" does, and that of "ne … pas" does not."""
    words = negations_in(re.split(r"\bqu|[,.;:]", text[span[0] :])[0], language)
    return bool(words) and set(words) <= set(_first_parts(language))


def negates_nothing(text: str, span: Span, language: str) -> bool:
    """As in "whether or not" and "avant qu'il ne parte"."""
    return span[0] in _places_that_negate_nothing(text, language)


def _places_that_negate_nothing(text: str, language: str) -> set[int]:
    spans = idle_negations(text, language) + _spans_of(_OPTIONAL, text, language)
    return {place for span in spans for place in range(*span)}


def idle_negations(text: str, language: str) -> list[Span]:
    """Those that stand for no negation of the other text, as that of "n'importe" does not."""
    return _spans_of(_IDLE, text, language)


def _spans_of(patterns: dict[str, list[str]], text: str, language: str) -> list[Span]:
    own = patterns.get(primary(language), ())
    return [one.span(1) for pattern in own for one in re.finditer(pattern, text)]


def is_in_shared_turn(own: str, span: Span, other: str, languages: tuple[str, str]) -> bool:
    """As the "non" of "ou non" is, beside a "whether". The languages are the two texts'."""
    ours, theirs = map(primary, languages)

    def is_shared(turn: _Turn) -> bool:
        if not {ours, theirs} <= turn.patterns.keys():
            return False
        found = list(re.finditer(turn.patterns[ours], own))
        is_within = any(one.start() <= span[0] and span[1] <= one.end() for one in found)
        needed = len(found) if turn.is_counted else 1
        return is_within and len(re.findall(turn.patterns[theirs], other)) >= needed

    return any(map(is_shared, _TURNS))


def implies_negation(word: str, language: str) -> bool:
    """As "unclaimed" and "missing" do, though they are no listed negations."""
    if word in _IMPLYING.get(primary(language), ()):
        return True
    guards = guards_for(language)
    return guards is not None and guards.is_negation(word) and word not in negation_words(language)


def has_counterparts_in_pairs(own: str, other: str, own_language: str, other_language: str) -> bool:
    """Whether the other text has enough negations, once "ne … aucun" is counted as one."""
    ours, theirs = negations_in(own, own_language), negations_in(other, other_language)
    firsts = sum(word in _first_parts(own_language) for word in ours)
    return 0 < firsts <= len(ours) - firsts <= len(theirs)


def _first_parts(language: str) -> list[str]:
    return _before_apostrophe(TWO_PART_NEGATIONS.get(primary(language), [[]])[0])


def negations_in(text: str, language: str) -> list[str]:
    """Not the "No" of "No 5", nor those that negate one word, as in "non-trading"."""
    listed = _before_apostrophe(negation_words(language))
    passed_over = _places_that_negate_nothing(text, language)
    return [
        word[0].lower()
        for word in re.finditer(r"\b\w+\b(?!-)", text)
        if word[0].lower() in listed and word.start() not in passed_over
    ]


def _before_apostrophe(words: list[str]) -> list[str]:
    return [re.split("['’]", word.lower())[0] for word in words]


def negation_words(language: str) -> list[str]:
    return _NEGATIONS.get(primary(language), "").split()
