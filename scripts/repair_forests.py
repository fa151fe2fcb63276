"""Grows the forests that repair ships with. Run it after changing a feature or a default weight.

python scripts/repair_forests.py eurlex.en-fr.tsv.gz libreoffice-help.en-de.tsv.gz ...

A file is named NAME.SOURCE-TARGET.tsv.gz, and has a source, a target and a document on each line.
It reads only the first rows of the tuning split, so `paramatch evaluate` measures on unseen ones.
"""

import argparse
import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from shipping import CPP, languages_of, units_of, write_numbers

from paramatch import _learning
from paramatch.evaluation.split import divide
from paramatch.learning.held_out import hold_out_segments
from paramatch.learning.training import read_corpus
from paramatch.memory import Memory
from paramatch.progress import silent

SIZES = (3000, 40_000, 70_000)
"""Of the memories that are cut from each corpus. The last is searched as a large one is."""


def learners_of(path: Path, segments: int) -> Iterator[_learning.Learner]:
    languages = languages_of(path)
    units = iter(divide(units_of(path), languages[0], 1, tuning=True).kept)
    for size in SIZES:
        with Memory.temporary(*languages) as memory:
            memory.add(islice(units, size))
            if memory.count():
                learner, _ = read_corpus(memory)
                learner.align()
                hold_out_segments(learner, memory, silent, segments)
                yield learner


def write(learners: Sequence[_learning.Learner]) -> None:
    forests = _learning.forests_to_ship(learners, os.cpu_count() or 1)
    numbers = [number for forest in forests for number in forest]
    write_numbers(CPP / "training" / "shipped_forests.inc", numbers, __file__)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--segments", type=int, default=4000, help="to hold out of each memory")
    args = parser.parse_args()
    write([learner for path in args.corpora for learner in learners_of(path, args.segments)])


if __name__ == "__main__":
    main()
