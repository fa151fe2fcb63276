"""The highest-scoring matches of a job's segments, found on every core."""

import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple, TypeVar

from paramatch.errors import FileError
from paramatch.jobs.segments import Document, Segment
from paramatch.languages import fit
from paramatch.matches import Match, MatchOptions
from paramatch.memory import Memory
from paramatch.progress import Progress
from paramatch.units import MAX_SEGMENT_CHARS, Context

PANE_MATCHES = 5
_BATCH = 32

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


def best_matches(
    memories: Sequence[Memory], query: Query, min_score: int, *, paraphrases: bool, limit: int = 1
) -> list[Found]:
    """Highest score first. Each memory is asked apart, since each has its own penalty."""
    if len(query.text) > MAX_SEGMENT_CHARS:
        return []
    found = []
    for memory in memories:
        penalty = memory.settings.penalty
        options = MatchOptions(
            limit=limit,
            min_similarity=min(min_score + penalty, 100) / 100,
            rank="similarity",
            context=query.context,
            use_paraphrases=paraphrases,
        )
        matches = memory.search(query.text, options)
        if len(matches) == limit:
            # The search ranks by similarity, so a match further down may have fewer penalties.
            better = (max(match.score for match in matches) + penalty + 1) / 100
            if better <= matches[-1].similarity and not _is_unbeatable(matches[0]):
                wider = replace(options, limit=PANE_MATCHES, min_similarity=better)
                matches = memory.search(query.text, wider) or matches
        found += [Found(match, memory) for match in matches if match.score >= min_score]
    return sorted(found, key=lambda one: -one.match.score)[:limit]


def _is_unbeatable(match: Match) -> bool:
    """Among equal similarities the highest score comes first, and any less gives 99 at most."""
    return match.similarity == 1 and match.score + match.penalties.get("memory", 0) >= 99


def answer_all(
    questions: Iterable[_Question], answer: Callable[[_Question], _Answer], progress: Progress
) -> dict[_Question, _Answer]:
    """Each distinct question is answered once. Threads suffice, as searches release the GIL."""
    distinct = list(dict.fromkeys(questions))
    batches = [distinct[at : at + _BATCH] for at in range(0, len(distinct), _BATCH)]
    answers: dict[_Question, _Answer] = {}
    progress("matching", 0, len(distinct))
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        for batch in pool.map(lambda batch: {one: answer(one) for one in batch}, batches):
            answers.update(batch)
            progress("matching", len(answers), len(distinct))
    finally:
        pool.shutdown(cancel_futures=True)
    return answers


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
