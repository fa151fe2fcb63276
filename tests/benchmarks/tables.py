"""Time a large gzipped table against merely reading its lines.

python -m tests.benchmarks.tables paraphrase-en.gz
"""

import gzip
import sys
import time
from collections import Counter
from itertools import starmap

from paramatch.paraphrases.guards import guards_for
from paramatch.paraphrases.tables import read_rules
from paramatch.text.tokens import Tokenizer


def main(table):
    def lines():
        with gzip.open(table, "rt", encoding="utf-8") as file:
            return sum(1 for _ in file)

    def rules():
        return read_rules(table, Tokenizer("en"), language="en")

    steps = {
        "lines": lines,
        "rules": lambda: sum(1 for _ in rules()),
        "rules and guards": lambda: dict(Counter(starmap(guards_for("en").objection, rules()))),
    }
    floor = None
    for name, step in steps.items():
        start = time.process_time()
        result = step()
        seconds = time.process_time() - start
        floor = floor or seconds
        print(f"{name}: {seconds:.1f} s of CPU, {seconds / floor:.1f} times the lines; {result}")


if __name__ == "__main__":
    main(sys.argv[1])
