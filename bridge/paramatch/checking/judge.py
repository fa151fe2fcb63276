"""Joins what the models, the glossary and earlier translations have against a pair."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from paramatch.checking.consistency import against_each_other, against_memories
from paramatch.checking.glossary import Glossary, glossary_of
from paramatch.checking.unedited import UneditedMatches
from paramatch.errors import InvalidValueError
from paramatch.learning.findings import findings
from paramatch.matches import Finding, Term
from paramatch.memory import Memory
from paramatch.memory.queries import by_languages, ensemble_of
from paramatch.memory.records import check_text
from paramatch.progress import Progress, silent


@dataclass(frozen=True, slots=True)
class Checked:
    id: int
    """The pair's position, or the unit's id."""
    source: str
    target: str
    findings: list[Finding]
    """Worst first."""


def check(
    memories: Sequence[Memory],
    source: str,
    target: str,
    glossary: Sequence[Term] = (),
    job: str | None = None,
) -> list[Finding]:
    """Worst first. `job` names the memory whose wording counts before the others'."""
    check_text("source", source)
    check_text("target", target)
    judge = Judge(memories, glossary, job)
    found = judge.findings(source, target) + against_memories(judge.memories, source, target, job)
    return _worst_first(found)


def check_all(
    memories: Sequence[Memory],
    pairs: Sequence[tuple[str, str]],
    glossary: Sequence[Term] = (),
    job: str | None = None,
    progress: Progress = silent,
) -> list[Checked]:
    """The pairs that have findings, worst first. They are also compared with each other."""
    judge = Judge(memories, glossary, job, pairs)
    among = against_each_other(pairs)
    known: dict[tuple[str, str], list[Finding]] = {}
    checked = []
    for at, pair in enumerate(pairs):
        progress("checking", at, len(pairs))
        if pair not in known:
            check_text(f"pairs[{at}].source", pair[0])
            check_text(f"pairs[{at}].target", pair[1])
            other_wording = among.get(pair) or against_memories(judge.memories, *pair, job)
            known[pair] = _worst_first(judge.findings(*pair) + other_wording)
        checked.append(Checked(at, *pair, known[pair]))
    return _with_findings(checked)


def check_memory(
    memory: Memory, glossary: Sequence[Term] = (), progress: Progress = silent
) -> list[Checked]:
    """Its units that have findings, worst first, each judged by all the others."""
    judge = Judge([memory], glossary)
    units = list(memory.pairs())
    among = against_each_other([(source, target) for _, source, target in units])
    checked = []
    for done, (unit_id, source, target) in enumerate(units):
        progress("checking", done, len(units))
        if found := judge.findings(source, target) + among.get((source, target), []):
            checked.append(Checked(unit_id, source, target, _worst_first(found)))
    return _with_findings(checked)


class Judge:
    """Finds all but other translations of the same source.

    The languages are those of the job's memory, or else of the first.
    """

    def __init__(
        self,
        memories: Sequence[Memory],
        terms: Sequence[Term] = (),
        job: str | None = None,
        pairs: Sequence[tuple[str, str]] = (),
    ) -> None:
        if not memories:
            raise InvalidValueError("memories", "name at least one, which gives the languages")
        first = next((memory for memory in memories if memory.name == job), memories[0])
        self.memories = next(group for group in by_languages(memories) if first in group)
        self._job = job
        self._unedited = UneditedMatches(self.memories, job, pairs)
        self._glossary: Glossary = glossary_of(tuple(terms), first.source_lang, first.target_lang)

    def findings(self, source: str, target: str) -> list[Finding]:
        found = findings(ensemble_of(self.memories, source, self._job), source, target)
        if any(one.kind == "untranslated" for one in found):
            return found
        found += self._unedited.findings(source, target, found)
        return _worst_first(self._glossary.overrule(found, source, target))


def _worst_first(found: Iterable[Finding]) -> list[Finding]:
    return sorted(found, key=lambda one: -one.severity)


def _with_findings(checked: Iterable[Checked]) -> list[Checked]:
    faulty = (one for one in checked if one.findings)
    return sorted(faulty, key=lambda one: -one.findings[0].severity)
