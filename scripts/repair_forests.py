"""Grows the forests that repair ships with. Run it after changing a feature or a default weight.

python scripts/repair_forests.py eurlex.en-fr.tsv.gz libreoffice-help.en-de.tsv.gz ...

A file is named NAME.SOURCE-TARGET.tsv.gz, and has a source, a target and a document on each line.
It reads only the first rows of the tuning split, so `paramatch evaluate` measures on unseen ones.
"""

import argparse
import os
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from shipping import CPP, languages_of, units_of, write_numbers

from paramatch import _learning
from paramatch.evaluation.split import divide
from paramatch.learning.corpus import pairs_of
from paramatch.learning.exercises import training_request
from paramatch.learning.held_out import candidates_for, hold_out_segments, matches_outside
from paramatch.learning.training import read_corpus
from paramatch.memory import Memory
from paramatch.progress import silent

SIZES = (3000, 40_000, 70_000)
"""Of the memories that are cut from each corpus. The last is searched as a large one is."""
TWIN_FOLDS, TWIN_LETTERS, TWIN_DIFFERENCES, TWIN_SIMILARITY = 6, range(40, 400), (1, 2), 0.75


def hold_out_twins(learner: _learning.Learner, memory: Memory, wanted: int) -> None:
    """Units that differ from another in a word or two, and show what such a change needs.

    Twins mostly stand side by side, so they are set aside singly and not in blocks.
    """
    ids = learner.unit_ids()
    seen = set[str]()
    for fold in range(TWIN_FOLDS):
        aside, is_started = ids[fold::TWIN_FOLDS], False
        hidden = set(aside)
        for _, source, target in pairs_of(memory, random.Random(0).sample(aside, len(aside))):
            if len(source) not in TWIN_LETTERS or source in seen:
                continue
            matches = matches_outside(memory, source, hidden, candidates_for(len(ids)))
            if not matches or matches[0].similarity < TWIN_SIMILARITY:
                continue
            if sum(one.kind == "words" for one in matches[0].differences) not in TWIN_DIFFERENCES:
                continue
            if not is_started:
                learner.hold_out(aside)
            is_started = True
            learner.add_held_out(training_request(source, matches), target)
            seen.add(source)
            if len(seen) == wanted:
                return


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
                hold_out_twins(learner, memory, segments // 2)
                yield learner


def write(learners: Sequence[_learning.Learner]) -> None:
    forests = _learning.forests_to_ship(learners, os.cpu_count() or 1)
    numbers = [number for forest in forests for number in forest]
    write_numbers(CPP / "training" / "shipped_forests.inc", numbers, __file__)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--segments", type=int, default=6000, help="to hold out of each memory")
    args = parser.parse_args()
    write([learner for path in args.corpora for learner in learners_of(path, args.segments)])


if __name__ == "__main__":
    main()
