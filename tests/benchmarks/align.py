"""paramatch's word aligner beside eflomal: the time taken, and the edits that its links save.

python -m tests.benchmarks.align CORPUS.en-fr.tsv.gz [--units N] [--time-only | --alone]

eflomal is GPL, so it is in no extra: `pip install eflomal`. Both get the same tokens.
"""

import argparse
import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import eflomal

from paramatch.evaluation.bootstrap import change, change_interval
from paramatch.evaluation.edits import EditCounter
from paramatch.evaluation.split import divide
from paramatch.formats import read_units
from paramatch.learning.training import learn_from_links, read_corpus
from paramatch.matches import MatchOptions
from paramatch.memory import Memory

THREADS = 2
NEIGHBOURS = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]


@contextmanager
def timed(name):
    cpu, wall = sum(os.times()[:4]), time.perf_counter()
    yield
    cpu, wall = sum(os.times()[:4]) - cpu, time.perf_counter() - wall
    print(f"{name}: {cpu:.1f} s of CPU, {wall:.1f} s in all", flush=True)


def grow_diag_final_and(forward, backward):
    links, rest = forward & backward, sorted(forward ^ backward)
    sources, targets = {i for i, _ in links}, {j for _, j in links}

    def add_those(fits):
        before = len(links)
        for i, j in rest:
            if fits(i, j):
                links.add((i, j))
                sources.add(i)
                targets.add(j)
        return len(links) > before

    def grows(i, j):
        is_free = i not in sources or j not in targets
        return is_free and any((i + di, j + dj) in links for di, dj in NEIGHBOURS)

    while add_those(grows):
        pass
    add_those(lambda i, j: i not in sources and j not in targets)
    return sorted(links)


def align_with_eflomal(learner, keep_links):
    units = range(len(learner))
    sides = [[" ".join(map(str, learner.stems(side, u))) for u in units] for side in (False, True)]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / name for name in ("forward", "backward")]
        with timed("eflomal"):
            eflomal.Aligner().align(*sides, *map(str, paths), quiet=True)
        both = zip(*(path.read_text().splitlines() for path in paths), strict=True)
        for unit, lines in enumerate(both if keep_links else ()):
            links = ({tuple(map(int, link.split("-"))) for link in line.split()} for line in lines)
            learner.link(unit, grow_diag_final_and(*links))


def edits_left(memory, model, queries):
    """For each query with a match: the edits of the plain match, and of the first suggestion."""
    count = EditCounter(memory.target_lang)
    rows = []
    for query in queries:
        if matches := memory.search(query.source, MatchOptions(max(model.candidates, 5))):
            model.advise(query.source, matches, MatchOptions())
            best = min(matches, key=lambda match: match.expected_edits)
            rows.append(
                [count(text, query.target) for text in (matches[0].target, best.suggestion)]
            )
    return zip(*rows, strict=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--units", type=int, default=300_000)
    parser.add_argument("--queries", type=int, default=5000)
    parser.add_argument("--time-only", action="store_true", help="and with no units held out")
    parser.add_argument("--alone", action="store_true", help="time paramatch without eflomal")
    args = parser.parse_args()
    args.time_only |= args.alone
    languages = args.corpus.name.split(".")[1].split("-")
    units = read_units(args.corpus, *languages)
    kept, queries = units, []
    if not args.time_only:
        division = divide(units, languages[0], args.queries)
        kept, queries = division.kept, [division.held[row] for row in division.queries]
    distinct = list({(unit.source, unit.target): unit for unit in kept}.values())[-args.units :]
    with Memory.temporary(*languages, paraphrases=()) as memory:
        memory.add(distinct)
        (ours, last_id), (theirs, _) = (read_corpus(memory, threads=THREADS) for _ in range(2))
        print(f"{len(ours):,} units")
        with timed("paramatch"):
            ours.align()
        if not args.alone:
            align_with_eflomal(theirs, keep_links=not args.time_only)
        if args.time_only:
            return
        left = {}
        for name, learner in (("paramatch", ours), ("eflomal", theirs)):
            plain, left[name] = edits_left(
                memory, learn_from_links(learner, memory, last_id), queries
            )
            print(f"edits with {name}'s links: {change(sum(plain), sum(left[name])):+.1f}%")
    low, high = change_interval(left["eflomal"], left["paramatch"])
    print(f"paramatch's edits against eflomal's: {low:+.1f}% to {high:+.1f}%")


if __name__ == "__main__":
    main()
