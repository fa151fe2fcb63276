"""Snowball stemmers, by language code."""

from collections.abc import Callable
from functools import cache, lru_cache

_CACHED_WORDS = 1 << 16


@cache
def stemmer_for(language: str) -> Callable[[str], str] | None:
    import snowballstemmer  # loads every language's stemmer
    from babel import Locale

    name = Locale("en").languages.get("no" if language in ("nb", "nn") else language, "").lower()
    if name not in snowballstemmer.algorithms():
        return None

    @lru_cache(_CACHED_WORDS)
    def stem(word: str) -> str:
        # A stemmer keeps its word in itself, so threads cannot share one.
        return str(snowballstemmer.stemmer(name).stemWord(word))

    return stem
