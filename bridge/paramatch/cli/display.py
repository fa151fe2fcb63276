"""Matches and tables in a terminal. Without colour, brackets mark what colour would."""

from collections.abc import Iterable, Sequence

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from paramatch.cli.common import console, printable
from paramatch.matches import Match, Span

Mark = tuple[Span, str]

DIFFERS = "bold red"
PARAPHRASED = "bold green"
REPAIRED = "bold cyan"
FOUND = "bold yellow"
_BRACKETS = {DIFFERS: "[]", PARAPHRASED: "{}", REPAIRED: "[]", FOUND: "[]"}


def marked(screen: Console, text: str, marks: Iterable[Mark]) -> Text:
    """The text with its spans marked. Where spans overlap, the earlier mark wins."""
    text, shown, at = printable(text), Text(), 0
    has_colour = screen.color_system is not None and not screen.no_color
    for (start, end), style in sorted(marks, key=lambda mark: mark[0][0]):
        if (start := max(start, at)) < end:
            opening, closing = ("", "") if has_colour else tuple(_BRACKETS[style])
            shown.append(text[at:start]).append(f"{opening}{text[start:end]}{closing}", style)
            at = end
    return shown.append(text[at:])


def match_card(screen: Console, query: str, match: Match) -> RenderableType:
    """A match's texts, each with what differs, and how it came by its score."""
    in_query = [(each.query_span, PARAPHRASED) for each in match.paraphrases]
    in_query += [(each.query_span, DIFFERS) for each in match.differences]
    in_source = [(each.stored_span, PARAPHRASED) for each in match.paraphrases]
    in_source += [(each.stored_span, DIFFERS) for each in match.differences]
    rows = [
        ("new", marked(screen, query, in_query)),
        ("stored", marked(screen, match.source, in_source)),
        ("target", Text(printable(match.target))),
    ]
    if match.suggestion != match.target:
        repairs = [(each.suggestion_span, REPAIRED) for each in match.repairs]
        rows.append(("repaired", marked(screen, match.suggestion, repairs)))
    for each in match.paraphrases:
        step = f"{each.stored} → {each.query}" + (" (confirmed)" if each.confirmed else "")
        rows.append(("same as", Text(printable(step), PARAPHRASED)))
    return labelled(rows)


def score_line(match: Match) -> Text:
    notes = [f"{kind} -{points}" for kind, points in match.penalties.items() if points]
    if match.plain_score != match.score:
        notes.insert(0, f"{match.plain_score}% without paraphrases")
    if match.unfinished:
        notes.append("a draft")
    if match.metric is not None:
        notes.append(f"metric {match.metric:.3f}")
    return Text.assemble((f"{match.score}%", "bold"), (f"  {', '.join(notes)}".rstrip(), "dim"))


def labelled(rows: Iterable[tuple[str, Text]]) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style="dim", width=8)
    grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str | int | float]]) -> None:
    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        for column, cell in zip(table.columns, row, strict=True):
            column.justify = "left" if isinstance(cell, str) else "right"
        table.add_row(*(Text(printable(c) if isinstance(c, str) else f"{c:,}") for c in row))
    console().print(table)
