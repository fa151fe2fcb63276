"""A study and its answers, and the files that hold them."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from paramatch.errors import FileError
from paramatch.formats.streams import open_file, read_whole
from paramatch.matches import Span
from paramatch.progress import silent
from paramatch.units import MAX_SEGMENT_CHARS

Task = Literal["two-way", "three-way", "post-edit", "exact", "tournament"]
Choice = Literal["first", "second", "equal", "correct", "incorrect"]

CHOICES: dict[Task, tuple[Choice, ...]] = {
    "two-way": ("first", "second"),
    "three-way": ("first", "second", "equal"),
    "post-edit": (),
    "exact": ("correct", "incorrect"),
    "tournament": ("first", "second", "equal"),
}
EDITING_TASKS = ("post-edit", "exact")
PLAIN, OURS = 0, 1
"""The places of the two candidates, in a study that compares plain matching with ours."""

MAX_FILE_BYTES = 16 << 20

_Count = Annotated[int, Field(ge=0, le=1_000_000)]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Candidate(_Record):
    source: str
    """Empty if it is not to be shown."""
    target: str
    similarity: float
    differences: list[Span] = []
    """Where the source differs from the query, if the page is to show it."""


class Item(_Record):
    query: str
    candidates: list[Candidate] = Field(min_length=1)


class Question(_Record):
    item: _Count
    shown: list[_Count] = Field(min_length=1, max_length=2)
    """Places among the item's candidates, in the order that the page has them."""
    group: int | None = None
    """Only this group of participants is asked."""


class Study(_Record):
    """The key. Participants must not see it, since it tells the candidates apart."""

    task: Task
    source_lang: str
    target_lang: str
    signature: str
    items: list[Item] = Field(min_length=1)
    questions: list[Question] = Field(min_length=1)

    @property
    def id(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:12]

    @model_validator(mode="after")
    def _questions_fit(self) -> Self:
        width = 1 if self.task in EDITING_TASKS else 2
        for number, question in enumerate(self.questions):
            item = self.items[question.item : question.item + 1]
            shown = set(question.shown)
            if not item or len(shown) != width or max(shown) >= len(item[0].candidates):
                raise ValueError(f"question {number} does not fit its item")
        is_paired = self.task not in ("exact", "tournament")
        if is_paired and any(len(item.candidates) != 2 for item in self.items):
            raise ValueError("each item needs two candidates")
        return self


class Keystrokes(_Record):
    printable: _Count = 0
    whitespace: _Count = 0
    erase: _Count = 0

    @property
    def total(self) -> int:
        return self.printable + self.whitespace + self.erase


class Answer(_Record):
    question: _Count
    seconds: float = Field(ge=0, le=1e9)
    choice: Choice | None = None
    text: str | None = Field(None, max_length=MAX_SEGMENT_CHARS)
    keystrokes: Keystrokes = Keystrokes()


class Sheet(_Record):
    """One participant's answers, as the page saves them."""

    study: str
    participant: str = Field(min_length=1, max_length=100)
    professional: bool = False
    group: int | None = None
    answers: list[Answer] = Field(min_length=1)


_File = TypeVar("_File", Study, Sheet)


def load_study(path: Path) -> Study:
    return _load(Study, path, "a study's key")


def load_sheets(study: Study, paths: Sequence[Path]) -> list[Sheet]:
    sheets = []
    seen: dict[str, Path] = {}
    for path in paths:
        sheet = _load(Sheet, path, "a file of answers")
        if fault := _fault(study, sheet):
            raise FileError(path, fault)
        name = sheet.participant.strip().casefold()
        if name in seen:
            raise FileError(path, f"{sheet.participant} also answered in {seen[name]}; keep one")
        seen[name] = path
        sheets.append(sheet)
    return sheets


def _load(kind: type[_File], path: Path, what: str) -> _File:
    with open_file(path, silent) as stream:
        content = read_whole(stream, str(path), MAX_FILE_BYTES)
    try:
        return kind.model_validate(json.loads(content))
    except json.JSONDecodeError as error:
        raise FileError(path, f"is not {what}: {error.msg}", error.lineno) from None
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the file"
        raise FileError(path, f"is not {what}: {place}: {first['msg']}") from None
    except (ValueError, RecursionError):
        raise FileError(path, f"is not {what}: it is not JSON in UTF-8") from None


def _fault(study: Study, sheet: Sheet) -> str | None:
    if sheet.study != study.id:
        return "these answers belong to another study, or the key has been edited"
    answered = set()
    for answer in sheet.answers:
        number = answer.question
        if number >= len(study.questions) or study.questions[number].group != sheet.group:
            return f"question {number} was not put to this participant"
        if number in answered:
            return f"question {number} is answered twice"
        if answer.choice not in (CHOICES[study.task] or (None,)):
            return f"question {number} cannot be answered with {answer.choice}"
        if study.task in EDITING_TASKS and answer.text is None:
            return f"question {number} has no edited text"
        answered.add(number)
    return None
