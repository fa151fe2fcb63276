"""The long lists of the guards: names, antonyms, negated words and irregular forms."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from scripts.english.lexicon import Lexicon, ending_of
from scripts.english.wordnet import ANTONYM, SIMILAR, Synset, SynsetId

Respell = Callable[[set[str]], set[str]]
"""Adds the other spellings of some words."""

_WORD = re.compile("[a-z]+")
_NAME = re.compile("[A-Z][A-Za-z]+(?: (?:of )?[A-Z][a-z]+){0,2}")
_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "non", "dis")
# Beginnings of words that have the affix and do not negate. WordNet has "union" as "un" and "ion".
_NOT_NEGATIVE = (
    *("immedia", "invaluable", "priceless", "countless", "inflammable"),
    *("union", "discharg", "disembark", "inherit"),
)
_PLACES_AND_BODIES = {14, 15, 17}
_USUAL = 0.5


def names(lexicon: Lexicon) -> set[str]:
    """Words that are only written with a capital, and names made of ordinary words."""
    written = {word for word in lexicon.in_use if _NAME.fullmatch(word)}
    phrases = set()
    for synset in lexicon.wordnet.synsets.values():
        for word in filter(_NAME.fullmatch, synset.words):
            if " " not in word:
                written.add(word)
            elif synset.topic in _PLACES_AND_BODIES:
                phrases.add(word.lower())
    words = {word.lower() for word in written if not _is_ordinary(lexicon, word.lower())}
    return words | {p for p in phrases if words.isdisjoint(p.split()) and lexicon.is_common(p)}


def _is_ordinary(lexicon: Lexicon, word: str) -> bool:
    synsets = lexicon.wordnet.synsets
    meanings = lexicon.meanings(word)
    as_name = sum(p for s, p in meanings.items() if word.title() in synsets[s].words)
    if word in lexicon.in_use or any(word in synsets[s].words for s in meanings):
        return as_name < 0.9 or len(word) <= 3 or len(meanings) == 1
    return False


def antonyms(lexicon: Lexicon, respell: Respell) -> set[str]:
    """Lines of two camps: each antonym, with the words that usually mean the same."""
    lines = set()
    synsets = lexicon.wordnet.synsets
    for sense, synset in synsets.items():
        for pointer in synset.linked(ANTONYM):
            word = synset.words[pointer.from_word - 1]
            other = synsets[pointer.synset].words[pointer.to_word - 1]
            # "Call option" and "put option" differ by one word.
            parts, other_parts = set(re.split("[ -]", word)), set(re.split("[ -]", other))
            if len(parts - other_parts) == len(other_parts - parts) == 1:
                (word,), (other,) = parts - other_parts, other_parts - parts
            ours = respell({word, *_camp(lexicon, sense)})
            theirs = respell({other, *_camp(lexicon, pointer.synset)})
            camps = [sorted(filter(_WORD.fullmatch, c)) for c in (ours - theirs, theirs - ours)]
            if all(camps):
                lines.add(" | ".join(sorted(map(", ".join, camps))))
    return lines


def _camp(lexicon: Lexicon, sense: SynsetId) -> Iterator[str]:
    synset = lexicon.wordnet.synsets[sense]
    for near in [sense, *(pointer.synset for pointer in synset.linked(SIMILAR))]:
        for word in lexicon.wordnet.synsets[near].words:
            if word in lexicon.in_use and lexicon.meanings(word).get(near, 0) >= _USUAL:
                yield word


def negated(lexicon: Lexicon, respell: Respell) -> set[str]:
    """Words that say "not" by an affix, in any inflection."""
    found = set()
    for synset in lexicon.wordnet.synsets.values():
        for word in _negated_in(lexicon, synset):
            found |= {word}.union(*lexicon.inflections(word, synset.pos).values())
            if synset.pos == "adj":
                found |= {word + "ly", word[:-1] + "y", word + "ness"} & lexicon.in_use
    return {w for w in filter(_WORD.fullmatch, respell(found)) if not w.startswith(_NOT_NEGATIVE)}


def _negated_in(lexicon: Lexicon, synset: Synset) -> Iterator[str]:
    senses = lexicon.wordnet.senses
    for pointer in synset.linked(ANTONYM):
        word = synset.words[pointer.from_word - 1]
        other = lexicon.wordnet.synsets[pointer.synset].words[pointer.to_word - 1]
        if any(word == prefix + other for prefix in _NEGATIVE_PREFIXES):
            yield word
    for word in synset.words if synset.pos == "adj" else ():
        stems = {word.removeprefix("un"), word.removeprefix("non")} - {word}
        if word.endswith(("able", "ible")):
            stems |= {word.removeprefix("in"), word.removeprefix("im")} - {word}
        known = any((stem, "adj") in senses or stem in lexicon.in_use for stem in stems)
        if known and not word.startswith("under"):
            yield word
        if word.endswith("less") and (word.removesuffix("less"), "noun") in senses:
            yield word


def alike(lexicon: Lexicon, negated_words: set[str]) -> set[str]:
    """Synonyms of which only one has a negative affix: "incorrect, wrong"."""
    lines = set()
    for sense, synset in lexicon.wordnet.synsets.items():
        words = [w for w in synset.words if w in lexicon.in_use and _WORD.fullmatch(w)]
        usual = {word for word in words if lexicon.meanings(word).get(sense, 0) >= _USUAL / 2}
        lines |= {f"{a}, {b}" for a in usual & negated_words for b in usual - negated_words}
    return lines


def irregular_forms(lexicon: Lexicon) -> set[str]:
    forms = defaultdict(set)
    for (lemma, pos), irregular in lexicon.wordnet.irregular.items():
        for form in irregular:
            is_guessable = form.startswith((lemma + lemma[-1], lemma[:-1] + "ie", lemma + "es"))
            if form in lexicon.in_use and form != lemma and not is_guessable:
                forms[lemma, ending_of(form, pos)].add(form)
    return {
        f"{lemma} | {ending} | {', '.join(sorted(words))}"
        for (lemma, ending), words in forms.items()
        if _WORD.fullmatch(lemma)
    }
