"""The daemon as a WebSocket client sees it, on the legal set. Times are wall time.

python -m tests.benchmarks.daemon
"""

import argparse
import itertools
import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
from rapidfuzz import process as rapidfuzz
from rapidfuzz.distance import Levenshtein

from paramatch.evaluation.typist import type_translation
from paramatch.units import Unit
from tests.benchmarks import corpora
from tests.server.running import Daemon

IDLE_SECONDS = 10
TYPED_SEGMENTS = 100
PAUSE_SECONDS = 0.01
"""Between requests, so that background work has the processor when each one arrives."""


def p99(times):
    return statistics.quantiles(times, n=100, method="inclusive")[-1]


def report(name, times):
    median, tail = statistics.median(times) * 1000, p99(times) * 1000
    print(f"{name:34} median {median:7.2f} ms   p99 {tail:7.2f} ms   n = {len(times)}", flush=True)


def timed(function, *arguments):
    began = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - began


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def measure_rest(name, process):
    time.sleep(3)  # for the chores that follow a change
    before = cpu_seconds(process)
    time.sleep(IDLE_SECONDS)
    used, resident = (cpu_seconds(process) - before) * 1000, process.memory_info().rss / 1e6
    print(f"{name:34} {used:.0f} ms of CPU in {IDLE_SECONDS} s, {resident:.0f} MB resident")


def measure_overhead(client, process, count=5000):
    """The daemon's CPU time for a request that leaves the engine nearly nothing to do."""
    client.open("tiny", "en", "fr", paraphrases=[])
    client.add("tiny", [Unit("Open the file.", "Ouvrez le fichier.")])
    params = {"memories": ["tiny"], "text": "Nothing like it"}
    before = cpu_seconds(process)
    report(
        "Request that finds nothing", [timed(client.call, "match", params) for _ in range(count)]
    )
    print(f"{'':34} {(cpu_seconds(process) - before) / count * 1000:.2f} ms of the daemon's CPU")


def plain_scan(sources):
    """RapidFuzz at its best: one character a token, and the query already converted."""
    letters = {}

    def encode(text):
        words = re.findall(r"\w+|[^\w\s]", text.lower())
        return "".join(letters.setdefault(word, chr(len(letters) + 1)) for word in words)

    choices = [encode(source) for source in sources]

    def scan(encoded):
        scorer = Levenshtein.normalized_similarity
        return rapidfuzz.extract(encoded, choices, scorer=scorer, limit=5, score_cutoff=0.5)

    return lambda query: timed(scan, encode(query))


def requests(client, queries):
    for query in queries:
        time.sleep(PAUSE_SECONDS)
        yield timed(client.call, "match", {"memories": ["legal"], "text": query})


def typing_times(client, source, translation):
    """For opening the segment, and then for each key of the simulated typist."""
    times = []

    def offer(prefix):
        params = {"memories": ["legal"], "text": source, "prefix": prefix, "limit": 5}
        began = time.perf_counter()
        found = client.call("complete", params)["completions"]
        times.append(time.perf_counter() - began)
        return found[0]["text"] if found else ""

    type_translation(translation, offer)
    return times


def requests_during(daemon, client, segments, method, params):
    """Matches and keys for as long as the call lasts, so that each of its stages is met."""
    matches, keys = [], []
    with daemon.client() as other, ThreadPoolExecutor() as thread:
        work = thread.submit(other.call, method, params)
        for source, translation in itertools.cycle(segments):
            if work.done():
                break
            matches += requests(client, [source])
            keys += typing_times(client, source, translation[:40])[1:]
        work.result()
    return matches, keys


def measure(folder, legal, targets, scans):
    (folder / "home").mkdir()
    (folder / "home" / "settings.toml").write_text("learn = false", encoding="utf-8")
    corpora.write_tmx(folder / "legal.tmx", legal.pairs)
    # New units for the same memory, whose words the queries do not share.
    corpora.write_tmx(folder / "more.tmx", [(target, source) for source, target in legal.pairs])
    scan = plain_scan(source for source, _ in legal.pairs)
    with Daemon(folder / "home") as daemon, daemon.client() as client:
        process = psutil.Process(daemon.process.pid)
        measure_rest("At rest, with no memory loaded", process)
        measure_overhead(client, process)
        client.open("legal", "en", "fr")
        print(f"{client.import_file('legal', folder / 'legal.tmx').added:,} units", flush=True)
        client.call("memory.learn", {"memory": "legal"})
        measure_rest("At rest, loaded and learned", process)

        list(requests(client, legal.tuning_queries[:100]))
        idle = list(requests(client, legal.queries))
        scanned = [scan(query) for query in legal.queries[:scans]]
        report("Default request", idle)
        report("RapidFuzz scan at 0.5", scanned)
        one_scan = statistics.median(scanned)
        print(f"  median: {one_scan / statistics.median(idle):.1f} times faster")
        print(f"  p99: {one_scan / p99(idle):.1f} times faster than the median scan")

        segments = [(query, targets[query]) for query in legal.queries]
        typed = [typing_times(client, *segment) for segment in segments[:TYPED_SEGMENTS]]
        keys = [key for times in typed for key in times[1:]]
        report("Opening a segment to complete", [times[0] for times in typed])
        report("A key", keys)
        print(f"  p99: {p99(keys) / one_scan:.3f} of the median scan")

        client.add("legal", [Unit("Something new to learn from", "Du nouveau")])
        for name, method, params in [
            ("learning", "memory.learn", {"memory": "legal"}),
            ("an import", "memory.import", {"memory": "legal", "path": folder / "more.tmx"}),
        ]:
            busy, busy_keys = requests_during(daemon, client, segments, method, params)
            if len(busy) < 2:
                print(f"There was no time for a request during {name}.")
                continue
            report(f"Request during {name}", busy)
            print(f"  p99: {p99(busy) / p99(idle):.1f} times the idle p99")
            print(f"  longest: {max(busy) * 1000:.0f} ms")
            report(f"A key during {name}", busy_keys)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--corpora", type=Path, default=corpora.DEFAULT_FOLDER)
    parser.add_argument("--units", type=int, help="only the first so many")
    parser.add_argument("--queries", type=int, default=corpora.QUERIES)
    parser.add_argument("--scans", type=int, default=200, help="how many of them RapidFuzz gets")
    args = parser.parse_args()
    legal = corpora.legal_set(args.corpora)
    legal.pairs, legal.queries = legal.pairs[: args.units], legal.queries[: args.queries]
    targets = corpora.first_of_each_source(corpora.rows_of(args.corpora / "eurlex.en-fr.tsv.gz"))
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), legal, targets, args.scans)


if __name__ == "__main__":
    main()
