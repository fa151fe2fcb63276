"""Gupta's semantic similarity (section 4): support vector regression on scored pairs."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from paramatch.errors import InvalidValueError
from paramatch.languages import primary
from paramatch.metrics import Metric, Setup
from paramatch.metrics.extras import require
from paramatch.metrics.pairs import Pair, in_turn
from paramatch.progress import Progress, silent
from paramatch.similarity.model_file import ModelFile
from paramatch.similarity.svm_features import FEATURES, Analysis, SvmFeatures

COST = 8.0
GAMMA = 0.125


class Svm(Metric[Analysis]):
    """The lowest score of its training pairs is 0, and the highest is 1."""

    family = "svm"

    def __init__(self, model: ModelFile, setup: Setup) -> None:
        super().__init__(setup, {})
        self._support = model.array("support", "f", None, len(FEATURES))
        self._weights = model.array("weights", "f", len(self._support))
        self._intercept, self._gamma = model.array("constants", "f", 2)
        if self._gamma <= 0:
            raise ValueError("its gamma is not above 0")
        self._features = SvmFeatures(setup, model.strings("tables"), dict(model.header["verbs"]))

    def prepare(self, text: str) -> Analysis:
        return self._features.analyse(text)

    def compare(self, query: Analysis, stored: Analysis) -> float:
        distances = np.square(self._support - self._features.compare(query, stored)).sum(axis=1)
        predicted = self._weights @ np.exp(-self._gamma * distances) + self._intercept
        return min(1.0, max(0.0, float(predicted)))

    def expect(self, texts: Iterable[str]) -> None:
        self._features.parser.parse_all(texts)

    def resources(self) -> dict[str, str]:
        return {"parser": self._features.parser.name}


def train_svm(
    pairs: Sequence[Pair],
    setup: Setup,
    tables: Sequence[str],
    verb_classes: Mapping[str, Sequence[str]],
    *,
    cost: float = COST,
    gamma: float = GAMMA,
    progress: Progress = silent,
) -> ModelFile:
    """The model holds the verb classes, and only the paths of the paraphrase tables."""
    regression = require("sklearn.svm", "train").SVR(kernel="rbf", C=cost, gamma=gamma)
    scores = [pair.score for pair in pairs]
    if len(set(scores)) < 2:
        raise InvalidValueError("pairs", "training needs pairs with at least two different scores")
    features = SvmFeatures(setup, tables, verb_classes)
    rows = [
        features.compare(features.analyse(pair.query), features.analyse(pair.stored))
        for pair in in_turn(pairs, features.parser.parse_all, progress)
    ]
    progress("fitting", 0, 0)
    regression.fit(rows, scores)
    low, span = min(scores), max(scores) - min(scores)
    return ModelFile(
        {
            "kind": Svm.family,
            "language": primary(setup.language),
            "tables": list(tables),
            "verbs": dict(verb_classes),
        },
        {
            "support": regression.support_vectors_,
            "weights": regression.dual_coef_[0] / span,
            "constants": np.array([(regression.intercept_[0] - low) / span, gamma]),
        },
    )
