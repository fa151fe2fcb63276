"""Corrections, deletions and mass changes, and taking them back."""

import secrets
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace

from paramatch.errors import InvalidValueError
from paramatch.formats.metadata import UNFINISHED
from paramatch.memory.browsing import Filter
from paramatch.memory.change import Change
from paramatch.memory.records import MAX_ID, check_unit, digest, now, valid_ids
from paramatch.memory.references import Entry, insert_entries, read_entries, redate
from paramatch.memory.results import Edit, Preview, Rewording
from paramatch.memory.store import Store
from paramatch.memory.terms import TermChange, TermReplacer
from paramatch.memory.writer import Writer
from paramatch.progress import Progress, silent
from paramatch.units import MAX_SEGMENT_CHARS, Unit

MAX_UNDOS = 50
_IDS_A_STEP = 20_000


@dataclass(slots=True)
class _Step:
    """What an edit did to one unit. It holds no id, since undoing another edit gives new ones."""

    old: Entry | None
    """None if the edit only added."""
    replacement: bytearray | None = None
    """The digest of the unit that took its place."""
    is_new: bool = False
    """Whether the edit made that unit, or found it there."""


class Editor:
    """What it takes to undo an edit is held in RAM only, so removed text is on no disk."""

    def __init__(self, store: Store, writer: Writer) -> None:
        self._store = store
        self._writer = writer
        self._undos: dict[str, tuple[list[_Step], Callable[[], None]]] = {}

    def replace(self, unit_id: int, unit: Unit) -> int:
        check_unit("unit", unit)
        with self._writer.changing() as change:
            entries = read_entries(change.connection, valid_ids([unit_id]))
            if not entries:
                raise InvalidValueError("id", f"there is no unit {unit_id}: it has been removed")
            old = entries[unit_id].unit
            corrected = _corrected(old, unit)
            if digest(corrected) == digest(old):
                change.update(unit_id, corrected)
                return unit_id
            (new_id,) = _substitute(change, entries, {unit_id: corrected})
            redate(change, new_id, corrected.changed or now())
            return new_id

    def delete(self, ids: Iterable[int]) -> Edit:
        with self._writer.changing() as change:
            entries = read_entries(change.connection, valid_ids(ids))
            change.remove(entries)
        return self._remember([_Step(entries[unit_id]) for unit_id in sorted(entries)])

    def preview(self, change: TermChange, limit: int = 200, progress: Progress = silent) -> Preview:
        """How many units `replace_term` would change, and the first of them."""
        preview = Preview(0, [], self._store.revision().last_id)
        for rewording in self._rewordings(change, preview.up_to, progress):
            preview.total += 1
            if len(preview.changes) < limit:
                preview.changes.append(rewording)
        return preview

    def replace_term(
        self,
        change: TermChange,
        up_to: int | None = None,
        skip: Collection[int] = (),
        progress: Progress = silent,
    ) -> Edit:
        """Units keep their dates, or old wording would come to beat recent corrections."""
        skipped = set(skip)
        found = self._rewordings(change, MAX_ID if up_to is None else up_to, progress)
        texts = {one.id: one.reworded for one in found if one.id not in skipped}
        with self._writer.changing() as writing:
            entries = read_entries(writing.connection, list(texts))
            units = {
                unit_id: replace(entry.unit, **{change.side: texts[unit_id]})  # type: ignore[arg-type]
                for unit_id, entry in entries.items()
            }
            ids = _substitute(writing, entries, units)
            progress("replacing", len(ids), len(ids))  # the last chance to cancel
        return self._remember(
            [
                _Step(entries[old_id], digest(unit), new_id > writing.before.last_id)
                for (old_id, unit), new_id in zip(units.items(), ids, strict=True)
            ]
        )

    def undo(self, token: str) -> int:
        """Units come back under new ids. One that has been edited again is left as it is."""
        with self._writer.changing() as change:
            if (edit := self._undos.get(token)) is None:
                raise InvalidValueError("undo", "this edit can no longer be undone")
            steps, undo_the_rest = edit
            execute = change.connection.execute
            returning: list[Entry] = []
            leaving: list[int] = []
            for step in steps:
                if step.replacement is not None:
                    query = "SELECT id FROM unit WHERE digest = ?"
                    if not (row := execute(query, (step.replacement,)).fetchone()):
                        continue
                    for key in step.old.keys if step.old else ():
                        execute("DELETE FROM unit_key WHERE key = ? AND unit = ?", (key, row[0]))
                    leaving += row if step.is_new else ()
                returning += [step.old] if step.old else []
            change.remove(leaving)
            insert_entries(change, returning)
        self.forget([token])
        undo_the_rest()
        return max(len(returning), len(leaving))

    def forget(self, tokens: Iterable[str] | None = None) -> None:
        """Let go of what these edits removed, or of what all did."""
        for token in list(self._undos) if tokens is None else tokens:
            self._undos.pop(token, None)

    def remember_added(self, digests: Iterable[bytes], undo_the_rest: Callable[[], None]) -> Edit:
        steps = [_Step(None, bytearray(one), is_new=True) for one in digests]
        return self._remember(steps, undo_the_rest)

    def _remember(
        self, steps: list[_Step], undo_the_rest: Callable[[], None] = lambda: None
    ) -> Edit:
        token = secrets.token_hex(8)
        self._undos[token] = steps, undo_the_rest
        self.forget(list(self._undos)[:-MAX_UNDOS])
        return Edit(len(steps), token)

    def _rewordings(
        self, change: TermChange, up_to: int, progress: Progress
    ) -> Iterator[Rewording]:
        replacer = TermReplacer(change)
        with_term, values = Filter(**{change.side: change.old}).sql()
        with_source, more_values = Filter(source=change.where_source).sql()
        where = f"id > ? AND id <= ? AND {with_term} AND {with_source} ORDER BY id"
        up_to = min(up_to, self._store.revision().last_id)
        for after in range(0, up_to, _IDS_A_STEP):
            progress("searching", after, up_to)
            parameters = [after, min(after + _IDS_A_STEP, up_to), *values, *more_values]
            for unit_id, source, target in self._store.rows("source, target", where, parameters):
                text = source if change.side == "source" else target
                reworded = replacer.apply(text)
                if reworded != text and reworded.strip() and len(reworded) <= MAX_SEGMENT_CHARS:
                    yield Rewording(unit_id, source, target, reworded)


def _substitute(change: Change, old: Mapping[int, Entry], new: Mapping[int, Unit]) -> list[int]:
    change.remove(new)
    return insert_entries(change, [old[at].without_files(unit) for at, unit in new.items()])


def _corrected(old: Unit, given: Unit) -> Unit:
    """What is not given stays as it was, but a correction is new, and is no draft."""
    values = {field.name: getattr(given, field.name) for field in fields(Unit)}
    unit = replace(old, **{name: value for name, value in values.items() if value is not None})
    unit.changed_by = given.changed_by
    if given.changed in (None, old.changed):
        unit.changed = now()
    if unit.properties and unit.properties == old.properties:
        kept = {name: value for name, value in unit.properties.items() if name != UNFINISHED}
        unit.properties = kept or None
    return unit
