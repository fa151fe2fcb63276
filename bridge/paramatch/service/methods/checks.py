"""Checks of one translation, of a project and of a whole memory."""

from dataclasses import dataclass

from paramatch import checking
from paramatch.clients.delivery import ProjectFinding, check_project
from paramatch.matches import Finding, Term
from paramatch.memory import Conflict
from paramatch.service.calls import Call, SearchCall
from paramatch.service.methods.projects import Translations
from paramatch.service.registry import Pace, method
from paramatch.service.values import FullPath, Languages, Limit, Name, Names
from paramatch.units import StoredUnit


@dataclass(slots=True)
class Findings:
    findings: list[Finding]


@dataclass(slots=True)
class ProjectFindings:
    findings: list[ProjectFinding]


@dataclass(slots=True)
class FaultyUnit:
    unit: StoredUnit
    findings: list[Finding]


@dataclass(slots=True)
class CleanUp:
    faults: list[FaultyUnit]
    conflicts: list[Conflict]


@method("check", Pace.READ)
def check(
    call: SearchCall,
    memories: Names,
    source: str,
    target: str,
    glossary: tuple[Term, ...] = (),
    job: Name | None = None,
    languages: Languages | None = None,
) -> Findings:
    """Find what seems wrong in a translation."""
    searched = call.memories(memories, languages)
    return Findings(checking.check(searched, source, target, glossary, job))


@method("project.check", Pace.LONG)
def check_segments(
    call: Call, project: FullPath, segments: Translations, glossary: tuple[Term, ...] = ()
) -> ProjectFindings:
    """Check segments of a project against its memories, leaving out what was dismissed."""
    record, shown = call.projects.record(project), call.projects.open(project)
    memories = call.memories(shown.searched, (shown.source_lang, shown.target_lang))
    register = call.projects.register
    return ProjectFindings(
        check_project(register, record, shown.job, memories, segments, glossary, call.progress)
    )


@method("memory.clean_up", Pace.LONG, "checking")
def clean_up(call: Call, memory: Name, limit: Limit = 200) -> CleanUp:
    """List a memory's faulty units, and its sources with conflicting translations, worst first."""
    loaded = call.loaded(memory)
    faults: list[FaultyUnit] = []
    for checked in checking.check_memory(loaded, progress=call.progress):
        # The conflicts show those that are only inconsistent, side by side.
        findings = [one for one in checked.findings if one.kind != "inconsistent"]
        if findings and len(faults) < limit:
            units = loaded.browse(before=checked.id + 1, limit=1).units
            faults += [FaultyUnit(unit, findings) for unit in units if unit.id == checked.id]
    faults.sort(key=lambda fault: -fault.findings[0].severity)
    return CleanUp(faults, loaded.conflicts(limit, call.progress))
