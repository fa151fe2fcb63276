import pickle

import numpy as np
import pytest

from paramatch.errors import FileError, InvalidValueError
from paramatch.metrics import Setup, get_metric
from paramatch.metrics.targets import TargetMeasures
from paramatch.similarity.forest import train_forest
from paramatch.similarity.model_file import ModelFile
from paramatch.similarity.trees import Trees
from paramatch.similarity.trials import Prefilter
from tests.metrics.needs import training
from tests.similarity.corpus import bitexts


@training
def test_the_arrays_predict_what_scikit_learn_does():
    from sklearn.ensemble import RandomForestRegressor

    rows = np.random.default_rng(0).integers(9, size=(400, 5)).astype(np.float32) / 7
    forest = RandomForestRegressor(7, random_state=0).fit(
        rows[:300], np.sin(rows[:300]).sum(axis=1)
    )
    assert Trees.of_forest(forest).predict(rows) == pytest.approx(forest.predict(rows), abs=1e-5)


@training
def test_a_saved_forest_predicts_the_meteor_of_unseen_pairs(tmp_path):
    units, setup = bitexts(200), Setup(mask_numbers=False)
    meteor = TargetMeasures("ja", []).meteor
    prefilter = Prefilter(units[:-10], setup, n_best=10)
    sources = [unit.source for unit in prefilter.units]
    trained = train_forest(
        prefilter.own_trials(40), sources, meteor, ["lev", "pm", "ngp"], setup, trees=25, folds=2
    )
    assert trained.cross_validated > 0.8
    assert sum(trained.importances.values()) == pytest.approx(1)
    trained.model.save(tmp_path / "forest.npz")
    forest = get_metric(str(tmp_path / "forest.npz"))
    pairs = [(t, unit) for t in prefilter.trials(units[-10:]) for unit in t.candidates]
    predicted = [forest.score(trial.query, unit.source) for trial, unit in pairs]
    real = [meteor(unit.target, trial.translation) for trial, unit in pairs]
    assert np.corrcoef(predicted, real)[0, 1] > 0.8


def stump(path, header=(), **arrays):
    """One tree, which gives 0.9 where lev is over a half and 0.2 elsewhere."""
    ModelFile(
        {"kind": "forest", "language": "en", "metrics": ["lev"], "words": [], **dict(header)},
        {
            "vectors": np.zeros((0, 100)),
            "roots": np.array([0]),
            "children": np.array([[1, 2], [1, 1], [2, 2]]),
            "features": np.array([0, 0, 0]),
            "thresholds": np.array([0.5, 0, 0]),
            "values": np.array([0, 0.2, 0.9]),
            **arrays,
        },
    ).save(path)
    return str(path)


def test_a_model_is_for_one_language_and_is_read_again_when_it_changes(tmp_path):
    name = stump(tmp_path / "m.npz")
    assert get_metric(name, "en-US").scores("a b c", ["a b x", "x"]) == pytest.approx([0.9, 0.2])
    stump(tmp_path / "m.npz", values=np.array([0, 0.123456, 0.654321]))
    assert get_metric(name, "en-US").score("a", "a") == pytest.approx(0.654321)
    with pytest.raises(InvalidValueError, match="was trained on 'en', and this text is 'fr'"):
        get_metric(name, "fr")


@pytest.mark.parametrize(
    "damage",
    [
        {"children": np.array([[1, 2], [0, 0], [2, 2]])},
        {"children": np.array([[1, 9], [1, 1], [2, 2]])},
        {"features": np.array([500, 0, 0])},
        {"values": np.array([0, np.nan, 1])},
        {"roots": np.array([0.5])},
        {"header": {"words": 3}},
        {"header": {"kind": "other"}},
        {"header": {"format": 99}},
    ],
)
def test_a_damaged_model_is_refused(tmp_path, damage):
    with pytest.raises(FileError, match="is not a model that `paramatch train` wrote"):
        get_metric(stump(tmp_path / "m.npz", **damage))


def test_loading_runs_no_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    (tmp_path / "pickle.npz").write_bytes(pickle.dumps(Trap()))
    inside = stump(tmp_path / "m.npz", values=np.array([Trap()], dtype=object))
    for name in (inside, tmp_path / "pickle.npz", tmp_path / "absent.npz"):
        with pytest.raises(FileError):
            get_metric(str(name))
    assert not (tmp_path / "ran").exists()
