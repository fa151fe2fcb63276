"""The sets of units and queries that speed is measured on."""

import gzip
import random
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

from paramatch.evaluation.split import divide
from paramatch.units import Unit

DEFAULT_FOLDER = Path(__file__).resolve().parents[3] / "shared" / "data" / "corpora"
QUERIES = 1000


@dataclass
class SpeedSet:
    pairs: list
    """(source, target), with no source twice."""
    tuning_queries: list
    queries: list
    """For reports only."""


def rows_of(path):
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as lines:
        return [tuple(line.split("\t")[:2]) for line in lines]


def first_of_each_source(rows):
    targets = {}
    for source, target in rows:
        targets.setdefault(source, target)
    return targets


def legal_set(folder=DEFAULT_FOLDER):
    """The first 90% of EUR-Lex, with queries of 5 to 80 words from the rest."""
    rows = rows_of(Path(folder) / "eurlex.en-fr.tsv.gz")
    cut = len(rows) * 9 // 10
    rest = [source for source in first_of_each_source(rows[cut:]) if 5 <= len(source.split()) <= 80]
    sample = random.Random(1).sample(rest, 2 * QUERIES)
    return SpeedSet(
        list(first_of_each_source(rows[:cut]).items()), sample[:QUERIES], sample[QUERIES:]
    )


def last_units(name, count=None, folder=DEFAULT_FOLDER):
    with gzip.open(folder / f"{name}.tsv.gz", "rt", encoding="utf-8", newline="\n") as lines:
        rows = (line.rstrip("\n").split("\t") for line in deque(lines, count))
        return [Unit(source, target, origin=document) for source, target, document in rows]


def legal_tail(queries=2500, folder=DEFAULT_FOLDER):
    return divide(last_units("eurlex.en-fr", 90_000, folder), "en", queries, eighth=4)


def german_help(queries=10_000, folder=DEFAULT_FOLDER):
    return divide(last_units("libreoffice-help.en-de", folder=folder), "en", queries)


def scale_set(folder=DEFAULT_FOLDER):
    """Every English-French corpus, less the legal set's queries."""
    legal = legal_set(folder)
    paths = sorted(Path(folder).glob("*.en-fr.tsv.gz"))
    targets = first_of_each_source(row for path in paths for row in rows_of(path))
    for query in legal.tuning_queries + legal.queries:
        del targets[query]
    return SpeedSet(list(targets.items()), legal.tuning_queries, legal.queries)


def write_tmx(path, pairs):
    with Path(path).open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n')
        file.write('<header srclang="en" segtype="sentence" datatype="plaintext"/>\n<body>\n')
        for source, target in pairs:
            file.write(
                f'<tu>\n  <tuv xml:lang="en"><seg>{escape(source)}</seg></tuv>\n'
                f'  <tuv xml:lang="fr"><seg>{escape(target)}</seg></tuv>\n</tu>\n'
            )
        file.write("</body>\n</tmx>\n")
