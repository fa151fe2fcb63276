"""The highest-scoring matches of a job's segments."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from paramatch.errors import FileError
from paramatch.formats.metadata import REJECTED, UNFINISHED
from paramatch.jobs.segments import Document, Segment
from paramatch.languages import fit
from paramatch.matches import MAX_LIMIT, Match, MatchOptions
from paramatch.memory import Memory
from paramatch.progress import Progress
from paramatch.scripts import penalise_other_script
from paramatch.units import MAX_SEGMENT_CHARS, Context

PANE_MATCHES = 5

_Question = TypeVar("_Question", bound=Hashable)
_Answer = TypeVar("_Answer")


class Query(NamedTuple):
    text: str
    context: Context | None

    @classmethod
    def of(cls, segment: Segment) -> "Query":
        return cls(segment.text, segment.context)


class Found(NamedTuple):
    match: Match
    memory: Memory


class Lookup:
    """Each memory is asked apart, since each has its own penalty."""

    def __init__(self, memories: Sequence[Memory], target_lang: str | None = None) -> None:
        self._memories = list(dict.fromkeys(memories))
        self._target_lang = target_lang or memories[0].target_lang
        self._identical: dict[tuple[Memory, str], list[Match]] = {}

    def best(
        self, query: Query, min_score: int, *, paraphrases: bool, every_exact: bool = False
    ) -> list[Found]:
        """The best match and some others, by score. With `every_exact`, all that tie at 100."""
        if len(query.text) > MAX_SEGMENT_CHARS:
            return []
        found = []
        for memory in self._memories:
            options = MatchOptions(
                limit=1,
                min_similarity=min(min_score + memory.settings.penalty, 100) / 100,
                rank="similarity",
                context=query.context,
                use_paraphrases=paraphrases,
            )
            matches = self._search(memory, query.text, options, every_exact)
            found += [Found(match, memory) for match in matches if match.score >= min_score]
        return sorted(found, key=lambda one: (-one.match.score, one.match.unfinished))

    def _search(
        self, memory: Memory, text: str, options: MatchOptions, every_exact: bool
    ) -> list[Match]:
        if not (matches := memory.search(text, options)):
            return []
        top, usable = matches[0], self._usable(memory, matches)
        is_marked_down = top.unfinished or "script" in top.penalties
        if top.source == text and (every_exact or is_marked_down):
            if top.score > 100 and not is_marked_down:
                return self._usable(memory, _identical(memory, text, options, least=101))
            if (memory, text) not in self._identical:  # a text comes in many contexts
                identical = _identical(memory, text, replace(options, context=None))
                self._identical[memory, text] = _distinct(memory, self._usable(memory, identical))
            usable += self._identical[memory, text]
            if any(not one.unfinished and "script" not in one.penalties for one in usable):
                return usable
        if not is_marked_down:
            # The search ranks by similarity, so a match further down may have fewer penalties.
            better = (top.score + memory.settings.penalty + 1) / 100
            if better > top.similarity or _is_unbeatable(top):
                return usable
            options = replace(options, min_similarity=better)
        wider = memory.search(text, replace(options, limit=PANE_MATCHES))
        return usable + self._usable(memory, wider)

    def _usable(self, memory: Memory, matches: list[Match]) -> list[Match]:
        for match in matches:
            penalise_other_script(match, self._target_lang)
        return [match for match in matches if _is_translation(memory, match)]


def _identical(memory: Memory, text: str, options: MatchOptions, least: int = 0) -> list[Match]:
    limit = 1
    while True:
        limit = min(limit * 4, MAX_LIMIT)
        matches = memory.search(text, replace(options, limit=limit, min_similarity=1))
        identical = [match for match in matches if match.source == text and match.score >= least]
        if len(identical) < limit or limit == MAX_LIMIT:
            return identical


def _distinct(memory: Memory, matches: list[Match]) -> list[Match]:
    """One for each translation, and that without a key if there is one."""
    if len({match.target for match in matches}) > 1:
        matches = sorted(matches, key=lambda match: has_key(memory, match))
    firsts: dict[tuple[str, int, bool], Match] = {}
    for match in matches:
        firsts.setdefault((match.target, match.score, match.unfinished), match)
    return list(firsts.values())


def has_key(memory: Memory, match: Match) -> bool:
    """A key, such as PO's `msgctxt`, sets a special sense apart from the usual one."""
    unit = memory.unit(match.id)
    return bool(unit and unit.context and unit.context.key)


def _is_translation(memory: Memory, match: Match) -> bool:
    """A draft that only copies its source is none, and nor is one that was rejected."""
    if not match.unfinished:
        return True
    if match.source == match.target or (unit := memory.unit(match.id)) is None:
        return False
    return (unit.properties or {}).get(UNFINISHED) != REJECTED


def _is_unbeatable(match: Match) -> bool:
    """Among equal similarities the highest score comes first, and any less gives 99 at most."""
    return match.similarity == 1 and match.score + match.penalties.get("memory", 0) >= 99


def answers(
    questions: Iterable[_Question], answer: Callable[[_Question], _Answer], progress: Progress
) -> Iterator[tuple[_Question, _Answer]]:
    """Each distinct question once. A search is too short for a second thread to pay."""
    distinct = dict.fromkeys(questions)
    for done, question in enumerate(distinct):
        progress("matching", done, len(distinct))
        yield question, answer(question)
    progress("matching", len(distinct), len(distinct))


def check_languages(document: Document, memories: Sequence[Memory]) -> None:
    for memory in memories:
        for stated, wanted, side in (
            (document.source_lang, memory.source_lang, "from"),
            (document.target_lang, memory.target_lang, "into"),
        ):
            if stated and not fit(wanted, stated):
                raise FileError(
                    document.path,
                    f"is to be translated {side} {stated}, but the memory {memory.name!r} "
                    f"goes from {memory.source_lang} to {memory.target_lang}",
                )
