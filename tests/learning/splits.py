"""Memories that lack the held-out part of a corpus, which then supplies their queries."""

from contextlib import contextmanager

from paramatch.evaluation.split import ONE_IN, divide
from paramatch.memory import Memory
from tests.benchmarks.corpora import last_units


@contextmanager
def learned_split(shared_data, corpus, rows=None, eighth=ONE_IN, **settings):
    """Of the tuning split."""
    source, target = corpus.split(".")[1].split("-")
    units = last_units(corpus, rows, shared_data / "corpora")
    with Memory.temporary(source, target, **settings) as memory:
        memory.add(divide(units, source, 1, eighth=eighth, tuning=True).kept)
        memory.learn()
        yield memory
