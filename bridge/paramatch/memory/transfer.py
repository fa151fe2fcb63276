"""Units from a file into a store, and from a store into a file."""

from collections.abc import Iterator
from os import PathLike

from paramatch.errors import printable
from paramatch.formats import ReadReport, read_units, write_units
from paramatch.memory.results import ImportResult
from paramatch.memory.schema import BadRecordError
from paramatch.memory.store import PAGE_ROWS, Store
from paramatch.memory.writer import Writer
from paramatch.progress import Progress
from paramatch.units import Unit

AnyPath = str | PathLike[str]


def import_file(
    store: Store, writer: Writer, path: AnyPath, target_path: AnyPath | None, progress: Progress
) -> ImportResult:
    report = ReadReport()
    languages = store.source_lang, store.target_lang
    with writer.changing() as change:
        units = read_units(
            path, *languages, report=report, target_path=target_path, progress=progress
        )
        count = len(change.add(units))
    warnings = list(map(printable, report.warnings))
    return ImportResult(change.added, count - change.added, report.skipped, warnings)


def export(store: Store, path: AnyPath, progress: Progress) -> int:
    before = store.revision()

    def units() -> Iterator[Unit]:
        done = 0
        for _, unit in store.units():
            if done % PAGE_ROWS == 0:
                progress("exporting", done, before.units)
            yield unit
            done += 1
        with store.errors():
            if done < before.units and store.revision().removed == before.removed:
                raise BadRecordError  # damage can hide rows from SQLite

    return write_units(path, units(), store.source_lang, store.target_lang)
