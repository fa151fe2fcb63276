import pytest

from paramatch.errors import InvalidValueError
from paramatch.metrics import Setup, get_metric
from paramatch.metrics.parameters import Choice, Number
from paramatch.similarity.hill_climbing import climb, tune
from paramatch.similarity.trials import Bitext, Prefilter, Trial
from tests.similarity.corpus import bitexts


def test_it_reaches_the_bottom_of_a_bowl():
    axes = {"x": Number(0, 0, 8, 1), "y": Number(0.25, 0, 1, 0.1), "z": Choice(("a", "b"))}
    best = climb(
        (0, 0.25, "a"), axes, lambda p: (p[0] - 5) ** 2 + abs(p[1] - 0.7) + (p[2] < "b"), 0
    )
    assert best == (5, 0.7, "b")


def test_restarts_leave_a_local_minimum():
    def cost(point):
        return -1 if point == (0,) else 5 - point[0]

    axes = {"x": Number(0, 0, 20, 1)}
    assert climb((0,), axes, cost, 0) == (0,)
    assert climb((0,), axes, cost, 3) == (20,)


def test_it_finds_that_longer_matches_are_the_useful_ones():
    long = [Bitext("a b c d " + " ".join(f"w{n}{k}" for k in range(6)), "yes") for n in range(5)]
    short = [Bitext(f"a b c x{n}", "no") for n in range(5)]
    trials = [Trial("a b c d", "yes", short + long)] * 3
    found = tune("ngp:n=1,size=1", Setup(), trials, get_metric("ter").rate, restarts=3)
    assert found.tuning_cost == found.checking_cost == (1, 0)
    assert get_metric(found.name).values["z"] >= 0.8
    assert get_metric(found.name).values["n"] == 1


def test_a_metric_without_parameters_cannot_be_tuned():
    with pytest.raises(InvalidValueError, match="ter has no parameter left"):
        tune("ter", Setup(), [], get_metric("ter").rate)


def test_a_training_query_never_meets_itself():
    trials = Prefilter(bitexts(80), Setup(), n_best=7).own_trials(20)
    assert len(trials) == 20
    assert all(trial.query not in trial.sources and len(trial.sources) == 7 for trial in trials)
