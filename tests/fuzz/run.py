"""A mutating fuzzer for the readers and for filling.

python -m tests.fuzz.run tables|tags|filling [--seconds 600] [--seed 1]
"""

import argparse
import random
import re
import time

from paramatch.errors import ParamatchError
from tests.fuzz.targets import TARGETS

_PIECE = re.compile(rb"<(\w+)[^<>]*>[^<]*</\1>|<[^<>]*>|[^\n<]+\n?|\n")
MAX_KEPT = 500
MAX_BYTES = 6000


def mutate(content, words, rng):
    for _ in range(rng.choice([1, 1, 2, 4])):
        pieces = [found.span() for found in _PIECE.finditer(content)] or [(0, 0)]
        start, end = rng.choice(pieces)
        at = rng.choice([rng.randint(0, len(content)), start, end, max(end - 1, 0)])
        action = rng.randrange(10)
        if action < 4:
            content = content[:at] + rng.choice(words).encode() + content[at:]
        elif action < 6:
            content = content[:at] + content[start:end] + content[at:]
        elif action < 8:
            content = content[:start] + content[end:]
        elif action < 9:
            content = content[:at] + content[at + rng.choice([1, 3, 10_000]) :]
        else:
            content = content[:at] + rng.randbytes(1) + content[at + 1 :]
    return content


def fuzz(name, seed, goes_on):
    """Returns how many inputs were tried, and how many were read. Those are mutated further."""
    target, rng = TARGETS[name], random.Random(seed)
    seeds = [text.encode() for text in target.seeds]
    kept = list(seeds)
    tried = accepted = 0
    while goes_on(tried):
        content = mutate(rng.choice(rng.choice([seeds, kept, kept])), target.words, rng)
        tried += 1
        try:
            target.check(content, rng)
        except ParamatchError:
            continue
        except Exception as error:
            error.add_note(f"input {tried} of seed {seed}: {content!r}")
            raise
        accepted += 1
        if len(content) < MAX_BYTES:
            kept.append(content)
            if len(kept) > MAX_KEPT:
                del kept[rng.randrange(MAX_KEPT)]
    return tried, accepted


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    deadline = time.monotonic() + args.seconds
    tried, accepted = fuzz(args.target, args.seed, lambda _: time.monotonic() < deadline)
    print(f"{args.target}: {tried:,} inputs, {accepted:,} read, {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
