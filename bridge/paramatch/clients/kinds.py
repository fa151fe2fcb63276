"""What each memory is for, and how the memories of clients and projects are made and named."""

import itertools
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from paramatch.clients.register import Record
from paramatch.errors import ConflictError, InvalidValueError
from paramatch.languages import Fit, fit
from paramatch.memory import Library, Memory

Kind = Literal["client", "reference", "project", "tm"]

_LONGEST_STEM = 150
# How the plugin of paramatch 0.1 named a project's memories.
_FORMER_NAME = re.compile(r"omegat-(?:(.+)-)?([0-9a-f]{12})(-tm(?:-penalty-([0-9]+))?)?")


class Label(NamedTuple):
    title: str
    kind: Kind


class FormerName(NamedTuple):
    project: str
    project_id: str
    penalty: int | None
    """Of a memory of the `tm` folder."""


def former_name(name: str) -> FormerName | None:
    if not (found := _FORMER_NAME.fullmatch(name)):
        return None
    return FormerName(found[1] or found[2], found[2], int(found[4] or 0) if found[3] else None)


def names_by_id(library: Library) -> dict[str, str]:
    return {folder.id: folder.name for folder in library.catalog.folders()}


def labels(library: Library, records: Iterable[Record]) -> dict[str, Label]:
    """By the name of each memory."""
    kinds: dict[str | None, Kind] = {}
    projects: dict[str | None, str] = {}
    for record in records:
        kinds |= dict.fromkeys(record.tm.values(), "tm")
        kinds.setdefault(record.own, "project")
        kinds[record.client] = "client"
        projects |= dict.fromkeys([record.own, *record.tm.values()], record.name)
    found = {}
    for memory_id, name in names_by_id(library).items():
        label = Label(name, "reference")
        if former := former_name(name):
            project = projects.get(memory_id, former.project)
            is_own = former.penalty is None
            label = Label(own_name(project, former.penalty), "project" if is_own else "tm")
        found[name] = Label(label.title, kinds.get(memory_id, label.kind))
    return found


def own_name(project: str, penalty: int | None) -> str:
    """Of the memory of a project's translations, or of its `tm` files with a penalty."""
    part = "project" if penalty is None else f"tm, penalty {penalty}" if penalty else "tm"
    return f"{project} ({part})"


def create_own(library: Library, record: Record, penalty: int | None = None) -> str:
    """The id of a memory that is always new, since two projects may have one name."""
    stem = "".join(filter(str.isprintable, record.name))[:_LONGEST_STEM]
    taken = set(names_by_id(library).values())
    stems = itertools.chain([stem], (f"{stem} {number}" for number in itertools.count(2)))
    name = next(name for each in stems if (name := own_name(each, penalty)) not in taken)
    return (
        library.open(name, record.source_lang, record.target_lang, penalty=penalty or 0).info().id
    )


def open_client(library: Library, record: Record, client: str, known: dict[str, Label]) -> str:
    """The id of the client's memory for the project's languages, which is made if it is new."""
    client = client.strip()
    clients = {name.casefold(): name for name, label in known.items() if label.kind == "client"}
    for name in (client, f"{client} ({record.source_lang} to {record.target_lang})"):
        name = name if name in known else clients.get(name.casefold(), name)
        if name not in known:
            return library.open(name, record.source_lang, record.target_lang).info().id
        if known[name].kind in ("project", "tm"):
            raise InvalidValueError("client", f"{name!r} is a project's memory; name the client")
        memory = library.get(name)
        if can_share(record, memory.source_lang, memory.target_lang):
            return memory.info().id
    raise ConflictError(f"the memory {client!r} is for other languages than this project")


def can_share(record: Record, source_lang: str, target_lang: str) -> bool:
    """Whether the project's translations belong among these: fr-CA's do not among fr-FR's."""
    targets = fit(record.target_lang, target_lang), fit(target_lang, record.target_lang)
    return fit(record.source_lang, source_lang) >= Fit.OTHER_REGION and max(targets) >= Fit.BARE


def check_reference(record: Record, memory: Memory) -> None:
    fits = fit(record.source_lang, memory.source_lang), fit(record.target_lang, memory.target_lang)
    if min(fits) == Fit.NONE:
        raise InvalidValueError(
            "references",
            f"{memory.name!r} is from {memory.source_lang} to {memory.target_lang}, and the "
            f"project from {record.source_lang} to {record.target_lang}",
        )
