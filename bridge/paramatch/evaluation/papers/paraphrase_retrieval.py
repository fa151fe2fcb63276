"""Gupta's Tables 4 to 8 (section 3.2): what paraphrases add to retrieval, and at what quality."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any, Literal, NamedTuple

from paramatch.evaluation.papers.quality import Contest, Judge
from paramatch.evaluation.papers.sample import Sample
from paramatch.evaluation.papers.tables import Cell, Table
from paramatch.matches import Match, MatchOptions
from paramatch.progress import Progress, silent

Algorithm = Literal["greedy", "exact"]
Band = tuple[int, float]

THRESHOLDS: list[Band] = [(low, math.inf) for low in (100, 95, 90, 85, 80)]
INTERVALS: list[Band] = [(100, math.inf), (85, 100), (70, 85), (55, 70)]
ALGORITHMS: tuple[Algorithm, ...] = ("greedy", "exact")

_PLAIN = MatchOptions(limit=1, min_similarity=0.55, rank="similarity", use_paraphrases=False)
_PARAPHRASED = replace(_PLAIN, limit=5, use_paraphrases=True)
_SURFACE = {"mask_numbers": False, "punctuation": True}
_PLACEHOLDERS = {"mask_numbers": True, "punctuation": False}
_HEADER = ["TH", "algorithm", "EDR", "+PPR", "Imp", "RC", "BED", "BPP", "MED", "MPP", "MPP − MED"]
_KEY = (
    "EDR: queries that edit distance retrieves. +PPR: those that paraphrases add; Imp: in percent. "
    "RC: queries whose best unit changes. For those, BED and MED are the BLEU and METEOR of the "
    "old target and BPP and MPP of the new, with the 95% interval of METEOR's change."
)


class Outcome(NamedTuple):
    """Of one query: its best similarity in percent, without and with paraphrases."""

    plain: float
    paraphrased: float
    change: Contest | None


def paraphrase_tables(
    sample: Sample, settings: dict[str, Any], *, guards: bool, progress: Progress = silent
) -> list[Table]:
    judge = Judge(sample.measures)
    surface, surface_single = _outcomes(sample, settings | _SURFACE, guards, progress)
    masked, masked_single = _outcomes(sample, settings | _PLACEHOLDERS, guards, progress)
    tables = [
        _table("4: surface form, all four types", THRESHOLDS, surface, judge),
        _table("5: surface form, types 1 and 2", THRESHOLDS, surface_single, judge),
        _table("6: placeholders, all four types", THRESHOLDS, masked, judge),
        _table("7: placeholders, types 1 and 2", THRESHOLDS, masked_single, judge),
        _table("8: surface form, all four types", INTERVALS, surface, judge),
    ]
    tables[-1].notes += [_KEY, "Target: " + sample.measures.metric("meteor_t").signature]
    return tables


def _outcomes(
    sample: Sample, settings: dict[str, Any], guards: bool, progress: Progress
) -> list[dict[Algorithm, list[Outcome]]]:
    """Of each algorithm: with all types of paraphrase, and with types 1 and 2."""
    progress("indexing", 0, 0)
    with sample.memory(**settings) as memory:
        if "learned" in settings["paraphrases"]:
            memory.learn(progress)
        found: list[dict[Algorithm, list[Outcome]]] = [defaultdict(list), defaultdict(list)]
        for done, query in enumerate(sample.queries):
            progress("searching", done, len(sample.queries))
            plain = memory.search(query.source, _PLAIN)
            for single_words, algorithm in product((False, True), ALGORITHMS):
                options = replace(
                    _PARAPHRASED, algorithm=algorithm, guards=guards, single_word_rules=single_words
                )
                matches = memory.search(query.source, options)
                if matches and not plain:
                    plain = memory.search(query.source, replace(_PLAIN, min_similarity=0))
                found[single_words][algorithm].append(_outcome(query.target, plain, matches))
    return found


def _outcome(translation: str, plain: list[Match], found: list[Match]) -> Outcome:
    before = plain[0].similarity if plain else 0
    after = max(before, found[0].similarity) if found else before
    change = None
    # On a tie the baseline's unit keeps its place, as in the paper.
    if after > before and not any(m.id == plain[0].id and m.similarity == after for m in found):
        change = Contest(translation, plain[0].target, found[0].target)
    return Outcome(round(100 * before, 6), round(100 * after, 6), change)


def band_row(band: Band, outcomes: Sequence[Outcome], judge: Judge) -> list[Cell]:
    low, high = band
    retrieved = sum(low <= one.plain < high for one in outcomes)
    inside = [one for one in outcomes if low <= one.paraphrased < high]
    gained = sum(one.plain < low for one in inside)
    changes = [one.change for one in inside if one.change]
    percent = 100 * gained / retrieved if retrieved else None
    return [retrieved, gained, percent, len(changes), *judge.quality(changes)]


def _table(
    title: str, bands: list[Band], outcomes: dict[Algorithm, list[Outcome]], judge: Judge
) -> Table:
    rows: list[list[Cell]] = []
    for low, high in bands:
        label = str(low) if high == math.inf else f"[{low}, {high})"
        rows += [[label, name, *band_row((low, high), outcomes[name], judge)] for name in outcomes]
    return Table(f"Gupta's Table {title}", _HEADER, rows)
