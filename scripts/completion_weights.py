"""Trains the weights that completion ships with. Run it after changing a feature.

python scripts/completion_weights.py eurlex.en-fr.tsv.gz libreoffice-help.en-de.tsv.gz ...

A file is named NAME.SOURCE-TARGET.tsv.gz, and has a source, a target and a document on each line.
It types only rows of the tuning split, so `paramatch evaluate` still measures on unseen ones.
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

from shipping import CPP, languages_of, units_of, write_numbers

from paramatch import _learning
from paramatch.completion.sessions import assignment_of
from paramatch.evaluation.split import divide
from paramatch.memory import Memory
from paramatch.units import Unit

WEIGHTS = CPP / "completion" / "shipped_weights.inc"
EPOCHS = 4
_RUN, _EARLIER, _LONGEST = 25, 40, 420
# What each run of units is typed from, in turn.
_SETTINGS = ("memory", "job", "memory", "job", "unlearned", "memory", "job", "memory", "empty")


def add_exercises(
    exercises: _learning.Exercises, memory: Memory, held: Sequence[Unit], characters: int
) -> None:
    starts = list(range(0, len(held), _RUN))
    random.Random(1).shuffle(starts)
    seen = set()
    for number, start in enumerate(starts):
        if characters < 0:
            break
        setting = _SETTINGS[number % len(_SETTINGS)]
        with Memory.temporary(memory.source_lang, memory.target_lang, name="job") as job:
            memories = {"memory": [memory], "job": [memory, job]}.get(setting, [job])
            earlier = {"job": _EARLIER, "unlearned": 8 * _EARLIER}.get(setting, 0)
            job.add(held[max(start - earlier, 0) : start] if earlier else [])
            for unit in held[start : start + (3 if setting == "empty" else _RUN)]:
                if len(unit.target) < _LONGEST and unit.source not in seen:
                    seen.add(unit.source)
                    characters -= len(unit.target)
                    ensemble, assignment = assignment_of(memories, unit.source, (), "job")
                    exercises.add(ensemble.native, assignment, unit.target)
                job.add([unit] if earlier else [])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--rows", type=int, default=90_000, help="the last so many of each")
    parser.add_argument("--eighth", type=int, default=8, help="as for `paramatch evaluate`")
    parser.add_argument("--characters", type=int, default=200_000, help="to type of each")
    args = parser.parse_args()
    exercises = _learning.Exercises()
    for path in args.corpora:
        source_lang, target_lang = languages_of(path)
        units = units_of(path)[-args.rows :]
        division = divide(units, source_lang, 1, eighth=args.eighth, tuning=True)
        with Memory.temporary(source_lang, target_lang) as memory:
            memory.add(division.kept)
            memory.learn()
            add_exercises(exercises, memory, division.held, args.characters)
    weights = exercises.fresh_weights(EPOCHS)
    write_numbers(WEIGHTS, (round(1000 * weight) for weight in weights), __file__)


if __name__ == "__main__":
    main()
