"""Repairs a job's matches on every core.

All the Python runs in the caller's thread, and the others get batches that need no GIL. Threads
that each did both would pass the GIL to and fro at every search and every row that they read.
The caller's thread has most to do, so it keeps a core, and takes a batch only when it would wait.
"""

import os
from collections import deque
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import islice

from paramatch.learning.ensemble import answers_to
from paramatch.matches import Match, MatchOptions
from paramatch.memory import Memory
from paramatch.memory.queries import by_languages, check_suggestion, ensemble_of

_BATCH = 16
_BATCHES_AHEAD = 16  # for each core, so that one slow batch leaves none idle

_Groups = dict[str, list[Memory]]


def repair_all(
    memories: Sequence[Memory], found: Iterable[tuple[str, Match]], options: MatchOptions
) -> None:
    """Each is a text and a match that `Memory.search` gave it."""
    groups = {memory.name: group for group in by_languages(memories) for memory in group}
    cores, rest = os.cpu_count() or 1, iter(found)
    begun = deque[_Batch]()
    with ThreadPoolExecutor(max(1, cores - 1)) as pool:
        while batch := list(islice(rest, _BATCH)):
            begun.append(_Batch(batch, groups, options, pool))
            if len(begun) > _BATCHES_AHEAD * cores:
                _finish_oldest(begun)
        while begun:
            _finish_oldest(begun)


class _Batch:
    def __init__(
        self, found: list[tuple[str, Match]], groups: _Groups, options: MatchOptions, pool: Executor
    ) -> None:
        self._found = [(ensemble_of(groups[one.memory], text), one) for text, one in found]
        self._questions = [
            question
            for ensemble, one in self._found
            for question in ensemble.questions([one], options)
        ]
        self.answers = pool.submit(answers_to, self._questions)

    def answer_here(self) -> None:
        """Unless the pool has begun it."""
        if self.answers.cancel():
            self.answers = Future()
            self.answers.set_result(answers_to(self._questions))

    def finish(self) -> None:
        for question, suggestions in zip(self._questions, self.answers.result(), strict=True):
            question.settle(suggestions)
        for ensemble, one in self._found:
            check_suggestion(ensemble, one)


def _finish_oldest(begun: deque[_Batch]) -> None:
    for batch in begun:
        if begun[0].answers.done():
            break
        batch.answer_here()
    begun.popleft().finish()
