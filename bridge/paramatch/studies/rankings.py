"""Rankings from a tournament, and how well each metric foretells them (Šoštarić 2018, 5.2)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean, multimode

from paramatch.metrics import get_metric
from paramatch.studies.findings import Cell, Table, replies
from paramatch.studies.significance import correlation
from paramatch.studies.study import Choice, Sheet, Study
from paramatch.studies.tournament import Pair, normalised_ranks, ranking

_Ranks = dict[int, list[float]]
"""By item, each candidate's rank from 0 to 1."""


def ranking_tables(study: Study, sheets: Sequence[Sheet], metrics: Sequence[str]) -> list[Table]:
    agreed = _ranks(study, _average_evaluator(study, sheets))
    if not agreed:
        return []
    own = [_ranks(study, {a.question: a.choice for a in sheet.answers}) for sheet in sheets]
    means: _Ranks = {}
    for item, ranks in agreed.items():
        given = [each[item] for each in own if item in each] or [ranks]
        means[item] = [fmean(column) for column in zip(*given, strict=True)]
    rows: list[dict[str, Cell]] = [
        {"segment": item + 1, "best first": _in_order(ranks)} for item, ranks in agreed.items()
    ]
    scores = {"paramatch": {i: [c.similarity for c in study.items[i].candidates] for i in agreed}}
    for name in metrics:
        metric = get_metric(name, study.source_lang)
        scores[name] = {
            item: metric.scores(study.items[item].query, _sources(study, item)) for item in agreed
        }
    return [
        Table("Rankings", rows),
        Table(
            "Correlation with the participants",
            [_correlations(name, by_item, agreed, means) for name, by_item in scores.items()],
        ),
    ]


def _sources(study: Study, item: int) -> list[str]:
    return [candidate.source for candidate in study.items[item].candidates]


def _average_evaluator(study: Study, sheets: Sequence[Sheet]) -> dict[int, Choice | None]:
    """The commonest answer; failing that, the professionals' commonest; failing that, a tie."""
    votes: dict[int, list[tuple[Choice | None, bool]]] = defaultdict(list)
    for sheet, _, answer in replies(study, sheets):
        votes[answer.question].append((answer.choice, sheet.professional))
    average: dict[int, Choice | None] = {}
    for question, cast in votes.items():
        modes = multimode(choice for choice, _ in cast)
        if len(modes) > 1:
            modes = multimode(choice for choice, professional in cast if professional)
        average[question] = modes[0] if len(modes) == 1 else "equal"
    return average


def _ranks(study: Study, choices: Mapping[int, Choice | None]) -> _Ranks:
    """Only an item whose comparisons are all answered can be ranked."""
    pairs: dict[int, list[Pair]] = defaultdict(list)
    unfinished = set()
    for number, question in enumerate(study.questions):
        if number in choices:
            pairs[question.item] += _at_least_as_good(question.shown, choices[number])
        else:
            unfinished.add(question.item)
    return {
        item: ranking(len(study.items[item].candidates), pairs[item])
        for item in sorted(pairs.keys() - unfinished)
    }


def _at_least_as_good(shown: list[int], choice: Choice | None) -> Iterator[Pair]:
    first, second = shown
    if choice != "second":
        yield first, second
    if choice != "first":
        yield second, first


def _in_order(ranks: list[float]) -> str:
    """Candidates by their number, which is their order of similarity: "2 > 1 = 3"."""
    return " > ".join(
        " = ".join(str(number) for number, rank in enumerate(ranks, 1) if rank == level)
        for level in sorted(set(ranks), reverse=True)
    )


def _correlations(name: str, scores: _Ranks, agreed: _Ranks, means: _Ranks) -> dict[str, Cell]:
    rho, rho_p = correlation(
        "spearman",
        [rank for item in agreed for rank in normalised_ranks(scores[item])],
        [rank for item in agreed for rank in agreed[item]],
    )
    r, r_p = correlation(
        "pearson",
        [score for item in agreed for score in scores[item]],
        [mean for item in agreed for mean in means[item]],
    )
    return {"metric": name, "Spearman": rho, "Spearman p": rho_p, "Pearson": r, "Pearson p": r_p}
