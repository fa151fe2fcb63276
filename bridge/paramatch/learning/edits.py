"""Repairs as changes to a target's characters."""

from collections.abc import Sequence

from paramatch.matches import Repair, Span


def touches(a: Span, b: Span) -> bool:
    """Spans overlap, or one is a place within the other or at its edge."""
    if a[0] == a[1] or b[0] == b[1]:
        return a[0] <= b[1] and b[0] <= a[1]
    return a[0] < b[1] and b[0] < a[1]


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


def insert(repairs: list[Repair], additions: Sequence[tuple[int, Repair]]) -> None:
    """Add repairs that each insert their text at a place in what `apply` last gave.

    One that falls within another repair's text, or at its edge, becomes part of that.
    """
    made = list(repairs)
    for place, addition in reversed(additions):
        before = [repair for repair in made if repair.suggestion_span[0] <= place]
        last = before[-1] if before else None
        if last and place <= last.suggestion_span[1]:
            at = place - last.suggestion_span[0]
            last.new = last.new[:at] + addition.new + last.new[at:]
            continue
        at = place + (last.target_span[1] - last.suggestion_span[1] if last else 0)
        addition.target_span = at, at
        repairs.insert(0, addition)  # so that it sorts before those that follow it at this place
