"""What paramatch would save on a memory, by band of plain similarity."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from paramatch import __version__
from paramatch.evaluation import bootstrap, faults, meaning, savings, split, trial
from paramatch.evaluation.changes import draw_changes
from paramatch.evaluation.edits import EditCounter
from paramatch.evaluation.measures import Measure, measures_for
from paramatch.evaluation.trial import PLAIN, Outcome
from paramatch.evaluation.typist import TypingReport, measure_typing
from paramatch.learning import Summary
from paramatch.memory import Memory
from paramatch.progress import Progress, silent
from paramatch.units import Unit

ALL = "all"
BANDS = {ALL: (0.5, 2.0), "85–100": (0.85, 2.0), "70–85": (0.7, 0.85), "50–70": (0.5, 0.7)}
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Plan:
    """What to measure, and on how much."""

    queries: int = 2000
    eighth: int = split.ONE_IN
    tuning: bool = False
    replay: bool = False
    changes: int = 40
    """Of each kind."""
    faults: int = 100
    """Of each kind, for `check` to find."""
    metric: str | None = None
    edits_only: bool = False
    typed: int = 500
    """Segments of the whole job, for the simulated typist."""


@dataclass(frozen=True)
class Figure:
    value: float
    change: float
    """From the plain match: in percent for edits, and in points for the rest."""
    interval: tuple[float, float]
    """Of the change, at 95%."""


@dataclass(frozen=True)
class Step:
    name: str
    edits: Figure
    worse: float
    """The percentage of suggestions that need more edits than the plain match's target."""
    worse_interval: tuple[float, float]
    scores: dict[str, Figure]


@dataclass(frozen=True)
class Band:
    name: str
    matches: int
    """Held-out segments whose best plain match is in the band. The steps are measured on these."""
    matches_with_paraphrases: int
    steps: list[Step]


@dataclass(frozen=True)
class Gains:
    """What paraphrases add to the matches."""

    plain_at_70: int
    at_70: int
    new_full: int
    new_full_confirmed: int
    new_full_confirmed_unedited: int


@dataclass(frozen=True)
class Report:
    source_lang: str
    target_lang: str
    units: int
    queries: int
    learned: Summary
    bands: list[Band]
    paraphrases: Gains
    whole_job: savings.Edits
    replay: savings.Replay | None
    trust: savings.Trust
    changes_of_meaning: list[meaning.Tally]
    check: list[faults.Caught]
    typing: TypingReport | None
    warnings: list[str]
    signature: dict[str, str]


def evaluate(
    corpus: Iterable[Unit],
    source_lang: str,
    target_lang: str,
    plan: Plan,
    progress: Progress = silent,
    **settings: Any,
) -> tuple[Report, list[Outcome]]:
    """Learn from seven eighths of the corpus, and measure on the rest."""
    division = split.divide(
        corpus, source_lang, plan.queries, eighth=plan.eighth, tuning=plan.tuning
    )
    with Memory.temporary(source_lang, target_lang, **settings) as memory:
        progress("storing units", 0, 0)
        memory.add(division.kept)
        return measure(memory, division, plan, progress)


def measure(
    memory: Memory, division: split.Division, plan: Plan, progress: Progress = silent
) -> tuple[Report, list[Outcome]]:
    """The memory holds the division's kept units. It learns them now, unless it has."""
    learned = memory.learn(progress)
    info = memory.info()
    edits = EditCounter(info.target_lang)
    apart = trial.translate(memory, division, steps=True, metric=plan.metric, progress=progress)
    replay = None
    if plan.replay:
        replay = savings.replay_gain(apart, trial.replay(memory, division, progress), edits)
    tallies = []
    if plan.changes:
        progress("making changes of meaning", 0, 0)
        changes = draw_changes(division.kept, info.source_lang, info.target_lang, plan.changes)
        tallies = meaning.tallies(meaning.judge(memory, changes, progress))
    caught = []
    if plan.faults:
        progress("planting faults", 0, 0)
        planted = faults.plant_faults(division, info.source_lang, info.target_lang, plan.faults)
        planted += faults.unedited_matches(memory, division, plan.faults)
        caught = faults.caught(memory, division, planted, progress)
    typing = None
    if plan.typed:
        typing = measure_typing(memory, division, plan.typed, replay=plan.replay, progress=progress)
    measures = {} if plan.edits_only else measures_for(info.target_lang)
    scorer = _Scorer(apart.queries, edits, measures, progress)
    signature = {"paramatch": _signature(asdict(info.settings), plan)}
    signature |= {name: measure.signature for name, measure in measures.items()}
    report = Report(
        info.source_lang,
        info.target_lang,
        info.units,
        len(division.queries),
        learned,
        [scorer.band(name, *limits) for name, limits in BANDS.items()],
        scorer.gains(),
        savings.whole_job(apart.job, edits),
        replay,
        savings.trust(apart.queries, edits),
        tallies,
        caught,
        typing,
        info.warnings,
        signature,
    )
    return report, apart.queries


