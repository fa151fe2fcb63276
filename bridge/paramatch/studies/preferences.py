"""Which match people preferred, and whether full matches were right (Gupta 2015, 3.3.2)."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from paramatch.studies.findings import Cell, Table, replies
from paramatch.studies.significance import chi_square_p
from paramatch.studies.study import CHOICES, PLAIN, Answer, Question, Sheet, Study

_DECISIVE = 0.6  # the paper accepts seven of eleven, and not six


def preference_tables(study: Study, sheets: Sequence[Sheet]) -> list[Table]:
    options = ("plain", "ours", "equal")[: len(CHOICES[study.task])]
    votes = [Counter[str]() for _ in study.items]
    for _, question, answer in replies(study, sheets):
        votes[question.item][preferred_system(question, answer)] += 1

    def row(segment: Cell, counts: Counter[str]) -> dict[str, Cell]:
        tally = {option: counts[option] for option in options}
        # Three options over a handful of people are too few to test segment by segment.
        is_tested = len(options) == 2 or segment == "all"
        p = chi_square_p(list(tally.values())) if is_tested else None
        return {"segment": segment, **tally, "p": p}

    rows = [row(number, counts) for number, counts in enumerate(votes, 1)]
    return [Table("Preferences", [*rows, row("all", sum(votes, Counter()))])]


def preferred_system(question: Question, answer: Answer) -> str:
    if answer.choice == "equal":
        return "equal"
    return "plain" if question.shown[answer.choice == "second"] == PLAIN else "ours"


def full_match_tables(study: Study, sheets: Sequence[Sheet]) -> list[Table]:
    votes = [Counter[str]() for _ in study.items]
    for _, question, answer in replies(study, sheets):
        votes[question.item][str(answer.choice)] += 1
        shown = study.items[question.item].candidates[0].target
        votes[question.item]["edited"] += _wording(answer.text or "") != _wording(shown)

    def row(segment: Cell, counts: Counter[str]) -> dict[str, Cell]:
        tally = {name: counts[name] for name in ("correct", "incorrect", "edited")}
        return {"segment": segment, **tally, "usable": _verdict(counts)}

    rows = [row(number, counts) for number, counts in enumerate(votes, 1)]
    return [Table("Full matches", [*rows, row("all", sum(votes, Counter()))])]


def _wording(text: str) -> list[str]:
    """Browsers change line ends and spaces, which is no edit."""
    return unicodedata.normalize("NFC", text).split()


def _verdict(counts: Counter[str]) -> str | None:
    total = counts["correct"] + counts["incorrect"]
    if not total:
        return None
    if counts["correct"] / total >= _DECISIVE:
        return "yes"
    return "no" if counts["incorrect"] / total >= _DECISIVE else "undecided"
