"""The concordance that forgives: other inflections, `immovab*`, and a few words between."""

import unicodedata
from bisect import bisect_left, insort
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from rapidfuzz.distance import Prefix

from paramatch import _kernel
from paramatch.errors import InvalidValueError
from paramatch.languages import primary
from paramatch.matches import Side, Span
from paramatch.memory.store import PAGE_ROWS, Store
from paramatch.text.stems import stemmer_for
from paramatch.text.tokens import Token, Tokenizer

MAX_WORDS_BETWEEN = 3
MAX_LOOSE_WORDS = 30
"""A longer text is looked for only as it stands."""
MAX_WILDCARD_WORDS = 5000

_LONGEST_ENDING = 3
_SHORTEST_STEM = 4

Forms = set[str]
"""The words that may stand for one word of a query."""


class Vocabulary:
    """The words of one side of a store, in RAM only. The index knows them by hash alone."""

    def __init__(self, store: Store, side: Side, tokenizer: Tokenizer) -> None:
        self._store = store
        self._side = side
        self._tokenizer = tokenizer
        language = store.source_lang if side == "source" else store.target_lang
        self._stem = stemmer_for(primary(language))
        self._last_id = 0
        self._known: set[str] = set()
        self._sorted: list[tuple[str, str]] = []  # without its accents, and as it is

    def catch_up(self) -> None:
        rows, last_id = self._store.scan(self._side, self._last_id), self._last_id
        chunks: set[str] = set()
        words: set[str] = set()
        while page := list(islice(rows, PAGE_ROWS)):
            new = set(" ".join([str(text) for _, text in page]).split()) - chunks
            chunks |= new
            words.update(*self._tokenizer.words_of_each(list(new)))
            last_id = page[-1][0]
        entries = [(_unaccented(word), word) for word in words - self._known if _is_word(word)]
        if len(entries) > 100:
            self._sorted = sorted(self._sorted + entries)
        else:
            for entry in entries:
                insort(self._sorted, entry)
        self._known |= words
        self._last_id = last_id

    def forms_of_each(self, text: str) -> list[Forms]:
        words = [token for token in self._tokenizer.tokens(text) if _is_word(token.word)]
        if len(words) > MAX_LOOSE_WORDS:
            return []
        return [
            self._completions(word) if text[end : end + 1] == "*" else self._inflections(word)
            for word, _, end in words
        ]

    def _completions(self, start: str) -> Forms:
        words = set(islice(self._starting(_unaccented(start)), MAX_WILDCARD_WORDS + 1))
        if len(words) > MAX_WILDCARD_WORDS:
            raise InvalidValueError("text", "too many words start so: give more letters before *")
        return words

    def _inflections(self, word: str) -> Forms:
        plain = _unaccented(word)
        if any(map(str.isdigit, word)):
            return {word}
        if self._stem is None:
            start = plain[: max(_SHORTEST_STEM, len(plain) - _LONGEST_ENDING)]
            return {word, *(one for one in self._starting(start) if _end_alike(plain, one))}
        stem = _unaccented(self._stem(word))
        start = plain[: Prefix.similarity(plain, stem)]
        return {word} | {
            one
            for one in self._starting(start[: max(2, len(start) - 1)] or plain)
            if _unaccented(one) == plain or _unaccented(self._stem(one)) == stem
        }

    def _starting(self, start: str) -> Iterator[str]:
        entries = self._sorted
        rest = (entries[at] for at in range(bisect_left(entries, (start, "")), len(entries)))
        return (word for _, word in takewhile(lambda entry: entry[0].startswith(start), rest))


def candidates(index: _kernel.Index, query: Sequence[Forms], expected: int) -> Iterator[list[int]]:
    """In pages, the newest first: at least the units that hold a form of every word."""
    asked, below = 4 * expected, float("inf")
    while query and below:
        found = [_newest_with(index, forms, asked) for forms in query]
        ids, floor = min(found, key=lambda one: (one[1], len(one[0])))
        page = [
            unit
            for unit in sorted(ids, reverse=True)
            if floor <= unit < below and all(unit in held or unit < low for held, low in found)
        ]
        yield from (page[at : at + PAGE_ROWS] for at in range(0, len(page), PAGE_ROWS))
        asked, below = asked * 8, min(floor, below)


def places_of(query: Sequence[Forms], tokens: Sequence[Token]) -> tuple[list[Span], int]:
    """Where the query's words stand in order, and the fewest other words among them."""
    words = [token for token in tokens if _is_word(token.word)]
    runs = {at: [at] for at, token in enumerate(words) if token.word in query[0]}  # by their end
    for forms in query[1:]:
        runs = {
            at: [*runs[end], at]
            for end in sorted(runs)  # the nearest start comes last, and stays
            for at in range(end + 1, min(end + 2 + MAX_WORDS_BETWEEN, len(words)))
            if words[at].word in forms
        }
    spans: list[Span] = []
    last = -2
    for run in (runs[end] for end in sorted(runs)):
        for at in run if run[0] > last else ():
            is_joined = at == last + 1 and at != run[0]
            spans.append((spans.pop()[0] if is_joined else words[at].start, words[at].end))
            last = at
    return spans, min((run[-1] - run[0] + 1 - len(run) for run in runs.values()), default=0)


def _newest_with(index: _kernel.Index, forms: Forms, limit: int) -> tuple[set[int], int]:
    """Units with any of the forms, and the id down to which none is missing."""
    ids: set[int] = set()
    floor = 0
    for form in forms:
        found = index.containing(form, limit)
        ids.update(unit for unit, _ in found)
        if len(found) == limit:
            floor = max(floor, found[-1][0])
    return ids, floor


def _end_alike(plain: str, other: str) -> bool:
    """For a language with no stemmer: whether two words differ only in a short ending."""
    other = _unaccented(other)
    shared = Prefix.similarity(plain, other)
    is_close = shared >= max(_SHORTEST_STEM, max(len(plain), len(other)) - _LONGEST_ENDING)
    return is_close or plain == other


def _is_word(token: str) -> bool:
    return token[0].isalnum()


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    letters = unicodedata.normalize("NFD", word)
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
