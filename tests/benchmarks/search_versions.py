"""This version's search beside another's, taking turns in one run.

python -m tests.benchmarks.search_versions OTHER/bin/python [--sets legal scale]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

ROUNDS, SCANNED, UNITS_AT_ONCE = 5, 30, 5000
CASES = [(paraphrases, threshold) for paraphrases in (True, False) for threshold in (0.5, 0.7)]


def serve(work_file, table):
    """Runs in either version: for each case read, prints the mean CPU time of a query in ms."""
    from paramatch import _kernel
    from paramatch.memory import Memory

    sources, queries = json.loads(Path(work_file).read_text(encoding="utf-8"))
    with Memory.temporary("en", "fr", paraphrases=[table]) as memory:
        index, batch = memory.state().index.kernel, _kernel.Batch()
        for at in range(0, len(sources), UNITS_AT_ONCE):
            page = sources[at : at + UNITS_AT_ONCE]
            index.stage(batch, range(at + 1, at + 1 + len(page)), page, [])
        index.commit(batch, [])
        for line in sys.stdin:
            paraphrases, threshold, check = json.loads(line)
            options = _kernel.SearchOptions(
                5, threshold, paraphrases, True, False, False, (None, None, None), 0, False
            )
            start = time.process_time()
            answers = [[hit[:2] for hit in index.search(query, options)] for query in queries]
            seconds = time.process_time() - start
            options.full_scan = True
            for query, answer in zip(queries[: SCANNED * check], answers, strict=False):
                assert answer == [hit[:2] for hit in index.search(query, options)], query
            print(1000 * seconds / len(queries), flush=True)


def compare(pythons, work_file, table):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}

    def ask(worker, case, check=False):
        print(json.dumps([*case, check]), file=worker.stdin, flush=True)
        return float(worker.stdout.readline())

    with ExitStack() as stack:
        workers = []
        for python in pythons:
            command = [python, "-P", __file__, "--serve", work_file, table]
            workers.append(stack.enter_context(subprocess.Popen(command, **pipes)))
            ask(workers[-1], CASES[0], check=python == sys.executable)
        for case in CASES:
            rounds = [[ask(worker, case) for worker in workers] for _ in range(ROUNDS)]
            ours, theirs = map(min, zip(*rounds, strict=True))
            cells = "METEOR mutual" if case[0] else "none", case[1], f"{ours:.3f}", f"{theirs:.3f}"
            print("|", " | ".join(map(str, cells)), f"| {theirs / ours:.2f} |", flush=True)


def main():
    from tests.benchmarks import corpora

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the interpreter that has the other version")
    parser.add_argument("--corpora", type=Path, default=corpora.DEFAULT_FOLDER)
    parser.add_argument("--sets", nargs="+", choices=["legal", "scale"], default=["legal", "scale"])
    args = parser.parse_args()
    table = args.corpora.parent / "language" / "meteor" / "paraphrase-en-mutual.tsv.gz"
    for name in args.sets:
        work = (corpora.legal_set if name == "legal" else corpora.scale_set)(args.corpora)
        print(f"\n{name} set, {len(work.pairs):,} units\n")
        print("| Paraphrases | Threshold | This, ms | Other, ms | Ratio |\n|---|---|--:|--:|--:|")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "work.json"
            sources = [source for source, _ in work.pairs]
            path.write_text(json.dumps([sources, work.queries]), encoding="utf-8")
            compare([sys.executable, args.python], path, table)


if __name__ == "__main__":
    serve(*sys.argv[2:]) if sys.argv[1:2] == ["--serve"] else main()
