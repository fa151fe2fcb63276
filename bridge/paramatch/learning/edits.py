"""Repairs as changes to a target's characters."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Protocol

from paramatch.matches import Repair, Span


class Change(Protocol):
    @property
    def stored_span(self) -> Span: ...

    @property
    def query_span(self) -> Span: ...


def touches(a: Span, b: Span) -> bool:
    """Spans overlap, or one is a place within the other or at its edge."""
    if a[0] == a[1] or b[0] == b[1]:
        return a[0] <= b[1] and b[0] <= a[1]
    return a[0] < b[1] and b[0] < a[1]


def holds(outer: Span, inner: Span) -> bool:
    """The place of words that come or go lies after the space."""
    return outer[0] <= inner[0] and inner[1] <= outer[1] + (inner[0] == inner[1])


def is_within(one: Change, other: Change) -> bool:
    return holds(other.stored_span, one.stored_span) and holds(other.query_span, one.query_span)


def answers(change: Change, one: Change) -> bool:
    """On a side where a difference has no words, a space may lie between it and the change."""
    stored, asked = one.stored_span, one.query_span
    if touches(asked, change.query_span):
        return touches(stored, change.stored_span) or stored[0] == stored[1]
    return asked[0] == asked[1] and touches(stored, change.stored_span)


def overrule(repairs: list[Repair], by_rule: Repair) -> bool:
    """Put a repair in the place of any learned wording for just its words, and say if it is in.

    Wording that is sure stays if it says the same, or also mends the words beside it.
    """

    def gives_way(learned: Repair) -> bool:
        is_for_it = is_within(learned, by_rule)
        differs = holds(by_rule.target_span, learned.target_span) and learned.new != by_rule.new
        return learned.kind == "phrase" and is_for_it and (differs or not learned.sure)

    rivals = [
        other
        for other in repairs
        if touches(other.target_span, by_rule.target_span) or answers(other, by_rule)
    ]
    if not all(map(gives_way, rivals)):
        return False
    repairs[:] = [*(other for other in repairs if other not in rivals), by_rule]
    return True


def apply(target: str, repairs: list[Repair]) -> str:
    """The repaired text. The repairs are put in order, and their `suggestion_span` is set."""
    repairs.sort(key=lambda repair: repair.target_span)
    text, done = "", 0
    for repair in repairs:
        text += target[done : repair.target_span[0]]
        repair.suggestion_span = len(text), len(text) + len(repair.new)
        text += repair.new
        done = repair.target_span[1]
    return text + target[done:]


def revise(repairs: list[Repair], changes: Sequence[Repair]) -> None:
    """Add changes, which are in order and have their `target_span` in what `apply` last gave.

    One that falls within a repair's text, or inserts at its edge, becomes part of that.
    """
    made = list(repairs)
    starts = [repair.suggestion_span[0] for repair in made]
    added = []
    for change in reversed(changes):
        start, end = change.target_span
        count = bisect_right(starts, start)
        last = made[count - 1] if count else None
        if last and end <= last.suggestion_span[1]:
            offset = last.suggestion_span[0]
            last.new = last.new[: start - offset] + change.new + last.new[end - offset :]
            last.sure &= change.sure
            continue
        shift = last.target_span[1] - last.suggestion_span[1] if last else 0
        change.target_span = start + shift, end + shift
        added.append(change)
    repairs += reversed(added)
