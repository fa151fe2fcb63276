"""Time, keystrokes, HTER and HMETEOR (Gupta 2015, 3.3.2.1 and 3.3.3.2)."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from paramatch.metrics import get_metric
from paramatch.metrics.base import check_length
from paramatch.metrics.ter import ter_edits
from paramatch.studies.findings import Cell, Table, replies
from paramatch.studies.significance import welch_p
from paramatch.studies.study import OURS, PLAIN, Sheet, Study
from paramatch.text.tokens import Tokenizer

_SYSTEMS = {"plain": PLAIN, "ours": OURS}


class _Edit(NamedTuple):
    seconds: float
    keystrokes: int
    text: str


_Edits = dict[int, dict[int, list[_Edit]]]
"""By item, then by system."""


def post_editing_tables(study: Study, sheets: Sequence[Sheet]) -> list[Table]:
    """Only segments that both groups have edited count, so that like is set against like."""
    paces = pace_factors(sheets)
    edits: _Edits = defaultdict(lambda: defaultdict(list))
    for sheet, question, answer in replies(study, sheets):
        seconds = answer.seconds * paces[sheet.participant]
        edit = _Edit(seconds, answer.keystrokes.total, answer.text or "")
        edits[question.item][question.shown[0]].append(edit)
    edits = {item: edits[item] for item in sorted(edits) if len(edits[item]) == len(_SYSTEMS)}
    if not edits:
        return []
    return [
        _effort("Seconds, normalised", "seconds", edits),
        _effort("Keystrokes", "keystrokes", edits),
        Table(
            "Against the edited translations",
            [_human_targeted(study, edits, own_only) for own_only in (True, False)],
        ),
    ]


def pace_factors(sheets: Sequence[Sheet]) -> dict[str, float]:
    """Equation 7: everyone's mean time over this participant's, which evens out slow and fast."""
    paces = {sheet.participant: fmean(a.seconds for a in sheet.answers) for sheet in sheets}
    mean = fmean(paces.values())
    return {participant: mean / pace if pace else 1 for participant, pace in paces.items()}


def _effort(title: str, measure: str, edits: _Edits) -> Table:
    def row(segment: Cell, plain: float, ours: float, p: float | None) -> dict[str, Cell]:
        saved = 100 * (1 - ours / plain) if plain else None
        return {"segment": segment, "plain": plain, "ours": ours, "saved %": saved, "p": p}

    rows = []
    plain_total = our_total = 0.0
    for item, by_system in edits.items():
        plain, ours = ([getattr(e, measure) for e in by_system[s]] for s in (PLAIN, OURS))
        rows.append(row(item + 1, fmean(plain), fmean(ours), welch_p(plain, ours)))
        plain_total += fmean(plain)
        our_total += fmean(ours)
    return Table(title, [*rows, row("all", plain_total, our_total, None)])


def _human_targeted(study: Study, edits: _Edits, own_only: bool) -> dict[str, Cell]:
    """Each match against its nearest reference: from its own editors, or from all of them."""
    words = Tokenizer(study.target_lang, mask_numbers=False).words
    meteor = get_metric("meteor", study.target_lang, mask_numbers=False)
    row: dict[str, Cell] = {"references": "own editors" if own_only else "all editors"}
    for name, system in _SYSTEMS.items():
        changes = length = 0.0
        scores = []
        for item, by_system in edits.items():
            shown = study.items[item].candidates[system].target
            editors = by_system[system] if own_only else by_system[PLAIN] + by_system[OURS]
            references = [words(edit.text) for edit in editors]
            for reference in references:
                check_length("ter", reference)
            changes += min(ter_edits(words(shown), reference) for reference in references)
            length += fmean(map(len, references))
            scores.append(max(meteor.score(shown, edit.text) for edit in editors))
        row[f"HTER {name}"] = 100 * changes / length if length else None
        row[f"HMETEOR {name}"] = 100 * fmean(scores)
    return row
