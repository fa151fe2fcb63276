"""The words that METEOR weighs less."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from paramatch.languages import primary
from paramatch.metrics.base import Setup
from paramatch.metrics.resources.lines import lines_of
from paramatch.metrics.resources.places import function_word_file
from paramatch.text.tokens import fold

MIN_FREQUENCY = 0.001

_CLOSED_CLASSES = {
    "en": """a an the this that some all no other more what which who
        i you he she it we they his her its their there
        about after as at by for from in into of on out over to up with
        and but if or so than when not also
        be is are was were been has have had can could will would""",
    "fr": """le la les un une des du ce cet cette ces son sa ses leur leurs tout tous
        je il elle nous vous ils elles on se y en qui que dont
        à au aux avec dans de par pour sur entre et ou mais si comme ne pas plus
        être est sont été avoir a ont peut""",
}
_BUILTIN = {language: frozenset(words.split()) for language, words in _CLOSED_CLASSES.items()}


def is_function_word(word: str, language: str, listed: frozenset[str] | None) -> bool:
    """With no list: punctuation, and the commonest closed-class words of English and French."""
    if listed is not None:
        return word in listed
    return word in _BUILTIN.get(primary(language), ()) or not any(map(str.isalnum, word))


def listed_function_words(setup: Setup) -> frozenset[str] | None:
    if setup.function_words is None and (path := function_word_file(setup)):
        return read_function_words(path)
    return setup.function_words


def read_function_words(path: Path) -> frozenset[str]:
    return frozenset(fold(word) for line in lines_of(path) for word in line.split())


def frequent_words(segments: Iterable[Sequence[str]]) -> frozenset[str]:
    """Function words by METEOR's own definition, from a corpus."""
    counts = Counter(word for words in segments for word in words)
    least = MIN_FREQUENCY * counts.total()
    return frozenset(word for word, count in counts.items() if count > least)
