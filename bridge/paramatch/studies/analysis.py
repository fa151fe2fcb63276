"""Everything that a study's answers show."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from paramatch.errors import InvalidValueError
from paramatch.metrics import BASE_METRICS
from paramatch.studies.agreement import cohen_kappa, fleiss_kappa, weighted_kappa
from paramatch.studies.findings import Cell, Table
from paramatch.studies.post_editing import post_editing_tables
from paramatch.studies.preferences import full_match_tables, preference_tables, preferred_system
from paramatch.studies.rankings import ranking_tables
from paramatch.studies.study import CHOICES, Answer, Sheet, Study, Task

MAX_PARTICIPANTS = 200


@dataclass(frozen=True, slots=True)
class Report:
    task: Task
    signature: str
    participants: int
    tables: list[Table]
    warnings: list[str]


def analyse(study: Study, sheets: Sequence[Sheet], metrics: Sequence[str] = BASE_METRICS) -> Report:
    """`metrics` are those to correlate with a tournament's rankings."""
    if not 1 <= len(sheets) <= MAX_PARTICIPANTS:
        raise InvalidValueError("answers", f"give from 1 to {MAX_PARTICIPANTS} files of answers")
    warnings = []
    for sheet in sheets:
        asked = sum(question.group == sheet.group for question in study.questions)
        if len(sheet.answers) < asked:
            warnings.append(f"{sheet.participant} answered {len(sheet.answers)} of {asked}")
    if study.task == "post-edit":
        tables = post_editing_tables(study, sheets)
    elif study.task == "tournament":
        tables = ranking_tables(study, sheets, metrics)
    elif study.task == "exact":
        tables = full_match_tables(study, sheets)
    else:
        tables = preference_tables(study, sheets)
    if not tables:
        need = "edited by both groups" if study.task == "post-edit" else "ranked in full"
        warnings.append(f"no segment has yet been {need}")
    if CHOICES[study.task] and len(sheets) > 1:
        tables += _agreement_tables(study, sheets)
    return Report(study.task, study.signature, len(sheets), tables, warnings)


def _agreement_tables(study: Study, sheets: Sequence[Sheet]) -> list[Table]:
    labels = {
        sheet.participant: {answer.question: _label(study, answer) for answer in sheet.answers}
        for sheet in sheets
    }
    fleiss = fleiss_kappa(
        [given[number] for given in labels.values() if number in given]
        for number in range(len(study.questions))
    )
    rows: list[dict[str, Cell]] = []
    for a, b in combinations(labels, 2):
        both = [(label, labels[b][n]) for n, label in labels[a].items() if n in labels[b]]
        kappas = {"Cohen": cohen_kappa(both), "weighted": weighted_kappa(both, _disagreement)}
        rows.append({"participant": a, "with": b, "questions": len(both), **kappas})
    return [Table("Agreement", [{"Fleiss' kappa": fleiss}]), Table("Kappa by pair", rows)]


def _label(study: Study, answer: Answer) -> str:
    """By system, not by side of the page: chance agreement is then not understated."""
    if study.task in ("two-way", "three-way"):
        return preferred_system(study.questions[answer.question], answer)
    return str(answer.choice)


def _disagreement(a: str, b: str) -> int:
    """The thesis's weights: 2 for opposite choices, 1 for a choice against a tie."""
    return 0 if a == b else 1 if "equal" in (a, b) else 2
