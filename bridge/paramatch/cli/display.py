"""Matches and tables in a terminal. Without colour, brackets mark what colour would."""

from collections.abc import Iterable, Sequence

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from paramatch.cli.common import console, printable
from paramatch.matches import Difference, Match, Span

Mark = tuple[Span, str]

DIFFERS = "bold red"
PARAPHRASED = "bold green"
SURE = "bold cyan"
GUESSED = "italic magenta"
LEFT = "underline red"
FOUND = "bold yellow"
_BRACKETS = {
    DIFFERS: ("[", "]"),
    PARAPHRASED: ("{", "}"),
    SURE: ("[", "]"),
    GUESSED: ("[?", "?]"),
    LEFT: ("[!", "!]"),
    FOUND: ("[", "]"),
}
_LEGEND = {SURE: "a sure repair", GUESSED: "a guess", LEFT: "left to edit"}


def marked(screen: Console, text: str, marks: Iterable[Mark]) -> Text:
    """The text with its spans marked. Where spans overlap, the earlier mark wins."""
    text, shown, at = printable(text), Text(), 0
    has_colour = screen.color_system is not None and not screen.no_color
    for (start, end), style in sorted(marks, key=lambda mark: mark[0][0]):
        # A place where words are missing, or were taken out by a guess, must show too.
        is_place = start == end >= at and style in (GUESSED, LEFT)
        if (start := max(start, at)) < end or is_place:
            opening, closing = ("", "") if has_colour and not is_place else _BRACKETS[style]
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
    ]
    suggestion = marked(screen, match.suggestion, _suggestion_marks(match))
    if match.suggestion == match.target:
        rows.append(("target", suggestion))
    else:
        rows += [("target", Text(printable(match.target))), ("repaired", suggestion)]
    to_edit = dict.fromkeys(_to_edit(query, match, each) for each in match.unrepaired)
    rows += [("to edit", Text(printable(line))) for line in to_edit]
    rows += [("check", Text(printable(finding.message))) for finding in match.findings]
    for each in match.paraphrases:
        step = f"{each.stored} → {each.query}" + (" (confirmed)" if each.confirmed else "")
        rows.append(("same as", Text(printable(step), PARAPHRASED)))
    return labelled(rows)


def _suggestion_marks(match: Match) -> list[Mark]:
    """What needs the most care comes first, and so wins an overlap."""
    left = [each.suggestion_span for each in match.unrepaired]
    left += [finding.target_span for finding in match.findings]
    repairs = sorted(match.repairs, key=lambda each: each.sure)
    return [(span, LEFT) for span in left if span] + [
        (each.suggestion_span, SURE if each.sure else GUESSED) for each in repairs
    ]


def _to_edit(query: str, match: Match, difference: Difference) -> str:
    if difference.kind == "case":
        return "the capitals"
    old = match.source[slice(*difference.stored_span)].strip()
    new = query[slice(*difference.query_span)].strip()
    if old == new:
        return "the spacing"
    if old and new:
        return f"{old} → {new}"
    return f"add {new}" if new else f"remove {old}"


def legend(screen: Console, matches: Iterable[Match]) -> Text:
    """What the marks in these suggestions mean."""
    used = {style for match in matches for _, style in _suggestion_marks(match)}
    return Text("  ").join(
        marked(screen, meaning, [((0, len(meaning)), style)])
        for style, meaning in _LEGEND.items()
        if style in used
    )


def score_line(match: Match) -> Text:
    notes = [f"{kind} -{points}" for kind, points in match.penalties.items() if points]
    if match.plain_score != match.score:
        notes.insert(0, f"{match.plain_score}% without paraphrases")
    if match.clean and match.score < 100:
        notes.append("clean")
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
