"""Would one of the metrics lower the edits of `rank: "best"`?

    python -m tests.benchmarks.metric_features CORPUS.tsv.gz SOURCE_LANG TARGET_LANG [UNITS QUERIES]

A second ranker corrects the memory's own estimate of each match's edits, once without and once with
each metric's scores. Every query is ranked by trees that were trained on the other queries.
"""

import sys
import time

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor
from threadpoolctl import threadpool_limits

from paramatch.evaluation.bootstrap import change, change_interval
from paramatch.evaluation.edits import EditCounter
from paramatch.evaluation.papers.sample import divide
from paramatch.formats import read_units
from paramatch.matches import MatchOptions
from paramatch.memory import match
from paramatch.metrics import BASE_METRICS, get_metric

FOLDS = 5


def centred(values):
    """Only how a query's matches differ from each other bears on their order."""
    return np.asarray(values, dtype=float) - np.mean(values, axis=0)


def edits_after_correction(features, expected, edits):
    chosen = np.zeros(len(edits))
    for fold in np.array_split(np.arange(len(edits)), FOLDS):
        others = sorted(set(range(len(edits))) - set(fold))
        trees = HistGradientBoostingRegressor(
            learning_rate=0.05, max_depth=4, min_samples_leaf=100, early_stopping=False
        ).fit(
            np.concatenate([features[at] for at in others]),
            np.concatenate([centred(edits[at] - expected[at]) for at in others]),
        )
        ends = np.cumsum([len(edits[at]) for at in fold])[:-1]
        corrections = np.split(trees.predict(np.concatenate([features[at] for at in fold])), ends)
        for at, correction in zip(fold, corrections, strict=True):
            chosen[at] = edits[at][np.argmin(expected[at] + correction)]
    return chosen


def main(path, source_lang, target_lang, units=60_000, queries=5000):
    languages = source_lang, target_lang
    sample = divide(read_units(path, *languages), *languages, int(units), int(queries))
    with sample.memory() as memory:
        memory.learn()
        options = MatchOptions(limit=memory.model.candidates)
        start = time.process_time()
        replies = [(query, match([memory], query.source, options)) for query in sample.queries]
        search_seconds = (time.process_time() - start) / len(replies)
    replies = [(q, ms) for q, ms in replies if ms and ms[0].source != q.source]
    count = EditCounter(target_lang)
    edits = [np.array([count(m.suggestion, q.target) for m in ms]) for q, ms in replies]
    expected = [np.array([m.expected_edits for m in ms]) for _, ms in replies]
    own = [centred([(m.expected_edits, m.similarity) for m in ms]) for _, ms in replies]
    scores, seconds = {}, {}
    for name in BASE_METRICS:
        metric = get_metric(name, source_lang)
        metric.score("loads its", "resources")
        start = time.process_time()
        scores[name] = [
            centred(metric.scores(q.source, [m.source for m in ms])) for q, ms in replies
        ]
        seconds[name] = (time.process_time() - start) / len(replies)
    best = np.array([row[0] for row in edits])
    print(f"{len(sample.units):,} units, {len(replies):,} fuzzy queries, {best.sum():,} edits")
    for names in [(), *((name,) for name in BASE_METRICS), BASE_METRICS]:
        features = list(map(np.column_stack, zip(own, *(scores[n] for n in names), strict=True)))
        after = edits_after_correction(features, expected, edits)
        low, high = change_interval(best, after)
        cost = sum(seconds[name] for name in names) / search_seconds
        print(
            f"{'+'.join(names) or 'no metric':28} edits {change(best.sum(), after.sum()):+.2f}% "
            f"({low:+.2f} to {high:+.2f}), time {cost:.1f} of a match's"
        )


if __name__ == "__main__":
    with threadpool_limits(1):
        main(*sys.argv[1:])
