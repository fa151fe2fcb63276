"""A key's reply as a WebSocket client sees it, beside a RapidFuzz scan. Times are wall time.

python -m tests.benchmarks.completion
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from paramatch.evaluation.typist import type_translation
from tests.benchmarks import corpora
from tests.benchmarks.daemon import p99, plain_scan, report
from tests.server.running import Daemon


def reply_times(client, memory, source, translation):
    """For opening the segment, and then for each key of the simulated typist."""
    times = []

    def offer(prefix):
        params = {"memories": [memory], "text": source, "prefix": prefix, "limit": 5}
        began = time.perf_counter()
        found = client.call("complete", params)["completions"]
        times.append(time.perf_counter() - began)
        return found[0]["text"] if found else ""

    type_translation(translation, offer)
    return times


def measure(client, memory, segments, scan):
    opened, keys, scanned = [], [], []
    for source, translation in segments:
        first, *later = reply_times(client, memory, source, translation)
        opened.append(first)
        keys += later
        scanned.append(scan(source))
    report("Opening a segment", opened)
    report("A key", keys)
    report("RapidFuzz scan at 0.5", scanned)
    print(f"A key at p99 takes {p99(keys) / statistics.median(scanned):.3f} of the median scan.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--corpora", type=Path, default=corpora.DEFAULT_FOLDER)
    parser.add_argument("--units", type=int, help="only the first so many")
    parser.add_argument("--segments", type=int, default=100)
    args = parser.parse_args()
    legal = corpora.legal_set(args.corpora)
    pairs = legal.pairs[: args.units]
    targets = corpora.first_of_each_source(corpora.rows_of(args.corpora / "eurlex.en-fr.tsv.gz"))
    segments = [(query, targets[query]) for query in legal.queries[: args.segments]]
    with tempfile.TemporaryDirectory() as name:
        home = Path(name) / "home"
        home.mkdir()
        (home / "settings.toml").write_text("learn = false", encoding="utf-8")
        corpora.write_tmx(home.parent / "legal.tmx", pairs)
        with Daemon(home) as daemon, daemon.client() as client:
            client.open("legal", "en", "fr")
            client.import_file("legal", home.parent / "legal.tmx")
            client.call("memory.learn", {"memory": "legal"})
            measure(client, "legal", segments, plain_scan(source for source, _ in pairs))


if __name__ == "__main__":
    main()
