"""WordNet's synonyms, in the senses that are safe without looking at the sentence."""

import re
from collections.abc import Iterator
from itertools import combinations, product
from pathlib import Path

from paramatch.paraphrases.lists import read_list
from scripts.english.lexicon import Lexicon
from scripts.english.wordnet import USAGE, Synset, SynsetId

SHARED_USE = 0.7
"""The part of each word's use that must lie in senses which the other has too."""

# A long list of synonyms is a loose one, and animals, plants and foods go by local names.
_MOST_SYNONYMS = 7
_LOOSE_TOPICS = {5, 13, 20}
_WORDS = re.compile("[a-z]{2,}(?:[ -][a-z]+){0,3}")
_SHORTEST = 3


def synonyms(lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    lists = read_list(Path(__file__).parent, "unsafe_words")
    unsafe = {" ".join(entry) for (entries,) in lists for entry in entries}
    for sense, synset in lexicon.wordnet.synsets.items():
        if not _is_tight(synset):
            continue
        words = [word for word in synset.words if _is_attested(lexicon, word, sense)]
        # Longer nouns and verbs are mostly idioms, which are also used literally.
        words = [w for w in words if w not in unsafe and (synset.pos == "adv" or " " not in w)]
        for a, b in combinations(words, 2):
            if not _mean_the_same(lexicon, a, b):
                continue
            yield a, b
            forms = lexicon.inflections(b, synset.pos)
            for ending, ours in lexicon.inflections(a, synset.pos).items():
                theirs = forms.get(ending, set())
                # Two irregular verbs might pair a past tense with a participle.
                if len(ours) == 1 or len(theirs) == 1:
                    yield from (p for p in product(ours, theirs) if _mean_the_same(lexicon, *p))


def _is_tight(synset: Synset) -> bool:
    return (
        len(synset.words) <= _MOST_SYNONYMS
        and synset.topic not in _LOOSE_TOPICS
        and not synset.linked(USAGE)  # slang, slurs, trade names and the like
    )


def _is_attested(lexicon: Lexicon, word: str, sense: SynsetId) -> bool:
    """In use, and really met in this sense."""
    return (
        len(word) >= _SHORTEST
        and _WORDS.fullmatch(word) is not None
        and lexicon.is_common(word)
        and lexicon.wordnet.counts.get((word, sense), 0) > 0
    )


def _mean_the_same(lexicon: Lexicon, a: str, b: str) -> bool:
    ours, theirs = lexicon.meanings(a), lexicon.meanings(b)
    shared = sorted(ours.keys() & theirs.keys())
    return all(sum(side[sense] for sense in shared) >= SHARED_USE for side in (ours, theirs))
