"""A project's translations in a memory: one wording for each place, and a revision replaces it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from xxhash import xxh3_128_hexdigest

from paramatch.clients.register import Confirmed, Record, Register
from paramatch.errors import InvalidValueError
from paramatch.matches import Span
from paramatch.memory import Memory
from paramatch.memory.records import check_unit, context_parts
from paramatch.units import Context, Unit


@dataclass(frozen=True, slots=True)
class TranslatedSegment:
    source: str
    target: str
    """Empty, if the translation was taken back."""
    context: Context | None = None
    """Only for a translation that holds in one place, and not wherever its source stands."""
    changed: str | None = None
    changed_by: str | None = None
    document: str | None = None
    guesses: list[Span] | None = None
    """Guesses in the target that were inserted and never touched. Null keeps those known."""

    @property
    def place(self) -> str:
        return digest(self.source, *context_parts(self.context))

    @property
    def is_empty(self) -> bool:
        return not (self.source.strip() and self.target.strip())


def digest(*texts: str | None) -> str:
    joined = "".join(f"{len(text or '')} {text or ''}" for text in texts)
    return xxh3_128_hexdigest(joined.encode(errors="surrogatepass"))


def confirm(
    register: Register,
    record: Record,
    memory: Memory,
    translations: Iterable[TranslatedSegment],
    *,
    whole: bool = False,
) -> list[str]:
    """Store what is new, and return a warning for each translation that cannot be stored.

    What was stored once is not stored again, so a unit that was corrected or deleted in the memory
    stays so. The register is written last: after a crash, the work is simply repeated.
    """
    given = {one.place: one for one in translations}
    known = register.confirmed(record, None if whole else given)
    entries: dict[str, Confirmed | None] = {}
    units: dict[str, Unit] = {}
    warnings = []
    withdrawn = [place for place, one in given.items() if one.is_empty and place in known]
    for place, one in given.items():
        before = known.get(place)
        if before and before.wording == digest(one.target):
            if one.guesses not in (None, before.guesses):
                entries[place] = before._replace(guesses=one.guesses or [])
        elif not one.is_empty:
            try:
                check_unit("a translation's", unit := _unit(record, one))
                units[place] = unit
            except InvalidValueError as error:
                warnings.append(f"A translation was not stored, as it {error.cause}")
    absent = list(known.keys() - given.keys())
    if units:
        ids = memory.add(units.values(), _keys(record, units))
        for place, unit_id in zip(units, ids, strict=True):
            one = given[place]
            entries[place] = Confirmed(digest(one.target), unit_id, one.guesses or [])
    if record.client is None:
        # It holds nothing but this project, though it may have from before there was a register.
        stale = {known[place].unit for place in [*withdrawn, *absent, *units] if place in known}
        if whole and not known:
            stale = {unit_id for unit_id, *_ in memory.pairs()}
        if stale := stale - {entry.unit for entry in entries.values() if entry}:
            memory.remove(stale)
    if withdrawn:
        memory.remove_keyed(_keys(record, withdrawn))
    # What is absent stays with a client, since the folder may have been emptied for the next job.
    register.set_confirmed(record, entries | dict.fromkeys([*withdrawn, *absent]))
    return list(dict.fromkeys(warnings))


def stored(
    memory: Memory, record: Record, entries: Mapping[str, Confirmed]
) -> list[TranslatedSegment]:
    """The project's translations as a memory holds them, but for those changed there since."""
    found = []
    for entry in entries.values():
        if (unit := memory.unit(entry.unit)) and digest(unit.target) == entry.wording:
            project, _, document = (unit.origin or "").partition("/")
            history = unit.changed, unit.changed_by, document if project == record.name else None
            found.append(
                TranslatedSegment(unit.source, unit.target, unit.context, *history, entry.guesses)
            )
    return found


def withdraw(memory: Memory, record: Record, places: Iterable[str]) -> None:
    memory.remove_keyed(_keys(record, places))


def _keys(record: Record, places: Iterable[str]) -> list[str]:
    return [f"{record.lineage}/{place}" for place in places]


def _unit(record: Record, translation: TranslatedSegment) -> Unit:
    project = record.name.encode(errors="replace").decode()  # a folder's name need not be text
    return Unit(
        translation.source,
        translation.target,
        context=translation.context,
        changed=translation.changed or datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        changed_by=translation.changed_by,
        properties={"project": project},
        origin=f"{project}/{translation.document}" if translation.document else project,
    )
