"""The form in which every analysis gives its results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from paramatch.studies.study import Answer, Question, Sheet, Study

Cell = str | int | float | None


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    rows: list[dict[str, Cell]]


def replies(study: Study, sheets: Sequence[Sheet]) -> Iterator[tuple[Sheet, Question, Answer]]:
    for sheet in sheets:
        for answer in sheet.answers:
            yield sheet, study.questions[answer.question], answer
