"""Queries with their real translations and the units that pass the thesis's prefilter."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paramatch.errors import InvalidValueError
from paramatch.metrics import Setup
from paramatch.metrics.aqc import N_BEST, CoverageFilter
from paramatch.metrics.resources.phrases import phrase_table
from paramatch.metrics.resources.places import paraphrase_tables
from paramatch.progress import Progress, silent

SEED = 2018
QUERY_WORDS = range(5, 81)
MAX_UNIT_CHARS = 1000
"""No token is shorter than a character, so every metric takes a unit within this."""


class Bitext(NamedTuple):
    source: str
    target: str


class Trial(NamedTuple):
    query: str
    translation: str
    candidates: list[Bitext]

    @property
    def sources(self) -> list[str]:
        return [unit.source for unit in self.candidates]


def usable(units: Iterable[Bitext]) -> list[Bitext]:
    """One unit for each source, the newest, less the very long ones."""
    newest = {unit.source: unit for unit in units if max(map(len, unit)) <= MAX_UNIT_CHARS}
    return list(newest.values())


def draw(units: Sequence[Bitext], count: int | None) -> list[Bitext]:
    """A seeded sample, in the order given."""
    if count is None or count >= len(units):
        return list(units)
    return [units[at] for at in sorted(random.Random(SEED).sample(range(len(units)), count))]


def draw_queries(units: Sequence[Bitext], count: int) -> list[Bitext]:
    return draw([unit for unit in units if len(unit.source.split()) in QUERY_WORDS], count)


class Prefilter:
    def __init__(self, units: Sequence[Bitext], setup: Setup, n_best: int = N_BEST) -> None:
        self.units = units
        self._words = setup.splitter.words
        self._n_best = n_best
        tables = paraphrase_tables(setup)
        self._filter = CoverageFilter(
            (self._words(unit.source) for unit in units),
            phrase_table(tables, setup) if tables else None,
        )

    def trials(
        self, queries: Sequence[Bitext], progress: Progress = silent, *, identical: bool = False
    ) -> list[Trial]:
        """For the queries that have a candidate. Their own source is one only if `identical`."""
        trials = []
        for done, (query, translation) in enumerate(queries):
            progress("filtering", done, len(queries))
            numbers = self._filter.candidates(self._words(query), n_best=self._n_best + 1)
            units = (self.units[number] for number in numbers)
            if found := [unit for unit in units if identical or unit.source != query]:
                trials.append(Trial(query, translation, found[: self._n_best]))
        return trials

    def own_trials(self, count: int, progress: Progress = silent) -> list[Trial]:
        """For training: some units of the memory, each against all the others."""
        trials = self.trials(draw_queries(self.units, count), progress)
        if len(trials) < 2:
            raise InvalidValueError(
                "memory", "too small to learn from: it needs similar sources of 5 to 80 words"
            )
        return trials
