"""Findings as text, and as a page that needs nothing but itself."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from itertools import pairwise
from string import Template

from paramatch.matches import Finding, Span

_LEVELS = ((0.6, "serious"), (0.4, "likely"), (0.0, "minor"))
_LIMITS = "A finding is a reason to look, and a segment with none may still be wrong."


@dataclass(frozen=True, slots=True)
class Entry:
    file: str
    place: str
    source: str
    target: str
    findings: list[Finding]


@dataclass(frozen=True, slots=True)
class Report:
    name: str
    source_lang: str
    target_lang: str
    checked: int
    segments: list[Entry]
    """Those with findings, worst first."""


def as_text(report: Report) -> str:
    blocks = []
    for entry in report.segments:
        lines = [f"{entry.file}, {entry.place}", f"  {entry.source}", f"  {entry.target}"]
        lines += [f"  ! {_level(one)}, {one.kind}: {one.message}" for one in entry.findings]
        blocks.append("\n".join(lines))
    return "\n\n".join([*blocks, summary(report)])


def summary(report: Report) -> str:
    kinds = Counter(one.kind for entry in report.segments for one in entry.findings)
    listed = ", ".join(f"{kind} {count:,}" for kind, count in kinds.most_common())
    checked = f"Segments checked: {report.checked:,}. With findings: {len(report.segments):,}"
    return f"{checked} ({listed})." if kinds else f"{checked}."


def as_html(report: Report) -> str:
    return Template(files(__package__).joinpath("report.html").read_text("utf-8")).substitute(
        name=escape(report.name),
        summary=escape(summary(report)),
        segments="\n".join(_article(entry, report) for entry in report.segments),
        limits=_LIMITS,
    )


def _level(finding: Finding) -> str:
    return next(name for least, name in _LEVELS if finding.severity >= least)


def _article(entry: Entry, report: Report) -> str:
    sides = (
        (report.source_lang, _marked(entry.source, (one.source_span for one in entry.findings))),
        (report.target_lang, _marked(entry.target, (one.target_span for one in entry.findings))),
    )
    texts = "".join(f'<p lang="{escape(lang)}" dir="auto">{text}</p>' for lang, text in sides)
    items = "".join(
        f'<li><b class="{_level(one)}">{_level(one)}: {one.kind}</b> {escape(one.message)}</li>'
        for one in entry.findings
    )
    place = escape(f"{entry.file}, {entry.place}")
    return f"<article><h2>{place}</h2><div>{texts}</div><ul>{items}</ul></article>"


def _marked(text: str, spans: Iterable[Span | None]) -> str:
    marked = [span for span in spans if span]
    cuts = sorted({0, len(text), *(edge for span in marked for edge in span)})
    return "".join(
        f"<mark>{escape(text[start:end])}</mark>"
        if any(first <= start < last for first, last in marked)
        else escape(text[start:end])
        for start, end in pairwise(cuts)
    )
