"""One source translated in two ways."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from paramatch.learning.findings import quoted
from paramatch.matches import Finding, MatchOptions
from paramatch.memory import Memory
from paramatch.text.forms import fold
from paramatch.text.tags import TAG

_SAME_SOURCE = MatchOptions(limit=20, min_similarity=1, use_paraphrases=False)
_IN_JOB, _IN_REFERENCE = 0.35, 0.2


def against_memories(
    memories: Sequence[Memory], source: str, target: str, job: str | None
) -> list[Finding]:
    """A memory objects if it lacks this wording. The job's has it already, so any other counts."""
    for memory in sorted(memories, key=lambda memory: memory.name != job):
        found = memory.search(source, _SAME_SOURCE)
        stored = [one.target for one in found if one.source == source and not one.unfinished]
        others = [text for text in stored if wording(text) != wording(target)]
        if others and memory.name == job:
            return [_finding(others[0], "elsewhere for this client", _IN_JOB)]
        if others and others == stored and target.strip():
            return [_finding(others[0], "in the memory", _IN_REFERENCE)]
    return []


def against_each_other(pairs: Iterable[tuple[str, str]]) -> dict[tuple[str, str], list[Finding]]:
    """The pairs whose source is translated otherwise at least as often."""
    targets: dict[str, Counter[str]] = defaultdict(Counter)
    for source, target in pairs:
        targets[source][target] += 1
    found = {}
    for source, counts in targets.items():
        if len(counts) < 2:
            continue
        wordings: dict[str, list[str]] = defaultdict(list)
        for target in counts.elements():
            wordings[wording(target)].append(target)
        wordings.pop("", None)
        ranked = sorted(wordings.values(), key=len, reverse=True)
        for own in ranked if len(ranked) > 1 else ():
            other = ranked[own is ranked[0]]
            if len(other) >= len(own):
                finding = _finding(other[0], "elsewhere", _IN_JOB)
                found.update({(source, target): [finding] for target in own})
    return found


def wording(text: str) -> str:
    """Capitals, marks, spacing and tags make no other translation."""
    return "".join(filter(str.isalnum, fold(TAG.sub("", text))))


def _finding(other: str, where: str, severity: float) -> Finding:
    message = f"The same source is translated {where} as {quoted(other)}."
    return Finding("inconsistent", message, severity=severity)
