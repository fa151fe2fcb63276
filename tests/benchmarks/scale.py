"""How importing, restarting, searching and memory grow with a memory, and the worst cases.

python -m tests.benchmarks.scale [--recombined 15000000]
"""

import argparse
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, islice
from pathlib import Path

import numpy as np
from lxml import etree

from paramatch.matches import MatchOptions
from paramatch.memory import Library, Memory, match
from paramatch.units import Unit
from tests.benchmarks import corpora
from tests.benchmarks.probes import in_new_process, megabytes, time_each


def bare_pass(tmx):
    """Parses, frees each unit and reads no text."""
    start = time.process_time()
    for _, tu in etree.iterparse(tmx, tag="tu"):
        tu.clear()
        while tu.getprevious() is not None:
            del tu.getparent()[0]
    return {"lxml pass, CPU s": time.process_time() - start}


def import_all(home, tmx):
    with Library(home) as library:
        memory = library.open("m", "en", "fr")
        memory.load()
        start, wall = time.process_time(), time.perf_counter()
        memory.import_file(tmx)
        figures = {"import, CPU s": time.process_time() - start}
        figures["import, wall s"] = time.perf_counter() - wall
        figures["MB after import"], figures["MB at its peak"] = megabytes()
        return figures


def restart(home, queries):
    start = time.perf_counter()
    with Library(home) as library:
        memory = library.get("m")
        match([memory], queries[0])
        figures = {"restart to first match, wall s": time.perf_counter() - start}
        for threshold in (0.7, 0.5):
            options = MatchOptions(min_similarity=threshold)
            _, times = time_each(lambda query, o=options: memory.search(query, o), queries)
            figures[f"ms a query at {threshold}"] = np.mean(times)
        figures["MB after restart and queries"] = megabytes()[0]
        figures["MB on disk"] = sum(file.stat().st_size for file in home.rglob("*")) / 2**20
        figures["two cores against one"] = batch_speedup(memory, queries)
        return figures


def learn(home):
    with Library(home) as library:
        memory = library.get("m")
        memory.load()
        start = time.process_time()
        memory.learn()
        return {
            "learning, CPU s": time.process_time() - start,
            "MB at learning's peak": megabytes()[1],
        }


def restart_learned(home, queries):
    start = time.perf_counter()
    with Library(home) as library:
        memory = library.get("m")
        next(q for q in queries for one in match([memory], q) if _has_phrase_repair(one))
        figures = {"restart to first repaired match, wall s": time.perf_counter() - start}
        times = time_each(lambda query: match([memory], query), queries)[1]
        figures["median ms a request, learned"] = np.median(times)
        figures["MB after restart and requests, learned"] = megabytes()[0]
        return figures


def _has_phrase_repair(found):
    return any(repair.kind == "phrase" for repair in found.repairs)


def batch_speedup(memory, queries):
    def seconds(threads):
        shares = [queries[k::threads] for k in range(threads)]
        with ThreadPoolExecutor(threads) as pool:
            start = time.perf_counter()
            list(pool.map(lambda share: [memory.search(query) for query in share], shares))
            return time.perf_counter() - start

    one, two = map(min, zip(*((seconds(1), seconds(2)) for _ in range(5)), strict=True))
    return one / two


def measure(pairs, queries, worst_cases=False, learns=True):
    with tempfile.TemporaryDirectory() as folder:
        tmx, home = Path(folder, "units.tmx"), Path(folder, "home")
        corpora.write_tmx(tmx, pairs)
        figures = in_new_process(bare_pass, tmx) | in_new_process(import_all, home, tmx)
        figures |= in_new_process(restart, home, queries)
        if worst_cases:
            in_new_process(print_worst_cases, home, queries)
        if learns:
            figures |= in_new_process(learn, home) | in_new_process(restart_learned, home, queries)
    figures["import against lxml"] = figures["import, CPU s"] / figures["lxml pass, CPU s"]
    figures["import against restart"] = (
        figures["import, wall s"] / figures["restart to first match, wall s"]
    )
    return figures


def print_worst_cases(home, queries):
    def show(name, memory, texts, threshold=0.5):
        ask = partial(match, [memory], options=MatchOptions(min_similarity=threshold))
        print(f"| {name} | {max(time_each(ask, texts)[1]):.3g} |", flush=True)

    print("| Worst case | Slowest, ms |\n|---|--:|")
    with Library(home) as library:
        memory = library.get("m")
        memory.load()
        words = list(chain.from_iterable(memory.tokenizer.words_of_each(queries)))
        long = [" ".join(w for w in words[k * 1500 :] if w.isalpha()).split() for k in range(5)]
        long = [" ".join(text[:1000]) for text in long]
        rng, stop_words = random.Random(1), ["the", "of", "and", "to", "in", ",", "a", "is"]
        stops = [" ".join(rng.choices(stop_words, k=length)) for length in (3, 8, 15, 30, 80)]
        repeated = [" ".join(["the"] * length) for length in (2, 10, 30, 100, 1000)]
        show("1,000 tokens", memory, long)
        show("One word repeated", memory, repeated)
        show("Stop words alone", memory, stops)
        show("A threshold of 0", memory, [*queries[:200], "unheardof wordz"], 0)
        show("All of these at a threshold of 0", memory, long + repeated + stops, 0)
    with Memory.temporary("en", "fr") as memory:
        memory.add(Unit(f"Invoice {n} is due.", f"La facture {n} est due.") for n in range(100_000))
        texts = ["Invoice 17 is due.", "Invoice 123456789 is due.", "Invoice 17 is overdue."]
        show("100,000 units that differ in a number", memory, texts)


def recombined(pairs, count):
    """The real pairs, then the first half of one joined to the second half of another."""

    def made_up():
        rng = random.Random(1)
        while True:
            first, second = rng.choice(pairs), rng.choice(pairs)
            halves = ((a.split(), b.split()) for a, b in zip(first, second, strict=True))
            yield tuple(" ".join(a[: (len(a) + 1) // 2] + b[len(b) // 2 :]) for a, b in halves)

    return islice(chain(pairs, made_up()), count)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=corpora.DEFAULT_FOLDER)
    parser.add_argument("--recombined", type=int, metavar="UNITS", help="also run this many")
    args = parser.parse_args()
    work = corpora.scale_set(args.corpora)
    columns = {f"{len(work.pairs) // 10:,}": measure(work.pairs[9::10], work.queries)}
    columns[f"{len(work.pairs):,}"] = measure(work.pairs, work.queries, worst_cases=True)
    if args.recombined:
        columns[f"{args.recombined:,}"] = measure(
            recombined(work.pairs, args.recombined), work.queries, learns=False
        )
    print(f"\n| Units | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name in next(iter(columns.values())):
        figures = (float(f"{column.get(name, np.nan):.3g}") for column in columns.values())
        print(f"| {name} | {' | '.join(f'{figure:,g}' for figure in figures)} |")


if __name__ == "__main__":
    main()
