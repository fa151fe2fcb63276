"""Edits, TER, chrF and BLEU, as counts for each segment so that they can be resampled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF
from sacrebleu.metrics.ter import TER

from paramatch.languages import primary

_BLEU_TOKENIZERS = {
    "zh": "zh",
    "ja": "char",
    "th": "char",
    "km": "char",
    "lo": "char",
    "my": "char",
}


@dataclass(frozen=True)
class Measure:
    counts: Callable[[str, str], Sequence[float]]
    """Of a suggestion against its translation."""
    score: Callable[[Sequence[float]], float]
    """From the sums of many segments' counts."""
    signature: str


def _measure(metric: Metric) -> Measure:
    # sacreBLEU's own significance tests resample through these two methods.
    @cache
    def counts(suggestion: str, translation: str) -> Sequence[float]:
        rows: list[list[float]] = metric._extract_corpus_statistics([suggestion], [[translation]])
        return rows[0]

    def score(sums: Sequence[float]) -> float:
        return float(metric._compute_score_from_stats(list(sums)).score)

    counts("a", "a")  # a signature tells the number of references
    return Measure(counts, score, str(metric.get_signature()))


def measures_for(target_lang: str) -> dict[str, Measure]:
    tokenizer = _BLEU_TOKENIZERS.get(primary(target_lang), "13a")
    unspaced = tokenizer != "13a"
    return {
        "TER": _measure(TER(normalized=unspaced, asian_support=unspaced)),
        "chrF": _measure(CHRF()),
        "BLEU": _measure(BLEU(tokenize=tokenizer, force=True)),
    }
