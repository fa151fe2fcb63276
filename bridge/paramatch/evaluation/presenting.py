"""A report as text, and as a page that needs nothing but itself."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template

from paramatch.evaluation.bootstrap import change
from paramatch.evaluation.edits import EditCounter
from paramatch.evaluation.meaning import Tally
from paramatch.evaluation.report import ALL, Band, Figure, Report
from paramatch.evaluation.savings import Edits, Replay, Trust
from paramatch.evaluation.trial import DEFAULT, PLAIN, Outcome
from paramatch.evaluation.typist import Keys, TypingReport

Table = list[list[str]]
"""A header and its rows."""

_EXAMPLES = 20
_LEGEND = (
    "Edits are the words and marks to change to reach the real translation. Worse is the share of"
    " suggestions that need more of them than the plain match. Brackets hold the 95% interval of"
    " the change from the plain match. A clean suggestion has no guess, nothing left to edit and no"
    " finding. A change of meaning is silent if a clean suggestion does not carry it. The typist is"
    " simulated: it takes each word that is offered rightly with one key. Next word is the share"
    " offered before their first letter. Typing with no help costs one key a character."
)


def _summary(report: Report) -> list[str]:
    whole, gains = report.bands[0], report.paraphrases
    lines = [
        f"A memory of {report.units:,} units, {report.source_lang} → {report.target_lang},"
        f" has a match for {whole.matches:,} of {report.queries:,} held-out segments."
    ]
    for step in whole.steps:
        if step.name == DEFAULT:
            amount = f"{abs(step.edits.change):.1f}% {'more' if step.edits.change > 0 else 'fewer'}"
            lines.append(
                f"paramatch's first suggestions need {amount} edits than the best plain matches,"
                f" and {step.worse:.1f}% of them are worse."
            )
    lines.append(
        f"Over the whole job, with its repeats and the segments that have no match, edits change"
        f" by {_changed(report.whole_job)}."
    )
    if report.typing:
        lines.append(
            f"With prediction, a simulated typist enters the whole job in"
            f" {report.typing.whole_job.predicted.per_character:.2f} keys a character."
        )
    lines.append(
        f"Paraphrases take the matches at 70 or over from {gains.plain_at_70:,} to {gains.at_70:,}"
        f" ({change(gains.plain_at_70, gains.at_70):+.1f}%). New full matches: {gains.new_full:,};"
        f" confirmed: {gains.new_full_confirmed:,};"
        f" confirmed and in need of no edit: {gains.new_full_confirmed_unedited:,}."
    )
    return lines


def _changed(edits: Edits) -> str:
    return f"{change(edits.plain, edits.suggested):+.1f}%"


def _share(part: int, whole: int) -> str:
    return f"{100 * part / whole:.1f}%" if whole > 0 else ""


def _shares(rows: list[tuple[str, int, int]]) -> Table:
    cells = ([name, f"{part:,}", f"{whole:,}", _share(part, whole)] for name, part, whole in rows)
    return [["", "Count", "Of", "Share"], *cells]


def trust_table(trust: Trust) -> Table:
    return _shares(
        [
            ("Clean suggestions", trust.clean, trust.suggestions),
            ("Clean ones that need no edit", trust.clean_unedited, trust.clean),
            ("Sure phrase repairs whose undoing helps", trust.sure.harmful, trust.sure.repairs),
            ("Guesses whose undoing helps", trust.guesses.harmful, trust.guesses.repairs),
            ("Edits saved by sure repairs", trust.saved_by_sure, trust.saved),
        ]
    )


def replay_table(replay: Replay, whole_job: Edits) -> Table:
    rows = [
        ("Segments with a match", replay.matched_before, replay.matched_after),
        ("Whole job", whole_job.suggested, replay.whole_job.suggested),
        ("Whole job, plain matches", whole_job.plain, replay.whole_job.plain),
    ]
    cells = ([name, f"{a:,}", f"{b:,}", f"{change(a, b):+.1f}%"] for name, a, b in rows)
    return [["Edits", "Memory alone", "With the job", "Change"], *cells]


def meaning_table(tallies: Sequence[Tally]) -> Table:
    rows = [["Change", "Tried", "Right", "and clean", "Flagged", "Silent"]]
    for tally in tallies:
        counts = tally.right, tally.right_and_clean, tally.flagged, tally.silently_wrong
        rows.append([tally.kind, *(f"{count:,}" for count in (tally.changes, *counts))])
    return [*rows, ["", "", *(_share(count, tallies[-1].changes) for count in counts)]]


def typing_table(report: TypingReport) -> Table:
    def row(name: str, predicted: Keys, *others: Keys) -> list[str]:
        figures = [f"{keys.per_character:.3f}" for keys in (predicted, *others)]
        next_word = _share(predicted.foreseen, predicted.words)
        return [name, f"{predicted.segments:,}", next_word, *figures, *[""] * (2 - len(others))]

    parts = {
        "New, no match": report.no_match,
        "New, with a match": report.with_match,
        "Whole job": report.whole_job,
    }
    rows = [
        row(name, one.predicted, one.plain_match_first, one.commonest_word)
        for name, one in parts.items()
        if one.predicted.segments
    ]
    if report.replayed:
        rows.append(row("Whole job, in order", report.replayed))
    return [["", "Segments", "Next word", "Prediction", "Match first", "Commonest word"], *rows]


def _sections(report: Report) -> list[tuple[str, list[Table]]]:
    sections = [("Keys a character", [typing_table(report.typing)])] if report.typing else []
    sections += [(_title(band), _tables(band)) for band in report.bands]
    sections.append(("How far the marks can be trusted", [trust_table(report.trust)]))
    if report.replay:
        sections.append(("Replayed in order", [replay_table(report.replay, report.whole_job)]))
    if report.changes_of_meaning:
        sections.append(("Changes of meaning", [meaning_table(report.changes_of_meaning)]))
    if report.check:
        caught = [(one.kind, one.found, one.pairs) for one in report.check]
        sections.append(("Pairs in which check finds something, by fault", [_shares(caught)]))
    return sections


def _title(band: Band) -> str:
    name = "All bands" if band.name == ALL else f"Band {band.name}"
    plain, paraphrased = band.matches, band.matches_with_paraphrases
    return f"{name}: {plain:,} plain matches, {paraphrased:,} with paraphrases"


def _interval(figure: Figure) -> str:
    return "[{:+.1f}, {:+.1f}]".format(*figure.interval)


def _tables(band: Band) -> list[Table]:
    """They are two so that both fit a terminal."""
    if not band.steps:
        return []
    edits = [["Step", "Edits", "Change", "", "Worse"]]
    scores = [["Step", *(cell for name in band.steps[0].scores for cell in (name, ""))]]
    for step in band.steps:
        is_plain = step.name == PLAIN
        changes = [f"{step.edits.change:+.1f}%", _interval(step.edits), f"{step.worse:.1f}%"]
        edits.append([step.name, f"{step.edits.value:,}", *([""] * 3 if is_plain else changes)])
        scores.append([step.name])
        for figure in step.scores.values():
            scores[-1] += [f"{figure.value:.1f}", "" if is_plain else _interval(figure)]
    return [edits, scores] if band.steps[0].scores else [edits]


def grid(rows: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows)
    return "\n".join("  ".join(line).rstrip() for line in lines)


def _signature(report: Report) -> list[str]:
    return [f"{name}: {signature}" for name, signature in report.signature.items()]


def as_text(report: Report) -> str:
    parts = ["\n".join(_summary(report))]
    for title, tables in _sections(report):
        parts += [title, *map(grid, tables)]
    return "\n\n".join([*parts, _LEGEND, "\n".join(_signature(report))])


def _html_table(rows: Table) -> str:
    head, *body = ([escape(cell) for cell in row] for row in rows)
    lines = [f"<tr><th>{'</th><th>'.join(head)}</th></tr>"]
    lines += [f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in body]
    return f"<table>{''.join(lines)}</table>"


def _chart(band: Band) -> str:
    longest = max((step.edits.value for step in band.steps), default=0) or 1
    return "\n".join(
        f'<dt>{escape(step.name)}</dt><dd><i style="width:{85 * step.edits.value / longest:.1f}%">'
        f"</i>{step.edits.value:,}</dd>"
        for step in band.steps
    )


def _example(outcome: Outcome, edits: EditCounter) -> str:
    rows = [("Source", outcome.source)]
    for label, step in (("Plain match", PLAIN), ("paramatch", DEFAULT)):
        text = outcome.suggestions[step]
        rows.append((f"{label} ({edits(text, outcome.translation)})", text))
    rows.append(("Translation", outcome.translation))
    cells = (f'<dt>{label}</dt><dd dir="auto">{escape(text)}</dd>' for label, text in rows)
    return f'<dl class="example">{"".join(cells)}</dl>'


def as_html(report: Report, outcomes: Sequence[Outcome]) -> str:
    """The outcomes are in random order, so the first are fair examples."""
    edits = EditCounter(report.target_lang)
    examples = [outcome for outcome in outcomes if outcome.suggestions][:_EXAMPLES]
    return Template(files(__package__).joinpath("report.html").read_text("utf-8")).substitute(
        languages=escape(f"{report.source_lang} → {report.target_lang}"),
        summary="\n".join(f"<p>{escape(line)}</p>" for line in _summary(report)),
        chart=_chart(report.bands[0]),
        bands="\n".join(
            f"<section><h2>{title}</h2>{''.join(map(_html_table, tables))}</section>"
            for title, tables in _sections(report)
        ),
        legend=_LEGEND,
        examples="\n".join(_example(outcome, edits) for outcome in examples),
        signature="<br>".join(map(escape, _signature(report))),
    )
