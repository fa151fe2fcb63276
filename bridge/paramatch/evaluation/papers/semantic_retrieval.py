"""Gupta's Table 17 (section 4.2): the SVM's choice of a match against edit distance's."""

from typing import Any

from paramatch.evaluation.papers.quality import Contest, Judge
from paramatch.evaluation.papers.sample import Sample
from paramatch.evaluation.papers.tables import Cell, Table
from paramatch.matches import MatchOptions
from paramatch.metrics import Metric
from paramatch.progress import Progress, silent

THRESHOLD = 0.7


def semantic_table(
    sample: Sample, metric: Metric[Any], candidates: int, progress: Progress = silent
) -> Table:
    """Where edit distance reaches 70%, the metric chooses among the nearest `candidates`."""
    fuzzy = MatchOptions(limit=1, min_similarity=THRESHOLD, rank="similarity")
    nearest = MatchOptions(limit=candidates, min_similarity=0, rank="similarity")
    contests = []
    with sample.memory(paraphrases=(), mask_numbers=False) as memory:
        for done, (query, translation) in enumerate(sample.queries):
            progress("rescoring", done, len(sample.queries))
            if memory.search(query, fuzzy):
                found = memory.search(query, nearest)
                scores = metric.scores(query, [match.source for match in found])
                chosen = found[scores.index(max(scores))]
                contests.append(Contest(translation, found[0].target, chosen.target))
    judge = Judge(sample.measures)
    differing = [one for one in contests if one.baseline != one.rival]
    rows: list[list[Cell]] = [
        [label, len(some), *judge.quality(some)]
        for label, some in [("70% or more", contests), ("where they differ", differing)]
    ]
    return Table(
        f"Gupta's Table 17: edit distance (ED) and {metric.family} (SS)",
        ["queries", "count", "BLEU-ED", "BLEU-SS", "METEOR-ED", "METEOR-SS", "SS − ED"],
        rows,
        [metric.signature, sample.measures.metric("meteor_t").signature],
    )
