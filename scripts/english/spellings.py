"""Pairs that are one word spelt two ways."""

import re
from collections.abc import Iterator
from itertools import combinations

from scripts.english.lexicon import Lexicon

_BRITISH_TO_AMERICAN = [
    (re.compile(british), american)
    for british, american in [
        (r"(?<=\w{2})our", "or"),
        (r"(?<=\w{2})([iy])s(?=e|ing|a[bnt])", r"\1z"),
        (r"(?<=[tbgv])re", "er"),
        (r"(?<=[tbgv])r(?=ed$|ing$)", "er"),
        (r"(?<=\w{2})ogue", "og"),
        (r"(?<=\w[aeio])ll(?=ed|ing|er|or|ous|ist|en$)", "l"),
        (r"(?<=[aio])l(?=s?$|ment|ful)", "ll"),
        (r"[ao]e(?=\w{2}|a$)", "e"),
        (r"oeuvre", "euver"),
        (r"(?<=en)c(?=e)", "s"),
        (r"(?<=racti)s(?=e|ing)", "c"),
        (r"(?<=gram)me", ""),
        (r"(?<=dg)e(?=ment)", ""),
        (r"(?<=[gkvz])e(?=able|ing)", ""),
        (r"(?<=m)ou(?=l|st)", "o"),
        (r"sulph", "sulf"),
        (r"(?<=^s)c(?=eptic)", "k"),
        (r"^grey", "gray"),
        (r"plough", "plow"),
        (r"artefact", "artifact"),
        (r"aluminium", "aluminum"),
        (r"aeroplane", "airplane"),
        (r"jewellery", "jewelry"),
        (r"speciality", "specialty"),
        (r"pyjama", "pajama"),
    ]
]
_SHORTEST = 4
_OTHER_WORDS = re.compile("(timbre|prise|daemon|micrometre)s?")


def spellings(lexicon: Lexicon) -> set[tuple[str, str]]:
    return {pair for pair in _candidates(lexicon) if not any(map(_OTHER_WORDS.fullmatch, pair))}


def _candidates(lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    for british in lexicon.british - lexicon.american:
        if british.isalpha() and british.islower() and len(british) >= _SHORTEST:
            found = _respellings(british) & lexicon.american
            # Prefer the spelling that only American has.
            yield from ((british, word) for word in found - lexicon.british or found)
    for synset in lexicon.wordnet.synsets.values():
        words = [word for word in synset.words if re.fullmatch("[a-z]{2}[a-z -]*", word)]
        for a, b in combinations(words, 2):
            if _spelt_alike(a, b) and (a in lexicon.in_use or b in lexicon.in_use):
                yield a, b
                forms = lexicon.inflections(b, synset.pos)
                for ending, ours in lexicon.inflections(a, synset.pos).items():
                    pairs = ((x, y) for x in ours for y in forms.get(ending, ()))
                    yield from (pair for pair in pairs if _spelt_alike(*pair))


def _respellings(word: str) -> set[str]:
    found = {word}
    for pattern, american in _BRITISH_TO_AMERICAN:
        found |= {pattern.sub(american, spelling) for spelling in found}
    return found - {word}


def _spelt_alike(a: str, b: str) -> bool:
    same_letters = re.sub("[ -]", "", a) == re.sub("[ -]", "", b)
    return a != b and (same_letters or b in _respellings(a) or a in _respellings(b))
