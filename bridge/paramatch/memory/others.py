"""Scores the units that a caller found outside the memories, as if one memory held them."""

import re
import unicodedata
from collections.abc import Sequence

from paramatch import _kernel
from paramatch.matches import Match, MatchOptions
from paramatch.memory.records import check_text
from paramatch.memory.search import kernel_options, match_of
from paramatch.text.tags import TAG
from paramatch.text.tokens import Tokenizer

_TAGS_AND_SPACES = re.compile(rf"{TAG.pattern}|\s")


def scored(text: str, options: MatchOptions, tokenizer: Tokenizer) -> list[Match]:
    """Most similar first. The caller has chosen them, so none is too distant."""
    for position, other in enumerate(options.others):
        check_text(f"others[{position}].source", other.source)
        check_text(f"others[{position}].target", other.target)
    index, batch = _kernel.Index(tokenizer.kernel, False), _kernel.Batch()
    ids = range(1, len(options.others) + 1)
    index.stage(batch, ids, [other.source for other in options.others], [])
    index.commit(batch, [])
    matches = []
    for position, other in enumerate(options.others):
        asking = kernel_options(MatchOptions(min_similarity=0), min(max(other.penalty, 0), 100))
        for hit in index.score(text, position + 1, asking, []):
            match = match_of(hit, text, "", other.source, other.target, [])
            match.id, match.origin = position, other.origin
            matches.append(match)
    return sorted(matches, key=lambda one: (one.similarity, one.score), reverse=True)


def without_doubles(matches: Sequence[Match]) -> list[Match]:
    """Of a stored unit and the same one from the caller, the one that scores higher stays.

    Another program numbers a file's tags differently, or drops them.
    """
    kept: list[Match] = []
    seen: dict[tuple[str, str], str] = {}
    for one in sorted(matches, key=lambda one: (-one.score, not one.memory)):
        key = _bare(one.source), _bare(one.target)
        if key not in seen or (seen[key] and one.memory):
            kept.append(one)
        seen.setdefault(key, one.memory)
    staying = set(map(id, kept))
    return [one for one in matches if id(one) in staying]


def _bare(text: str) -> str:
    return _TAGS_AND_SPACES.sub("", unicodedata.normalize("NFC", text))
