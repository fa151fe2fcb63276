"""A million mixed requests, each answer checked, with the daemon's memory along the way.

python -m tests.benchmarks.soak
"""

import argparse
import random
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil

from tests.durability.clients import Translator, work_together
from tests.durability.texts import sentence, write_table
from tests.server.running import Daemon

STRETCHES = 20
STANDING_UNITS = 20_000
FLAT = 1.05


def soak(folder, requests, clients):
    rng, resident, tally, imports = random.Random(0), [], Counter(), {}
    standing = [sentence(rng, "w", 5000) for _ in range(STANDING_UNITS)]
    with Daemon(folder / "home") as daemon, daemon.client() as client:
        process, began = psutil.Process(daemon.process.pid), time.monotonic()
        client.open("m", "en", "fr")
        client.import_file("m", write_table(folder / "standing.tsv", standing))
        translators = [Translator(daemon, folder, number, imports) for number in range(clients)]
        print(f"{'requests':>10} {'seconds':>8} {'MB':>7} {'threads':>8}")
        for _ in range(STRETCHES):
            client.call("memory.learn", {"memory": "m"})
            tally += work_together(translators, -(-requests // (STRETCHES * clients)))
            resident.append(process.memory_info().rss / 1e6)
            print(
                f"{tally.total():10,} {time.monotonic() - began:8.0f} {resident[-1]:7.1f}",
                f"{process.num_threads():8}",
                flush=True,
            )
        for each in translators:
            each.client.close()
    return resident, tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--requests", type=int, default=1_000_000)
    parser.add_argument("--clients", type=int, default=4)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        resident, tally = soak(Path(folder), args.requests, args.clients)
    quarter = STRETCHES // 4
    growth = statistics.mean(resident[-quarter:]) / statistics.mean(resident[quarter : 2 * quarter])
    print("No wrong answer in", ", ".join(f"{n:,} {kind}" for kind, n in tally.most_common()))
    print(f"Memory in the last quarter is {growth:.3f} times that in the second (flat: {FLAT}).")
    return growth > FLAT


if __name__ == "__main__":
    raise SystemExit(main())
