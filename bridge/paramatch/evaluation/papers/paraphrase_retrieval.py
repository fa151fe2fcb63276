"""Gupta's Tables 4 to 8 (section 3.2): what paraphrases add to retrieval, and at what quality."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from paramatch.evaluation.papers.quality import Contest, Judge
from paramatch.evaluation.papers.sample import Sample
from paramatch.evaluation.papers.tables import Cell, Table
from paramatch.matches import MatchOptions
from paramatch.memory import Memory
from paramatch.progress import Progress, silent
from paramatch.similarity.trials import Bitext
from paramatch.units import Unit

Algorithm = Literal["greedy", "exact"]
Band = tuple[int, float]

THRESHOLDS: list[Band] = [(low, math.inf) for low in (100, 95, 90, 85, 80)]
INTERVALS: list[Band] = [(100, math.inf), (85, 100), (70, 85), (55, 70)]
ALGORITHMS: tuple[Algorithm, ...] = ("greedy", "exact")

_PLAIN = MatchOptions(limit=1, min_similarity=0.55, rank="similarity", use_paraphrases=False)
_TIES_SEEN = 10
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
    tables = []
    for first, form, placeholders in [(4, "surface form", False), (6, "placeholders", True)]:
        tokens: dict[str, Any] = {"mask_numbers": placeholders, "punctuation": not placeholders}
        with Memory.temporary(
            sample.source_lang, sample.target_lang, **settings, **tokens
        ) as memory:
            progress("indexing", 0, 0)
            memory.add(Unit(*unit) for unit in sample.units)
            if "learned" in settings.get("paraphrases", ()):
                memory.learn(progress)
            for number, single_words in [(first, False), (first + 1, True)]:
                options = MatchOptions(guards=guards, single_word_rules=single_words)
                outcomes = {
                    name: retrieve(
                        memory, sample.queries, replace(options, algorithm=name), progress
                    )
                    for name in ALGORITHMS
                }
                types = "types 1 and 2" if single_words else "all four types"
                tables.append(_table(f"{number}: {form}, {types}", THRESHOLDS, outcomes, judge))
                if number == 4:
                    by_interval = _table(f"8: {form}, {types}", INTERVALS, outcomes, judge)
    by_interval.notes += [_KEY, sample.measures.metric("meteor_t").signature]
    return [*tables, by_interval]


def retrieve(
    memory: Memory, queries: Sequence[Bitext], options: MatchOptions, progress: Progress = silent
) -> list[Outcome]:
    options = replace(
        options, limit=_TIES_SEEN, min_similarity=_PLAIN.min_similarity, rank="similarity"
    )
    outcomes = []
    for done, (query, translation) in enumerate(queries):
        progress(f"searching ({options.algorithm})", done, len(queries))
        found = memory.search(query, options)
        plain = memory.search(query, _PLAIN)
        if found and not plain:
            plain = memory.search(query, replace(_PLAIN, min_similarity=0))
        before = plain[0].similarity if plain else 0
        after = max(before, found[0].similarity) if found else before
        change = None
        # On a tie the baseline's unit keeps its place, as in the paper.
        if after > before and not any(m.id == plain[0].id and m.similarity == after for m in found):
            change = Contest(translation, plain[0].target, found[0].target)
        outcomes.append(Outcome(round(100 * before, 6), round(100 * after, 6), change))
    return outcomes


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
