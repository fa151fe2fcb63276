"""The words that negate. One side's are enough, since the alignment gives the other's.

With neither language here, a lost negation can still be found, as a lost word. A model keeps
the lists that it was learned with.
"""

from paramatch.languages import primary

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


def negates_by_words(language: str) -> bool:
    """Whether a negative sentence nearly always has a listed word. In Czech it need not."""
    return primary(language) in _ALWAYS_A_WORD


def restrictions_negated_in(language: str) -> set[str]:
    """The words that it may say with a negation, as French says "only" with "ne … que"."""
    return {"only"} if primary(language) in TWO_PART_NEGATIONS else set()


def negation_words(language: str) -> list[str]:
    return _NEGATIONS.get(primary(language), "").split()
