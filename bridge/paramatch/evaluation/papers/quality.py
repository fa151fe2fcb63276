"""BLEU and METEOR of the targets that two ways of matching retrieve, from 0 to 100."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from sacrebleu.metrics.bleu import BLEU

from paramatch.evaluation.bootstrap import interval
from paramatch.metrics.targets import TargetMeasures

_FEWEST_FOR_INTERVAL = 5


class Contest(NamedTuple):
    translation: str
    baseline: str
    rival: str


class Quality(NamedTuple):
    baseline_bleu: float | None = None
    rival_bleu: float | None = None
    baseline_meteor: float | None = None
    rival_meteor: float | None = None
    meteor_change: str | None = None
    """The 95% interval of the rival's gain."""


class Judge:
    def __init__(self, measures: TargetMeasures) -> None:
        self._words_of_each = measures.setup.splitter.words_of_each
        self._meteor = cache(measures.meteor)

    def quality(self, contests: Sequence[Contest]) -> Quality:
        """BLEU is over the whole set, and METEOR is the mean of the segments'."""
        if not contests:
            return Quality()
        translations, baseline, rival = (
            [" ".join(words) for words in self._words_of_each(texts)]
            for texts in zip(*contests, strict=True)
        )
        bleu = BLEU(tokenize="none", force=True, references=[translations])
        before, after = (
            np.array([100 * self._meteor(one[side], one.translation) for one in contests])
            for side in (1, 2)
        )
        change = None
        if len(contests) >= _FEWEST_FOR_INTERVAL:
            change = "{:+.1f} to {:+.1f}".format(*mean_interval(list(after - before)))
        return Quality(
            bleu.corpus_score(baseline, None).score,
            bleu.corpus_score(rival, None).score,
            float(before.mean()),
            float(after.mean()),
            change,
        )


def mean_interval(differences: Sequence[float]) -> tuple[float, float]:
    return interval([[value] for value in differences], lambda sums: sums[0] / len(differences))
