"""Damaged tables give rules or a message. For a long run: `python test_fuzz.py SECONDS`."""

import gzip
import random
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from paramatch.errors import ParamatchError
from paramatch.paraphrases.guards import guards_for
from paramatch.paraphrases.rules import MAX_PHRASE_WORDS
from paramatch.paraphrases.tables import read_rules
from paramatch.text.tokens import Tokenizer

TABLES = [
    "buy\tpurchase\t0.5\ndon’t\tdo not\ncafé 2\tcoffee-shop 2\n",
    "tag\tphrase1\tphrase2\tscore\tlabel\nv\tbuy\tget\t0.6\tEquivalence\n",
    "0.5\nbuy\npurchase\n1e-2\nwe ca n't\nwe cannot\n",
    "[VB] ||| buy ||| get ||| p(e|f)=0.1 ||| 0-0\n[X] ||| it 's ||| it is ||| p(e|f)=-1 ||| 0-0\n",
    "[VB] ||| buy ||| get ||| PPDB2.0Score=4.5 ||| 0-0 ||| Equivalence\n",
]
PIECES = [
    *(piece.encode() for piece in "\t\n\r\0 #'\"-=,;9\ufeff\u2028\u200b\u0301İ漢"),
    *(b" ||| ", b"nan", b"-1e999", b"n't", b"<g0>", b"\xff\xfe", b"\x1f\x8b", b"a " * 40),
]
TOKENIZERS = [Tokenizer(), Tokenizer(tokenizer="whitespace"), Tokenizer(punctuation=False)]


def damaged(data, chance):
    for _ in range(chance.randint(0, 4)):
        at = chance.randint(0, len(data))
        piece = chance.choice([chance.choice(PIECES), chance.randbytes(1), data[at // 2 : at], b""])
        data = data[:at] + piece + data[at + chance.choice([0, 0, 1, 9]) :]
    return data


def gives_rules(seed, folder):
    chance = random.Random(seed)
    data = damaged(chance.choice(TABLES).encode(chance.choice(["utf-8"] * 7 + ["utf-16"])), chance)
    path = folder / chance.choice(["table"] * 7 + ["table.gz"])
    path.write_bytes(damaged(gzip.compress(data, mtime=0), chance) if path.suffix else data)
    tokenizer, floor = chance.choice(TOKENIZERS), chance.choice([None, 0.3])
    try:
        rules = list(read_rules(str(path), tokenizer, language="en", min_score=floor))
    except ParamatchError as error:
        assert path.name in str(error), seed
        return False
    objection = guards_for("en").objection
    for stored, query in rules:
        assert stored != query, seed
        assert all(0 < len(side) <= MAX_PHRASE_WORDS and all(side) for side in (stored, query)), (
            seed
        )
        assert bool(objection(stored, query)) == bool(objection(query, stored)), seed
    return bool(rules)


def test_damaged_tables(tmp_path):
    assert 300 < sum(gives_rules(seed, tmp_path) for seed in range(1500)) < 1200


if __name__ == "__main__":
    end = time.monotonic() + float(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        for seed in count():
            gives_rules(seed, Path(folder))
            if time.monotonic() > end:
                sys.exit(print(f"{seed:,} tables, no fault"))
