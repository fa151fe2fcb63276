"""A project as its editor is told of it, with each memory under its present name."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from paramatch.clients import marks
from paramatch.clients.kinds import can_share, names_by_id
from paramatch.clients.register import Record, Register
from paramatch.matches import Term
from paramatch.memory import Library


@dataclass(slots=True)
class Offer:
    """The attachments of the project that this one was moved or copied from."""

    folder: str
    moved: bool
    client: str | None
    references: list[str]


@dataclass(slots=True)
class Project:
    name: str
    folder: str
    source_lang: str
    target_lang: str
    client: str | None
    asked: bool
    """Its translator has said whom it is for."""
    clients: list[str]
    """Those that it could be for, the one chosen last first."""
    references: list[str]
    tm: list[str]
    job: str | None
    """The memory that takes its translations: the client's, or else one of its own."""
    searched: list[str]
    blocked: list[Term]
    offer: Offer | None
    keys_saved: int
    warnings: list[str] = field(default_factory=list)


def view(library: Library, register: Register, record: Record) -> Project:
    names = names_by_id(library)

    def named(ids: Iterable[str | None]) -> list[str]:
        return list(dict.fromkeys(names[one] for one in ids if one in names))

    offer = None
    if not record.asked and (original := marks.find_original(register, record)):
        client, references = names.get(original.client or ""), named(original.references)
        if client or references:
            offer = Offer(original.folder, marks.has_left(original), client, references)
    others = register.records()
    job = record.client or record.own
    return Project(
        name=record.name,
        folder=record.folder,
        source_lang=record.source_lang,
        target_lang=record.target_lang,
        client=names.get(record.client or ""),
        asked=record.asked,
        clients=named(o.client for o in others if can_share(record, o.source_lang, o.target_lang)),
        references=named(record.references),
        tm=named(record.tm.values()),
        job=names.get(job or ""),
        searched=named([job, *record.tm.values(), *record.references]),
        blocked=register.blocked(record.owner),
        offer=offer,
        keys_saved=record.keys_saved,
    )
