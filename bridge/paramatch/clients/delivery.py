"""The checks of a project before it is delivered."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields

from paramatch.checking import check_all
from paramatch.clients.confirming import TranslatedSegment, digest
from paramatch.clients.register import Confirmed, Record, Register
from paramatch.matches import Finding, Term
from paramatch.memory import Memory
from paramatch.progress import Progress, silent
from paramatch.units import MAX_SEGMENT_CHARS


@dataclass(slots=True)
class ProjectFinding(Finding):
    segment: int = field(kw_only=True)
    """The segment's position among those that were checked."""
    key: str = field(kw_only=True)
    """Stands for this finding in this wording, wherever it recurs."""


def check_project(
    register: Register,
    record: Record,
    job: str | None,
    memories: Sequence[Memory],
    segments: Sequence[TranslatedSegment],
    glossary: Sequence[Term] = (),
    progress: Progress = silent,
) -> list[ProjectFinding]:
    """What `check_all` finds, and the guesses never touched, less what was dismissed."""
    dismissed = register.dismissed(record.owner)
    confirmed = register.confirmed(record, {one.place for one in segments})
    wanted = {at: one for at, one in enumerate(segments) if _can_be_checked(one)}
    pairs = [(one.source, one.target) for one in wanted.values()]
    checked = {one.id: one.findings for one in check_all(memories, pairs, glossary, job, progress)}
    found = []
    for position, (at, one) in enumerate(wanted.items()):
        findings = [*checked.get(position, ()), *_guesses(one, confirmed.get(one.place))]
        for finding in findings:
            if (key := _key(one, finding)) not in dismissed:
                values = (getattr(finding, each.name) for each in fields(Finding))
                found.append(ProjectFinding(*values, segment=at, key=key))
    return found


def _can_be_checked(segment: TranslatedSegment) -> bool:
    longest = max(len(segment.source), len(segment.target))
    return not segment.is_empty and longest <= MAX_SEGMENT_CHARS


def _guesses(segment: TranslatedSegment, confirmed: Confirmed | None) -> list[Finding]:
    spans = segment.guesses
    if spans is None and confirmed and confirmed.wording == digest(segment.target):
        spans = confirmed.guesses
    findings = []
    for start, end in spans or ():
        words = segment.target[start:end].strip()
        what = f"“{words}” was a guess" if words else "Words were taken out here by a guess"
        findings.append(Finding("guess", f"{what}, and it was never touched.", None, (start, end)))
    return findings


def _key(segment: TranslatedSegment, finding: Finding) -> str:
    """Not of the message, which may quote figures that change as the memory grows."""
    spans = f"{finding.source_span} {finding.target_span}"
    return digest(segment.source, segment.target, finding.kind, spans)
