"""Hill climbing of a metric's parameters (thesis 4.1.1)."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import Any

from paramatch.errors import InvalidValueError
from paramatch.metrics import Metric, Setup
from paramatch.metrics.names import resolve
from paramatch.metrics.parameters import Number, Parameter, Value, split_name
from paramatch.metrics.targets import Measure
from paramatch.progress import Progress, silent
from paramatch.similarity.trials import SEED, Trial

BEST_MATCHES = 5
_CHECK_ONE_IN = 3

Point = tuple[Value, ...]


@dataclass(frozen=True)
class Climb:
    """Costs are the mean TER of the five best matches' targets, before and after."""

    name: str
    settings_tried: int
    tuning_cost: tuple[float, float]
    checking_cost: tuple[float, float]
    """On a third of the queries, which the climb never saw."""


def tune(
    name: str,
    setup: Setup,
    trials: Sequence[Trial],
    target_ter: Measure,
    restarts: int = 2,
    progress: Progress = silent,
) -> Climb:
    """Climb from the metric's own values, then from random ones. What `name` spells out stays."""
    kind, given = resolve(name)
    initial = kind(setup, given)
    free = {k: v for k, v in initial.tunable().items() if k not in split_name(name.lower())[1]}
    if not free:
        raise InvalidValueError("metric", f"{name} has no parameter left to tune")
    checking = trials[::_CHECK_ONE_IN]
    tuning = [trial for at, trial in enumerate(trials) if at % _CHECK_ONE_IN]
    edit_rate = cache(target_ter)

    def metric_at(point: Point) -> Metric[Any]:
        return kind(setup, given | dict(zip(free, map(str, point), strict=True)))

    @cache
    def cost(point: Point) -> float:
        progress("trying settings", cost.cache_info().currsize, 0)
        return mean_cost(metric_at(point), tuning, edit_rate)

    start = tuple(free.values())
    best = climb(start, {key: kind.parameters[key] for key in free}, cost, restarts)
    tuned = metric_at(best)
    return Climb(
        tuned.name,
        cost.cache_info().currsize,
        (cost(start), cost(best)),
        (mean_cost(initial, checking, edit_rate), mean_cost(tuned, checking, edit_rate)),
    )


def mean_cost(metric: Metric[Any], trials: Sequence[Trial], measure: Measure) -> float:
    costs = []
    for trial in trials:
        scores = metric.scores(trial.query, trial.sources)
        best = sorted(range(len(scores)), key=lambda at: -scores[at])[:BEST_MATCHES]
        costs.append(fmean(measure(trial.candidates[at].target, trial.translation) for at in best))
    return fmean(costs)


def climb(
    start: Point, parameters: Mapping[str, Parameter], cost: Callable[[Point], float], restarts: int
) -> Point:
    """The lowest point reached by steps of one parameter at a time."""
    axes = [_values(parameter) for parameter in parameters.values()]
    chance = random.Random(SEED)
    ends = []
    for point in [start, *(tuple(map(chance.choice, axes)) for _ in range(restarts))]:
        while cost(step := min(_neighbours(point, axes), key=cost)) < cost(point):
            point = step
        ends.append(point)
    return min(ends, key=cost)


def _values(parameter: Parameter) -> Sequence[Value]:
    if not isinstance(parameter, Number):
        return parameter.options
    steps = round((parameter.high - parameter.low) / parameter.step)
    return [round(parameter.low + at * parameter.step, 6) for at in range(steps + 1)]


def _neighbours(point: Point, axes: list[Sequence[Value]]) -> Iterator[Point]:
    for at, (value, axis) in enumerate(zip(point, axes, strict=True)):
        if isinstance(value, str):
            near = [other for other in axis if other != value]
        else:
            near = [x for x in axis if x < value][-1:] + [x for x in axis if x > value][:1]
        yield from ((*point[:at], other, *point[at + 1 :]) for other in near)
