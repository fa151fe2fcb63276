"""A fuzzy match that was taken as it stood, though its source says something else."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rapidfuzz.distance import Indel

from paramatch.checking.consistency import wording
from paramatch.learning import Ensemble, edits
from paramatch.learning.findings import is_about_the_same, is_at, quoted, suggestion_findings
from paramatch.matches import MAX_OTHERS, Difference, Finding, Match, MatchOptions, OtherUnit, Span
from paramatch.memory import Memory, others
from paramatch.memory.queries import ensemble_of

_NEAR = MatchOptions(limit=10, rank="similarity")
_IF_SURE, _IF_UNSURE = 0.7, 0.45
_MOST_TOKENS = 1000  # past which nothing is repaired
_FEWEST_TOKENS = 4  # headings and labels often have several names and one translation
_ONE_WORD = 0.6  # the likeness from which two spellings are of one
_NO_DIGITS = dict.fromkeys(map(ord, "0123456789"))


class UneditedMatches:
    """Among the memories, which have one pair of languages, and the pairs checked together."""

    def __init__(
        self, memories: Sequence[Memory], job: str | None, pairs: Iterable[tuple[str, str]] = ()
    ) -> None:
        self._memories, self._job = memories, job
        self._pairs: dict[str, dict[str, OtherUnit]] = defaultdict(dict)
        for source, target in pairs:
            if len(alike := self._pairs[_words(target)]) < MAX_OTHERS:
                alike[source] = OtherUnit(source, target)

    def findings(self, source: str, target: str, known: Sequence[Finding]) -> list[Finding]:
        """One for each difference that the target needs, and that has no `known` finding."""
        words = _words(target)
        size = len(self._memories[0].tokenizer.words(source))
        if not words or not _FEWEST_TOKENS <= size <= _MOST_TOKENS:
            return []
        near = [one for one in self._near(source, words) if _words(one.target) == words]
        if not (taken := [one for one in near if one.source != source]):
            return []
        match = max(taken, key=lambda one: one.similarity)
        own = [one for one in near if one.source == source]
        ensemble = ensemble_of(self._memories, source, self._job, without=own)
        found: list[Finding] = []
        for difference, span, severity in _neglected(ensemble, match, target):
            message = _message(match.source, source, difference)
            start, end = difference.query_span
            new = Finding(
                "unedited", message, (start, end) if start < end else None, span, severity
            )
            if not any(is_about_the_same(new, one) for one in (*known, *found)):
                found.append(new)
        return found

    def _near(self, source: str, words: str) -> Iterator[Match]:
        for memory in self._memories:
            yield from memory.search(source, _NEAR)
        if len(alike := self._pairs.get(words, {})) > 1:
            options = MatchOptions(others=tuple(alike.values()))
            scored = others.scored(source, options, self._memories[0].tokenizer)
            yield from (one for one in scored if one.similarity >= _NEAR.min_similarity)


def _words(text: str) -> str:
    """An editor may have put in the numbers of a match by itself."""
    return wording(text).translate(_NO_DIGITS)


def _neglected(
    ensemble: Ensemble, match: Match, target: str
) -> Iterator[tuple[Difference, Span | None, float]]:
    """The differences that repair would carry over, or whose words lack a known counterpart."""
    old, new = match.source, ensemble.text
    compared = wording if wording(match.target) == wording(target) else _words
    differences = [
        one
        for one in match.differences
        if compared(old[slice(*one.stored_span)]) != compared(new[slice(*one.query_span)])
    ]
    if not differences:
        return
    lacking = suggestion_findings(ensemble, replace(match, suggestion=target))
    ensemble.advise([match], _NEAR)
    # Numbers are checked by themselves, and "six" may stand for 6.
    reworded = [one for one in match.repairs if one.kind != "number"]
    needed = [one for one in reworded if compared(one.old) != compared(one.new)]
    for one in differences:
        is_lacking = any(is_at(finding.source_span, one.query_span) for finding in lacking)
        if repairs := [repair for repair in needed if edits.answers(repair, one)]:
            spans = (_in_target(repair.target_span, match.target, target) for repair in repairs)
            is_sure = repairs[0].sure or is_lacking
            yield one, next(filter(None, spans), None), _IF_SURE if is_sure else _IF_UNSURE
        elif is_lacking or _is_new_word(
            ensemble, old[slice(*one.stored_span)], new[slice(*one.query_span)]
        ):
            yield one, None, _IF_UNSURE


def _is_new_word(ensemble: Ensemble, old: str, new: str) -> bool:
    """The memories cannot tell what it needs, but it is more than a mended spelling."""
    likeness = Indel.normalized_similarity(wording(old), wording(new))
    return likeness < _ONE_WORD and ensemble.has_rare_word(new)


def _in_target(span: Span, stored: str, target: str) -> Span | None:
    """The two differ only in marks, tags and digits."""
    old = stored[slice(*span)].strip()
    if not old:
        return None
    start = target.find(old, max(span[0] - abs(len(stored) - len(target)), 0))
    return (start, start + len(old)) if start >= 0 else None


def _message(stored_source: str, source: str, one: Difference) -> str:
    old, new = quoted(stored_source, one.stored_span), quoted(source, one.query_span)
    if one.stored_span[0] == one.stored_span[1]:
        return f"This is the translation of a like source that lacks {new}."
    if one.query_span[0] == one.query_span[1]:
        return f"This is the translation of a like source that also has {old}."
    return f"This is the translation of a like source that has {old} in the place of {new}."
