"""A corpus divided into a memory and queries with known translations."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from paramatch.errors import InvalidValueError
from paramatch.evaluation.split import document_of, held_out
from paramatch.memory import Memory
from paramatch.metrics import Setup
from paramatch.metrics.targets import TargetMeasures
from paramatch.similarity.trials import Bitext, draw, draw_queries, usable
from paramatch.units import Unit


@dataclass
class Sample:
    source_lang: str
    target_lang: str
    units: list[Bitext]
    queries: list[Bitext]

    @cached_property
    def setup(self) -> Setup:
        """For the source side. Neither paper masks numbers in its baseline."""
        return Setup(self.source_lang, mask_numbers=False)

    @cached_property
    def measures(self) -> TargetMeasures:
        return TargetMeasures(self.target_lang, [unit.target for unit in self.units])

    @contextmanager
    def memory(self, **settings: Any) -> Iterator[Memory]:
        with Memory.temporary(self.source_lang, self.target_lang, **settings) as memory:
            memory.add(Unit(*unit) for unit in self.units)
            yield memory


def divide(
    corpus: Iterable[Unit], source_lang: str, target_lang: str, units: int | None, queries: int
) -> Sample:
    """Hold out what `paramatch evaluate` does, and draw from both parts."""
    rows, documents = [], []
    for unit in corpus:
        rows.append(Bitext(unit.source, unit.target))
        documents.append(document_of(unit))
    held = held_out(documents)
    kept = usable(row for row, out in zip(rows, held, strict=True) if not out)
    asked = draw_queries(usable(row for row, out in zip(rows, held, strict=True) if out), queries)
    if not kept or not asked:
        raise InvalidValueError(
            "memory", "too small: the eighth that is held out has no source of 5 to 80 words"
        )
    return Sample(source_lang, target_lang, draw(kept, units), asked)
