"""What learning costs, beside another version and as a memory grows.

python -m tests.benchmarks.learning [--other OTHER/bin/python]
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GROWTH = (2000, 20_000, 200_000)
UPDATED_SHARE = 0.05


def learn(file, update):
    """Runs in either version. The memory is loaded first, as the daemon's is."""
    from paramatch.memory import Memory
    from paramatch.units import Unit

    def seconds_to_learn(pairs):
        memory.add(Unit(*pair) for pair in pairs)
        start = time.process_time()
        memory.learn()
        return time.process_time() - start

    def pairs(first, step):
        with Path(file).open(encoding="utf-8") as lines:
            yield from (json.loads(line) for k, line in enumerate(lines) if k % step == first)

    with Memory.temporary("en", "fr") as memory:
        figures = [
            seconds_to_learn(pairs(0, 1)),
            resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
        ]
        if update == "update":
            changed = pairs(0, round(1 / UPDATED_SHARE))
            figures.append(seconds_to_learn((f"{a} (new)", f"{b} (nouveau)") for a, b in changed))
    print(json.dumps(figures))


def figures_of(python, pairs, update=False):
    """CPU seconds, peak megabytes, and the seconds of an update."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pairs.jsonl")
        file.write_text("".join(json.dumps(pair) + "\n" for pair in pairs), encoding="utf-8")
        command = [python, "-P", __file__, "--learn", file, "update" if update else "once"]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def compare(other, sets):
    print("| Memory | CPU s | Other's | Ratio | Peak MB | Other's | Update, CPU s |")
    print(f"|---|{'--:|' * 6}")
    for name, pairs in sets.items():
        seconds, peak, update = figures_of(sys.executable, pairs, update=True)
        their_seconds, their_peak = figures_of(other, pairs)
        cells = f"{seconds:.1f} | {their_seconds:.1f} | {seconds / their_seconds:.2f}"
        print(f"| {name} | {cells} | {peak:.0f} | {their_peak:.0f} | {update:.1f} |", flush=True)


def growth(sets):
    print(f"\n| CPU s | {' | '.join(f'{size:,}' for size in GROWTH)} |\n|---|--:|--:|--:|")
    for name, pairs in sets.items():
        sizes = [size for size in GROWTH if size <= len(pairs)]
        seconds = (figures_of(sys.executable, pairs[:size])[0] for size in sizes)
        print(f"| {name} | {' | '.join(f'{one:.1f}' for one in seconds)} |", flush=True)


def main():
    from tests.benchmarks import corpora

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=corpora.DEFAULT_FOLDER)
    parser.add_argument("--other", help="the interpreter that has the other version")
    args = parser.parse_args()
    legal = corpora.legal_set(args.corpora).pairs
    if args.other:
        tail = [(unit.source, unit.target) for unit in corpora.legal_tail(folder=args.corpora).kept]
        compare(args.other, {"Legal tail": tail, "Legal set": legal})
    debian = corpora.rows_of(args.corpora / "debian-ui.en-fr.tsv.gz")
    growth({"Legal set": legal, "Debian, French": debian})


if __name__ == "__main__":
    learn(*sys.argv[2:]) if sys.argv[1:2] == ["--learn"] else main()
