"""Chooses a file's format by its name. A new format is one module and one line here."""

import gzip
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import IO, Any, cast

from paramatch.atomic import replacing
from paramatch.errors import FileError
from paramatch.formats import parallel
from paramatch.formats.packages import PACKAGE_SUFFIXES, is_package, members, suffix_of
from paramatch.formats.reading import OneColumnError, Reading, ReadReport
from paramatch.formats.streams import (
    Stream,
    file_errors,
    inner_suffix,
    is_hidden,
    open_file,
    read_lines,
)
from paramatch.languages import normalise
from paramatch.progress import Progress, silent
from paramatch.units import Unit

XLIFF_SUFFIXES = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", ".txlf")

# Named, not imported, so that a format's library is loaded only when it is used.
READERS = {
    ".tmx": "tmx:read",
    **dict.fromkeys(XLIFF_SUFFIXES, "xliff:read"),
    ".po": "po:read",
    ".tsv": "tsv:read",
    ".csv": "delimited:read",
    ".txt": "delimited:read_tabbed",
    ".xlsx": "xlsx:read",
}
WRITERS = {
    ".tmx": "tmx_writer:write",
    ".tsv": "tsv:write",
    ".csv": "delimited:write",
    ".xlsx": "xlsx:write",
}
ARCHIVES = (".zip", *PACKAGE_SUFFIXES)

AnyPath = str | PathLike[str]


def is_readable(path: AnyPath) -> bool:
    """Whether a file's name is that of a format that can be read."""
    name = Path(path).name
    return not is_hidden(name) and (inner_suffix(name) in READERS or _is_archive(Path(path)))


def read_units(
    path: AnyPath,
    source_lang: str,
    target_lang: str,
    *,
    report: ReadReport | None = None,
    target_path: AnyPath | None = None,
    progress: Progress = silent,
) -> Iterator[Unit]:
    """Stream a file's units. Damage may be found after some have been given: discard those.

    `target_path` is the second of two parallel text files. Progress counts bytes.
    """
    path, report = Path(path), ReadReport() if report is None else report
    reading = Reading(str(path), normalise(source_lang), normalise(target_lang), report)
    if target_path is not None:
        return _read_parallel(path, Path(target_path), reading, progress)
    if _is_archive(path):
        return _read_archive(path, reading, progress)
    return _read_file(path, reading, progress)


def write_units(path: AnyPath, units: Iterable[Unit], source_lang: str, target_lang: str) -> int:
    """Write in the format that the name says, and return the count. A failure changes nothing."""
    path = Path(path)
    writer = WRITERS.get(inner_suffix(path.stem if path.suffix.lower() == ".zip" else path))
    if writer is None:
        raise FileError(path, f"cannot be written: the name must end in {_listed(WRITERS)}")
    languages = normalise(source_lang), normalise(target_lang)
    count = 0

    def counted() -> Iterator[Unit]:
        nonlocal count
        for unit in units:
            count += 1
            yield unit

    with replacing(path) as file, _packed(path, file) as content:
        _load(writer)(content, counted(), *languages)
    return count


def _read_file(path: Path, reading: Reading, progress: Progress) -> Iterator[Unit]:
    with open_file(path, progress) as stream:
        if inner_suffix(path) not in READERS:
            known = _listed([*READERS, *ARCHIVES])
            raise FileError(path, f"is of an unknown format: the name must end in {known}")
        yield from _read_stream(stream, reading)


def _read_archive(path: Path, whole: Reading, progress: Progress) -> Iterator[Unit]:
    has_read = False
    for member, stream in members(path, progress):
        name, suffix = f"{path}/{member}", suffix_of(member)
        if suffix == ".sdltm":
            whole.warn(f"{Path(name).name} was left out: have Trados export this memory as TMX")
            continue
        if is_package(path) and suffix not in (*XLIFF_SUFFIXES, ".tmx"):
            continue  # its originals, skeletons and reports
        if suffix not in READERS:
            whole.warn(f"{Path(name).name} was left out: it is not in a format that holds units")
            continue
        reading = Reading(name, whole.source_lang, whole.target_lang, whole.report)
        try:
            with file_errors(name):
                yield from _read_stream(stream, reading)
        except OneColumnError:
            whole.warn(f"{Path(name).name} was left out: it is not a table")  # such as a read-me
        else:
            has_read = True
    if not has_read:
        raise FileError(path, f"holds no table or memory ending in {_listed(READERS)}")


def _read_stream(stream: Stream, reading: Reading) -> Iterator[Unit]:
    return _finished(_load(READERS[inner_suffix(reading.name)])(stream, reading), reading)


def _read_parallel(path: Path, other: Path, reading: Reading, progress: Progress) -> Iterator[Unit]:
    def lines(path: Path, progress: Progress) -> Iterator[str]:
        with open_file(path, progress) as stream:
            yield from read_lines(stream, str(path))

    units = parallel.read(lines(path, progress), lines(other, silent), str(other), reading)
    return _finished(units, reading)


def _finished(units: Iterator[Unit], reading: Reading) -> Iterator[Unit]:
    units = reading.watching_scripts(units)
    first = next(units, None)
    if first is not None:
        yield first
        yield from units
    reading.finish(has_units=first is not None)


@contextmanager
def _packed(path: Path, file: IO[bytes]) -> Iterator[IO[bytes]]:
    if path.suffix.lower() == ".gz":
        with gzip.GzipFile(path.stem, "wb", 6, file) as gzipped:
            yield cast(IO[bytes], gzipped)
    elif _is_archive(path):
        with (
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
            archive.open(path.stem, "w", force_zip64=True) as member,
        ):
            yield member
    else:
        yield file


def _is_archive(path: Path) -> bool:
    return path.suffix.lower() in ARCHIVES


def _load(name: str) -> Any:
    return resolve_name(f"paramatch.formats.{name}")


def _listed(suffixes: Iterable[str]) -> str:
    *others, last = suffixes
    return f"{', '.join(others)} or {last}"
