"""Saying whom a project is for, which takes its translations to that client's memory."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from paramatch.clients import confirming, kinds, marks
from paramatch.clients.register import WITHHELD, Confirmed, Record, Register
from paramatch.errors import InvalidValueError
from paramatch.memory import Library, Memory

_NOT_STORED = (
    "This folder came with translations from a project for another client. They stay out of this "
    "client's memory, unless you change them."
)


def attach(
    library: Library,
    register: Register,
    record: Record,
    client: str | None,
    references: list[str] | None,
) -> list[str]:
    """Both are ids, and a new client brings its last `references` by default. Returns warnings."""
    original = None if record.asked else marks.find_original(register, record)
    if original and (
        original.client != client or not (client or references == original.references)
    ):
        original = None  # the offer was declined
    if references is None:
        references = record.references
        if client and client != record.client:
            earlier = (other.references for other in register.records() if other.client == client)
            references = [*next(earlier, []), *([] if record.client else references)]
    moved = original if original and marks.has_left(original) else None
    warnings = []
    if client != record.client or moved:
        warnings = _change_client(library, register, record, client, moved)
    if original:
        register.copy_choices(original.owner, record.owner)
    references = [one for one in dict.fromkeys(references) if one != client]
    register.update(record, client=client, references=references, asked=True, chosen=time.time())
    if moved:
        register.update(record, keys_saved=record.keys_saved + moved.keys_saved)
        forget(library, register, moved)
    return warnings


def forget(library: Library, register: Register, record: Record) -> None:
    """Drop a project and the memories made for it. What it gave to a client stays there."""
    register.remove(record)
    _delete_unused(library, register, [record.own, *record.tm.values()])


def _change_client(
    library: Library, register: Register, record: Record, client: str | None, moved: Record | None
) -> list[str]:
    """The new memory is filled before the old one is emptied, so a crash loses nothing."""
    before, entries = replace(record), register.confirmed(record)
    held_by = before.client or before.own
    old = library.get(held_by) if held_by else None
    translations = confirming.stored(old, record, entries) if old else []
    # A project that has moved goes on revising the units that it gave from its old place.
    inherited = register.confirmed(moved) if moved and client else {}
    foreign = _of_another_client(register, record, client)
    register.set_confirmed(record, dict.fromkeys(entries) | inherited | foreign)
    own = kinds.create_own(library, record) if translations and not client else None
    register.update(record, client=client, own=own, lineage=(moved or record).lineage)
    if holder := client or own:
        confirming.confirm(register, record, library.get(holder), translations)
    if old and before.client:
        confirming.withdraw(old, before, entries)
    if not before.client:
        if old and holder:
            _copy_paraphrase_choices(old, library.get(holder))
        if client:
            register.copy_choices(record.id, client)
            register.forget_owner(record.id)
        _delete_unused(library, register, [before.own])
    came_along = foreign.keys() & entries.keys()
    if any(foreign[place].wording == entries[place].wording for place in came_along):
        return [_NOT_STORED]
    return []


def _of_another_client(
    register: Register, record: Record, client: str | None
) -> dict[str, Confirmed]:
    """A folder that was copied as a template still holds the translations of the last job."""
    if not client or (original := marks.find_original(register, record)) is None:
        return {}
    return {
        place: Confirmed(entry.wording, WITHHELD, [])
        for place, entry in register.confirmed(original).items()
        if original.client not in (None, client) or entry.unit == WITHHELD
    }


def _copy_paraphrase_choices(old: Memory, new: Memory) -> None:
    for chosen in old.chosen_paraphrases():
        with suppress(InvalidValueError):  # the other memory may cut its words otherwise
            new.choose_paraphrase(chosen.a, chosen.b, chosen.choice)


def _delete_unused(library: Library, register: Register, ids: Iterable[str | None]) -> None:
    """One made by paramatch 0.1 stays, as a project not opened since may have it attached."""
    attached = {one for record in register.records() for one in record.references}
    names = kinds.names_by_id(library)
    for one in ids:
        if one in names and one not in attached and not kinds.former_name(names[one]):
            library.delete(names[one])
