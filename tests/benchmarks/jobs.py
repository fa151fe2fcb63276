"""Times pre-translation at threshold 100 on generated strings, and analysis on real text.

python -m tests.benchmarks.jobs CORPUS.tsv.gz
"""

import argparse
import math
import os
import random
import time
from contextlib import contextmanager
from pathlib import Path

from paramatch.formats import read_units
from paramatch.jobs import Document, Segment, analyse, find_fills
from paramatch.memory import Memory
from paramatch.units import Unit

STRINGS = 100_000
JOB_SEGMENTS = 5_000


@contextmanager
def timed(label):
    cpu, wall = time.process_time(), time.perf_counter()
    yield
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    print(f"{label}: {cpu:.2f} s of CPU in {wall:.2f} s")


def exact_matches(words):
    rng = random.Random(1)
    texts = [f"{' '.join(rng.choices(words, k=rng.randint(2, 9)))} {n}" for n in range(STRINGS)]
    with Memory.temporary("en", "fr") as memory:
        memory.add(Unit(text, text.upper()) for text in texts)
        with timed(f"pre-translating {STRINGS:,} strings against as many"):
            fills = find_fills(Document(Path(), list(map(Segment, texts))), [memory], threshold=100)
    assert [fill.text for fill in fills] == [text.upper() for text in texts]


def analysis(units):
    known = len(units) * 9 // 10
    held_out = units[known : known + JOB_SEGMENTS]
    job = Document(Path("job"), [Segment(unit.source) for unit in held_out])
    with Memory.temporary("en", "fr") as memory:
        memory.add(units[:known])
        with timed(f"analysing {JOB_SEGMENTS:,} segments against {memory.info().units:,} units"):
            words = analyse([job], [memory]).job.total.words
    print(f"the job has {words:,} words")


def two_cores(units):
    """Needs an idle machine, and Linux for choosing the cores."""
    units = list({unit.source: unit for unit in units[-40_000:]}.values())
    random.Random(1).shuffle(units)
    job = Document(Path("job"), [Segment(unit.source) for unit in units[:JOB_SEGMENTS]])
    cores = sorted(os.sched_getaffinity(0))
    with Memory.temporary("en", "fr") as memory:
        memory.add(units[JOB_SEGMENTS:])
        memory.learn()
        best = {1: math.inf, 2: math.inf}
        for count in (1, 2) * 3:
            os.sched_setaffinity(0, cores[:count])
            start = time.perf_counter()
            find_fills(job, [memory])
            best[count] = min(best[count], time.perf_counter() - start)
    os.sched_setaffinity(0, cores)
    print(f"pre-translating with repair: {best[1] / best[2]:.2f} times as fast on two cores")


def parts_list(units):
    rng = random.Random(1)

    def line():
        return f"Bolt {rng.randrange(99999)}, {rng.randrange(99)} pieces of {rng.randrange(300)} mm"

    job = Document(Path("job"), [Segment(line()) for _ in range(units // 10)])
    with Memory.temporary("en", "fr") as memory:
        memory.add(Unit(line(), "x") for _ in range(units))
        analyse([Document(Path("job"), [Segment("To warm up")])], [memory])
        with timed(f"analysing {units // 10:,} lines of a parts list against {units:,}"):
            analyse([job], [memory])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    units = list(read_units(parser.parse_args().corpus, "en", "fr"))
    exact_matches([word for unit in units[:2000] for word in unit.source.split()])
    analysis(units)
    two_cores(units)
    for size in (1_000, 10_000, 100_000):
        parts_list(size)


if __name__ == "__main__":
    main()