def _signature(settings: dict[str, Any], plan: Plan) -> str:
    facts = settings | {
        "paraphrases": "+".join(Path(table).name for table in settings["paraphrases"]) or "none",
        "held_out": f"1/{split.ONE_IN}",
        "words": f"{split.FEWEST_WORDS}-{split.MOST_WORDS}",
        **asdict(plan),
        "resamples": bootstrap.RESAMPLES,
        "seed": split.SEED,
        "version": __version__,
    }
    return "|".join(f"{name}:{value}" for name, value in facts.items())


class _Scorer:
    def __init__(
        self,
        outcomes: Sequence[Outcome],
        edits: EditCounter,
        measures: dict[str, Measure],
        progress: Progress,
    ) -> None:
        self._outcomes = outcomes
        self._edits = edits
        self._measures = measures
        self._progress = progress

    def band(self, name: str, least: float, end: float) -> Band:
        def holds(similarity: float) -> bool:
            return least <= similarity + _ROUNDING < end

        own = [outcome for outcome in self._outcomes if holds(outcome.plain_similarity)]
        steps = [self._step(step, own) for step in own[0].suggestions] if own else []
        return Band(name, len(own), sum(holds(o.similarity) for o in self._outcomes), steps)

    def _step(self, name: str, own: list[Outcome]) -> Step:
        before, after = (
            np.array([self._edits(o.suggestions[step], o.translation) for o in own])
            for step in (PLAIN, name)
        )
        change = bootstrap.change(int(before.sum()), int(after.sum()))
        edits = Figure(int(after.sum()), change, bootstrap.change_interval(before, after))
        worse = 100 * (after > before)
        interval = bootstrap.interval(worse[:, None], lambda sums: sums[0] / len(own))
        scores = {label: self._score(label, name, own) for label in self._measures}
        return Step(name, edits, float(worse.mean()), interval, scores)

    def _score(self, label: str, step: str, own: list[Outcome]) -> Figure:
        measure = self._measures[label]
        rows = []
        for done, outcome in enumerate(own):
            self._progress(f"scoring {label}", done, len(own))
            before, after = (
                measure.counts(outcome.suggestions[name], outcome.translation)
                for name in (PLAIN, step)
            )
            rows.append([*before, *after])
        half = len(rows[0]) // 2

        def change(sums: bootstrap.Sums) -> float:
            return measure.score(sums[half:].tolist()) - measure.score(sums[:half].tolist())

        sums = np.array(rows, dtype=np.float64).sum(axis=0)
        interval = (0.0, 0.0) if step == PLAIN else bootstrap.interval(rows, change)
        return Figure(measure.score(sums[half:].tolist()), change(sums), interval)

    def gains(self) -> Gains:
        outcomes = self._outcomes
        full = [(o.confirmed_full, o.translation) for o in outcomes if o.confirmed_full is not None]
        return Gains(
            sum(o.plain_similarity + _ROUNDING >= 0.7 for o in outcomes),
            sum(o.similarity + _ROUNDING >= 0.7 for o in outcomes),
            sum(o.plain_similarity < 1 == o.similarity for o in outcomes),
            len(full),
            sum(self._edits(*pair) == 0 for pair in full),
        )
