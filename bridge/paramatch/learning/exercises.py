"""Sets runs of held-out units to be typed, which trains completion."""

import random
from collections.abc import Callable, Sequence

from paramatch import _learning
from paramatch.learning.corpus import Corpus, pairs_of
from paramatch.learning.native import add_matches, new_learner, tokenizer_of
from paramatch.matches import Match, Span
from paramatch.progress import silent
from paramatch.text.writing import ValueWriter

FEWEST_UNITS = 1000
"""A smaller memory keeps the shipped weights."""
_RUN = 24  # units in a row, of which each is typed with those before it as its job
_MOST_CHARACTERS = 16_000  # the shipped weights are near enough that more gains nothing
_LONGEST = 500
_MOST_VALUES = 100


def written_values(
    text: str, source_lang: str, target_lang: str, date_example: str
) -> list[tuple[Span, str]]:
    """The ways in which the target language may write each of the text's values."""
    source = tokenizer_of(source_lang)
    write = ValueWriter(source, tokenizer_of(target_lang)).write
    found = []
    for value in source.values(text)[:_MOST_VALUES]:
        spelling = text[slice(*value.span)]
        if not spelling.isdecimal() and value.kind not in ("code", "placeholder"):
            written = write(spelling, example=date_example, amount=True)
            found += [(value.span, written.text)] if written else []
    return found


def training_request(text: str, matches: Sequence[Match]) -> _learning.Request:
    """With the default settings, for matches from the memory that is being learned."""
    request = _learning.Request(text, _learning.RepairLevel.PHRASES, True, [], [])
    if matches:
        add_matches(request, text, matches, [0] * len(matches))
    return request


def set_exercises(
    learner: _learning.Learner,
    corpus: Corpus,
    aside: Sequence[int],
    search: Callable[[str], list[Match]],
) -> None:
    """From the units that the last fold set aside. `search` finds matches among the rest."""
    languages = corpus.source_lang, corpus.target_lang
    starts = range(0, len(aside), _RUN)
    empty = new_learner(*languages, silent, threads=1).finish()
    characters = 0
    for number, start in enumerate(random.Random(0).sample(starts, len(starts))):
        if characters > _MOST_CHARACTERS:
            return
        job = empty
        has_job = number % 2 == 1  # a caller may name none
        run = pairs_of(corpus, aside[start : start + _RUN])
        for place, (unit_id, source, target) in enumerate(run):
            if (place >= _RUN // 2 if has_job else place % 2) and len(target) <= _LONGEST:
                request = training_request(source, search(source))
                values = written_values(source, *languages, "")
                learner.add_typed(request, values, target, job if has_job else None)
                characters += len(target)
            if has_job:
                job = job.with_added([(unit_id, source, target, 0)])
