"""A report as text, and as a page that needs nothing but itself."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template

from paramatch.evaluation.bootstrap import change
from paramatch.evaluation.edits import EditCounter
from paramatch.evaluation.report import ALL, Band, Figure, Report
from paramatch.evaluation.trial import DEFAULT, PLAIN, Outcome

_EXAMPLES = 20
_LEGEND = (
    "Edits are the words and marks to change to reach the real translation. Worse is the share of"
    " suggestions that need more of them than the plain match. Brackets hold the 95% interval of"
    " the change from the plain match."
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
        f"Paraphrases take the matches at 70 or over from {gains.plain_at_70:,} to {gains.at_70:,}"
        f" ({change(gains.plain_at_70, gains.at_70):+.1f}%). New full matches: {gains.new_full:,};"
        f" confirmed: {gains.new_full_confirmed:,};"
        f" confirmed and in need of no edit: {gains.new_full_confirmed_unedited:,}."
    )
    return lines


def _title(band: Band) -> str:
    name = "All bands" if band.name == ALL else f"Band {band.name}"
    plain, paraphrased = band.matches, band.matches_with_paraphrases
    return f"{name}: {plain:,} plain matches, {paraphrased:,} with paraphrases"


def _interval(figure: Figure) -> str:
    return "[{:+.1f}, {:+.1f}]".format(*figure.interval)


def _tables(band: Band) -> list[list[list[str]]]:
    """Each is a header and its rows. They are two so that both fit a terminal."""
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


def _grid(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows)
    return "\n".join("  ".join(line).rstrip() for line in lines)


def _signature(report: Report) -> list[str]:
    return [f"{name}: {signature}" for name, signature in report.signature.items()]


def as_text(report: Report) -> str:
    parts = ["\n".join(_summary(report))]
    for band in report.bands:
        parts += [_title(band), *map(_grid, _tables(band))]
    return "\n\n".join([*parts, _LEGEND, "\n".join(_signature(report))])


def _html_table(rows: list[list[str]]) -> str:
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
            f"<section><h2>{_title(band)}</h2>{''.join(map(_html_table, _tables(band)))}</section>"
            for band in report.bands
        ),
        legend=_LEGEND,
        examples="\n".join(_example(outcome, edits) for outcome in examples),
        signature="<br>".join(map(escape, _signature(report))),
    )
