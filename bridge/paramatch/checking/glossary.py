"""Whether a translation uses the glossary's terms, in any of their inflections."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rapidfuzz.distance import Prefix

from paramatch.learning.edits import touches
from paramatch.learning.findings import quoted
from paramatch.learning.native import tokenizer_of
from paramatch.matches import Finding, Span, Term
from paramatch.text.forms import as_typed, fold

_OF_WORDS = ("term", "meaning", "unedited")
_SEVERITY = 0.65
_ROOT_LETTERS = 3
_SHORTEST_INFLECTED = 4
_SOURCE_ENDING, _TARGET_ENDING = 2, 3  # in letters; doubt should give no finding

_Words = tuple[str, ...]


class Glossary:
    def __init__(self, terms: Sequence[Term], source_lang: str, target_lang: str) -> None:
        self._languages = source_lang, target_lang
        self._targets: dict[_Words, list[str]] = defaultdict(list)
        for term in terms:
            words = tuple(word for word, _ in _words_in(term.source, source_lang))
            if words and term.target.strip():
                self._targets[words].append(term.target)
        self._by_root: dict[str, list[_Words]] = defaultdict(list)
        for words in sorted(self._targets, key=lambda words: (-len(words), -len(words[-1]))):
            self._by_root[words[0][:_ROOT_LETTERS]].append(words)

    def overrule(self, findings: list[Finding], source: str, target: str) -> list[Finding]:
        """Add the glossary's findings, and drop the memory's about its terms."""
        for span, wanted in self._terms_in(source) if self._targets else ():
            findings = [
                one
                for one in findings
                if not (
                    one.kind in _OF_WORDS and one.source_span and touches(one.source_span, span)
                )
            ]
            if not any(self._is_in(term, target) for term in wanted):
                terms = " or ".join(map(quoted, dict.fromkeys(wanted)))
                message = f"The glossary translates {quoted(source, span)} as {terms}."
                findings.append(Finding("term", message, span, None, _SEVERITY))
        return findings

    def _terms_in(self, source: str) -> Iterator[tuple[Span, list[str]]]:
        """The longest at each place, so that a term hides those within it."""
        found = _words_in(source, self._languages[0])
        words, end = [word for word, _ in found], 0
        for at, word in enumerate(words):
            for term in self._by_root.get(word[:_ROOT_LETTERS], ()) if at >= end else ():
                own = words[at : at + len(term)]
                if len(own) == len(term) and all(map(_is_source_form, term, own)):
                    end = at + len(term)
                    yield (found[at][1][0], found[end - 1][1][1]), self._targets[term]
                    break

    def _is_in(self, term: str, target: str) -> bool:
        """Its words may stand apart, or within compounds. Its short ones may change or go."""
        wanted, words = (
            [word for word, _ in _words_in(text, self._languages[1])] for text in (term, target)
        )
        long = [word for word in wanted if len(word) >= _SHORTEST_INFLECTED]
        if not long:
            return "".join(wanted) in "".join(words) if len(wanted) > 1 else _begins(wanted, words)
        roots = (word[: max(_ROOT_LETTERS, len(word) - _TARGET_ENDING)] for word in long)
        return all(root in "".join(words) for root in roots)


@lru_cache(maxsize=4)
def glossary_of(terms: tuple[Term, ...], source_lang: str, target_lang: str) -> Glossary:
    return Glossary(terms, source_lang, target_lang)


def _words_in(text: str, language: str) -> list[tuple[str, Span]]:
    spans = ((part.start, part.end) for part in tokenizer_of(language).kernel.parts(text))
    return [(as_typed(fold(text[start:end], language)), (start, end)) for start, end in spans]


def _begins(wanted: list[str], words: list[str]) -> bool:
    return all(any(word.startswith(one) for word in words) for one in wanted)


def _is_source_form(term: str, word: str) -> bool:
    """As "files" and "policies" are of "file" and "policy", and "filter" is not."""
    shared = Prefix.similarity(term, word)
    if len(term) < _SHORTEST_INFLECTED or len(word) <= len(term):
        return term == word
    changes_ending = shared == len(term) - 1 and shared > _SHORTEST_INFLECTED
    return len(word) <= len(term) + _SOURCE_ENDING and (shared == len(term) or changes_ending)
