"""The thesis's ALL (4.1.2): a random forest over all metrics that predicts target-side METEOR."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paramatch.errors import InvalidValueError
from paramatch.languages import primary
from paramatch.metrics import BASE_METRICS, THESIS_METRICS, Metric, Setup
from paramatch.metrics.extras import require
from paramatch.metrics.names import named_metric
from paramatch.metrics.parses import can_parse
from paramatch.metrics.targets import Measure
from paramatch.progress import Progress, silent
from paramatch.similarity.model_file import ModelFile
from paramatch.similarity.trees import Trees
from paramatch.similarity.trials import SEED, Trial
from paramatch.similarity.word_vectors import DIMENSIONS, WordVectors

TREES = 700
FEATURES_A_SPLIT = 0.3
MIN_LEAF = 5
_TREES_A_STEP = 20

Rows = NDArray[np.float32]


class Features:
    """The metrics' scores, then the cosine and the difference of the two mean word vectors."""

    def __init__(self, names: Iterable[str], vectors: WordVectors, setup: Setup) -> None:
        self.metrics = [named_metric(name, setup) for name in names]
        self.vectors = vectors
        self.count = len(self.metrics) + 1 + DIMENSIONS
        self._words_of_each = setup.splitter.words_of_each

    def rows(self, query: str, stored: Sequence[str]) -> Rows:
        scores = [metric.scores(query, stored) for metric in self.metrics]
        means = np.array([self.vectors.mean(w) for w in self._words_of_each([query, *stored])])
        norms = np.linalg.norm(means, axis=1).clip(min=1e-9)
        cosines = means[1:] @ means[0] / (norms[1:] * norms[0])
        return np.column_stack([*scores, cosines, abs(means[1:] - means[0])]).astype(np.float32)


class Forest(Metric[str]):
    """Its score is the METEOR expected of the stored target, so equal segments may miss 1."""

    family = "forest"

    def __init__(self, model: ModelFile, setup: Setup) -> None:
        super().__init__(setup, {})
        words = model.strings("words")
        vectors = WordVectors(words, model.array("vectors", "f", len(words), DIMENSIONS))
        self.features = Features(model.strings("metrics"), vectors, setup)
        self._trees = Trees.of_file(model, self.features.count)

    def prepare(self, text: str) -> str:
        return text

    def compare(self, query: str, stored: str) -> float:
        return self.scores(query, [stored])[0]

    def scores(self, query: str, stored: Sequence[str]) -> list[float]:
        return self.predict(self.features.rows(query, stored))

    def predict(self, rows: Rows) -> list[float]:
        return list(map(float, self._trees.predict(rows).clip(0, 1)))

    def expect(self, texts: Iterable[str]) -> None:
        texts = list(texts)
        for metric in self.features.metrics:
            metric.expect(texts)


@dataclass(frozen=True)
class TrainedForest:
    model: ModelFile
    pairs: int
    importances: dict[str, float]
    cross_validated: float | None
    """Pearson's r of the predictions for queries left out, if folds were asked for."""


def default_metrics(language: str) -> Sequence[str]:
    return THESIS_METRICS if can_parse(language) else BASE_METRICS


def train_forest(
    trials: Sequence[Trial],
    sources: Sequence[str],
    target_meteor: Measure,
    names: Sequence[str],
    setup: Setup,
    *,
    trees: int = TREES,
    folds: int = 0,
    progress: Progress = silent,
) -> TrainedForest:
    require("sklearn.ensemble", "train")
    if folds and not 2 <= folds <= len(trials):
        raise InvalidValueError("folds", f"must be from 2 to the {len(trials)} queries")
    metrics = [named_metric(name, setup) for name in names]
    progress("training word vectors", 0, 0)
    features = Features(names, WordVectors.train(setup.splitter.words_of_each(sources)), setup)
    blocks, labels = [], []
    for done, trial in enumerate(trials):
        progress("scoring matches", done, len(trials))
        blocks.append(features.rows(trial.query, trial.sources))
        labels += [target_meteor(unit.target, trial.translation) for unit in trial.candidates]
    rows, goals = np.concatenate(blocks), np.array(labels)
    forest = _fit(rows, goals, trees, progress)
    correlation = None
    if folds:
        # A query's matches are alike, so they stay in one fold.
        fold_of = np.repeat(np.arange(len(blocks)) % folds, list(map(len, blocks)))
        predicted = np.empty_like(goals)
        for left_out in (fold_of == fold for fold in range(folds)):
            part = _fit(rows[~left_out], goals[~left_out], trees, progress)
            predicted[left_out] = part.predict(rows[left_out])
        correlation = float(np.corrcoef(predicted, goals)[0, 1])
    header = {
        "kind": Forest.family,
        "language": primary(setup.language),
        "metrics": [metric.name for metric in metrics],
        "words": features.vectors.words,
    }
    arrays = {"vectors": features.vectors.vectors, **Trees.of_forest(forest)._asdict()}
    shares = list(map(float, forest.feature_importances_))
    importances = dict(zip(names, shares, strict=False)) | {"word2vec": sum(shares[len(names) :])}
    return TrainedForest(ModelFile(header, arrays), len(rows), importances, correlation)


def _fit(rows: Rows, goals: NDArray[np.float64], trees: int, progress: Progress) -> Any:
    forest = require("sklearn.ensemble", "train").RandomForestRegressor(
        max_features=FEATURES_A_SPLIT, min_samples_leaf=MIN_LEAF, random_state=SEED, warm_start=True
    )
    for grown in range(0, trees, _TREES_A_STEP):
        progress("growing trees", grown, trees)
        forest.set_params(n_estimators=min(trees, grown + _TREES_A_STEP)).fit(rows, goals)
    return forest
