"""Copies all of one memory into another."""

from paramatch.errors import ConflictError, InvalidValueError
from paramatch.languages import Fit, fit
from paramatch.memory.header import write_choices
from paramatch.memory.memory import Memory
from paramatch.memory.references import insert_entries, read_entries
from paramatch.memory.results import Choice, MergeResult
from paramatch.memory.schema import BadRecordError
from paramatch.memory.store import PAGE_ROWS, Revision, select_units
from paramatch.progress import Progress


def merge(memory: Memory, into: Memory, progress: Progress) -> MergeResult:
    """In one transaction. Units of followed files become the other memory's own."""
    _check_languages(memory, into)
    into.load(progress)
    progress = memory.writer.cancellable(progress)
    total, done, after = memory.store.revision().units, 0, 0
    with into.loader.write_lock:
        chosen = into.store.choices()
        pairs = {frozenset((one.a, one.b)) for one in chosen}
        choices = [one for one in memory.store.choices() if frozenset((one.a, one.b)) not in pairs]
        with into.writer.changing() as change, memory.store.view() as reader:
            where = f"id > ? ORDER BY id LIMIT {PAGE_ROWS}"
            while ids := [row[0] for row in select_units(reader, "1", where, [after])]:
                progress("merging", done, total)
                entries = [
                    entry.without_files(entry.unit) for entry in read_entries(reader, ids).values()
                ]
                for unit in (entry.unit for entry in entries):
                    if memory.source_lang != into.source_lang:
                        unit.source_lang = unit.source_lang or memory.source_lang
                    if memory.target_lang != into.target_lang:
                        unit.target_lang = unit.target_lang or memory.target_lang
                with into.store.errors():
                    insert_entries(change, entries)
                done, after = done + len(ids), ids[-1]
            if done != Revision.read(reader).units:
                raise BadRecordError
            write_choices(change.connection, [*chosen, *choices])
            added = select_units(change.connection, "digest", "id > ?", [change.before.last_id])
        if choices:
            into.modeller.install_rules(into.loader)
    edit = into.editor.remember_added((row[1] for row in added), lambda: _unchoose(into, choices))
    return MergeResult(change.added, done - change.added, undo=edit.undo)


def _unchoose(memory: Memory, choices: list[Choice]) -> None:
    if choices:
        with memory.loader.write_lock:
            kept = [one for one in memory.store.choices() if one not in choices]
            with memory.writer.transaction() as connection:
                write_choices(connection, kept)
            memory.modeller.install_rules(memory.loader)


def _check_languages(memory: Memory, into: Memory) -> None:
    if memory is into:
        raise InvalidValueError("into", "is the same memory")
    sides = (memory.source_lang, into.source_lang), (memory.target_lang, into.target_lang)
    if any(min(fit(a, b), fit(b, a)) < Fit.OTHER_REGION for a, b in sides):
        raise ConflictError(
            f"the memory {memory.name!r} is from {memory.source_lang} to {memory.target_lang}, "
            f"and {into.name!r} is from {into.source_lang} to {into.target_lang}"
        )
