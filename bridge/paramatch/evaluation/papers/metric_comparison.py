"""Šoštarić's Tables 1 and 2 (section 5.1): each metric's best match, judged on the target side."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

from paramatch.evaluation.papers.quality import mean_interval
from paramatch.evaluation.papers.sample import Sample
from paramatch.evaluation.papers.tables import Cell, Table
from paramatch.matches import MatchOptions
from paramatch.metrics import Metric, build_metric
from paramatch.metrics.extras import require
from paramatch.metrics.targets import LOWER_IS_BETTER
from paramatch.progress import Progress, silent
from paramatch.similarity.trials import Trial

BASELINE = "baseline"
UPPER_RANGE = 0.7
SIGNIFICANCE = 0.05
_FEWEST_QUERIES = 3
_KEY = (
    "corr: Pearson's r of the best match's score with the measure (for TER, negated); in brackets "
    "if p ≥ 0.05. mean: of the measure; lower is better for TER. ↑ and ↓: better and worse than "
    "the baseline, by a paired bootstrap at 95%."
)


class Choice(NamedTuple):
    """One metric's best match for one query."""

    score: float
    measures: dict[str, float]


def comparison_tables(
    sample: Sample,
    trials: Sequence[Trial],
    metrics: Mapping[str, Metric[Any]],
    progress: Progress = silent,
) -> list[Table]:
    require("scipy.stats", "studies")
    metrics = {BASELINE: build_metric(BASELINE, sample.setup), **metrics}
    measures = {name: cache(measure) for name, measure in sample.measures.available().items()}
    ranges: dict[bool, dict[str, list[Choice]]] = {
        True: defaultdict(list),
        False: defaultdict(list),
    }
    for done, trial in enumerate(trials):
        progress("scoring matches", done, len(trials))
        scored = {name: m.scores(trial.query, trial.sources) for name, m in metrics.items()}
        choices = ranges[round(max(scored[BASELINE]), 9) >= UPPER_RANGE]
        for name in metrics:
            best = max(scored[name])
            target = trial.candidates[scored[name].index(best)].target
            found = {key: measure(target, trial.translation) for key, measure in measures.items()}
            choices[name].append(Choice(best, found))
    header = ["metric", *(f"{key.upper()} {part}" for key in measures for part in ("corr", "mean"))]
    tables = [
        Table(
            f"Šoštarić's Table {title} ({len(choices.get(BASELINE, ()))} queries)",
            header,
            [[name, *cells(choices[name], choices[BASELINE])] for name in choices],
        )
        for title, choices in [("1: 0.7 and above", ranges[True]), ("2: below 0.7", ranges[False])]
    ]
    kept = nearest_kept(sample, trials)
    tables[-1].notes.append(
        f"The prefilter kept the nearest unit for {kept} of {len(trials)} queries."
    )
    tables[-1].notes += [_KEY, "Target: " + sample.measures.metric("meteor_t").signature]
    tables[-1].notes += [m.signature for name, m in metrics.items() if name in ("meteor", "sps")]
    if "sps_t" not in measures:
        tables[-1].notes.append(f"SPS_T is left out: no spaCy model parses {sample.target_lang!r}.")
    return tables


def nearest_kept(sample: Sample, trials: Sequence[Trial]) -> int:
    """The queries that have no other unit nearer by edit distance than their best candidate."""
    baseline = build_metric(BASELINE, sample.setup)
    kept = 0
    with sample.memory(paraphrases=(), mask_numbers=False) as memory:
        for trial in trials:
            best = max(baseline.scores(trial.query, trial.sources))
            nearer = MatchOptions(limit=2, min_similarity=best, rank="similarity")
            found = (m for m in memory.search(trial.query, nearer) if m.source != trial.query)
            kept += all(math.isclose(match.similarity, best) for match in found)
    return kept


def cells(choices: Sequence[Choice], baseline: Sequence[Choice]) -> list[Cell]:
    """A correlation and a mean for each measure."""
    row: list[Cell] = []
    for measure in choices[0].measures:
        sign = -1 if measure in LOWER_IS_BETTER else 1
        values = [choice.measures[measure] for choice in choices]
        gains = [sign * (x - b.measures[measure]) for x, b in zip(values, baseline, strict=True)]
        low, high = mean_interval(gains) if len(gains) >= _FEWEST_QUERIES else (0, 0)
        mark = " ↑" if low > 0 else " ↓" if high < 0 else ""
        scores = [sign * choice.score for choice in choices]
        row += [_correlation(scores, values), f"{fmean(values):.4f}{mark}"]
    return row


def _correlation(xs: Sequence[float], ys: Sequence[float]) -> str | None:
    if len(xs) < _FEWEST_QUERIES or len(set(xs)) == 1 or len(set(ys)) == 1:
        return None
    r, p = require("scipy.stats", "studies").pearsonr(xs, ys)
    return f"{r:.4f}" if p < SIGNIFICANCE else f"({r:.4f})"
