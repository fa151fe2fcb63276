"""OmegaT projects and their clients. Each method names a project by its folder."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from paramatch.clients import Former, Project, Restored, TranslatedSegment
from paramatch.clients.kinds import names_by_id
from paramatch.matches import Term
from paramatch.protocol import MAX_MEMORIES, MAX_UNITS
from paramatch.service.calls import Call
from paramatch.service.parameters import NARROWER, Flat
from paramatch.service.registry import Pace, method
from paramatch.service.settings import read_settings
from paramatch.service.values import FullPath, LongText, Moment, Name, Natural

NARROWER[TranslatedSegment] = {
    "source": LongText,  # one that is too long to store must not keep the others out
    "target": LongText,
    "changed": Moment | None,
    "guesses": list[tuple[Natural, Natural]] | None,
}
Translations = Annotated[list[TranslatedSegment], Field(max_length=MAX_UNITS)]


@dataclass(slots=True)
class KnownProject:
    name: str
    folder: str
    client: str | None


@dataclass(slots=True)
class KnownProjects:
    projects: list[KnownProject]


@dataclass(slots=True)
class Closed:
    closed: bool


@dataclass(slots=True)
class Forgotten:
    forgotten: bool


@dataclass(slots=True)
class Dismissed:
    dismissed: bool


@method("project.open", Pace.READ)
def open_project(call: Call, project: FullPath, former: Former | None = None) -> Project:
    """Say whom a project is for, and which memories to search for it."""
    return call.projects.open(project, former)


@method("project.refresh", Pace.LONG)
def refresh(call: Call, project: FullPath) -> Project:
    """Read what has changed in a project's tm folder."""
    return call.projects.refresh(project, call.progress)


@method("project.set", Pace.WRITE)
def attach(
    call: Call,
    project: FullPath,
    client: str | None = None,
    references: Annotated[list[Name], Field(max_length=MAX_MEMORIES - 200)] | None = None,
    accept_offer: bool = False,
) -> Project:
    """Choose a project's client and reference memories."""
    return call.projects.attach(project, client, references, accept_offer)


@method("project.confirm", Pace.WRITE)
def confirm(call: Call, project: FullPath, units: Translations, whole: bool = False) -> Project:
    """Store a project's translations. A revision replaces the earlier wording."""
    return call.projects.confirm(project, units, whole)


@method("project.block", Pace.WRITE)
def block(
    call: Call, project: FullPath, wording: Annotated[Term, Flat], blocked: bool = True
) -> Project:
    """Keep repairs from using a wording for this client, or allow it again."""
    return call.projects.block(project, wording, blocked)


@method("project.dismiss", Pace.WRITE)
def dismiss(call: Call, project: FullPath, key: Name, dismissed: bool = True) -> Dismissed:
    """Show a finding no more for this client, or show it again."""
    call.projects.dismiss(project, key, dismissed)
    return Dismissed(dismissed)


@method("project.count_keys", Pace.WRITE)
def count_keys(
    call: Call, project: FullPath, keys: Annotated[int, Field(ge=-(10**9), le=10**9)]
) -> Project:
    """Add to the count of keys that predictions saved in a project."""
    return call.projects.count_keys(project, keys)


@method("project.close", Pace.WRITE)
def close(call: Call, project: FullPath) -> Closed:
    """Unload a project's own memories, and stop watching its folder."""
    call.projects.close(project)
    return Closed(True)


@method("project.forget", Pace.WRITE)
def forget(call: Call, project: FullPath) -> Forgotten:
    """Drop a project's attachments and its own memories. Its client's memory keeps all."""
    return Forgotten(call.projects.forget(project) > 0)


@method("project.restore", Pace.WRITE)
def restore(call: Call, path: FullPath | None = None) -> Restored:
    """Bring back the clients and choices of projects from a daily backup."""
    return call.projects.restore(read_settings(call.service.home).backups, path)


@method("project.list", Pace.READ)
def list_projects(call: Call) -> KnownProjects:
    """List the projects of which something is remembered."""
    names = names_by_id(call.library)
    return KnownProjects(
        [
            KnownProject(record.name, record.folder, names.get(record.client or ""))
            for record in call.projects.register.records()
        ]
    )
