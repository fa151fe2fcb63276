"""The packages in which Trados and memoQ send a job: zips of bilingual files and much else."""

import io
import zipfile
from collections.abc import Iterator, Mapping
from copy import copy
from pathlib import Path, PurePosixPath

from paramatch.formats.limits import MAX_DOCUMENT_BYTES, check_unpacked
from paramatch.formats.streams import (
    STAGE,
    Stream,
    check_archive,
    is_hidden,
    open_file,
    open_member,
    read_whole,
)
from paramatch.progress import Progress, silent

PACKAGE_SUFFIXES = (".sdlppx", ".sdlrpx", ".mqxlz", ".mqout", ".mqback")

_INNER_ARCHIVE = ".mqxlz"


def is_package(path: Path) -> bool:
    return path.suffix.lower() in PACKAGE_SUFFIXES


def suffix_of(member: str) -> str:
    return PurePosixPath(member).suffix.lower()


def members(path: Path, progress: Progress = silent) -> Iterator[tuple[str, Stream]]:
    """The name and content of each file in a zip, and in the memoQ documents inside it."""
    with open_file(path, silent) as file, zipfile.ZipFile(file) as archive:
        check_archive(str(path), archive)
        unpacked = total = sum(member.file_size for member in _files(archive))
        done = 0

        def on_read(position: int) -> None:
            progress(STAGE, done + position, total)

        for member in _files(archive):
            with open_member(archive, member, on_read) as stream:
                name = _name(member)
                if suffix_of(name) != _INNER_ARCHIVE:
                    yield name, stream
                else:
                    content = read_whole(stream, f"{path}/{name}", MAX_DOCUMENT_BYTES)
                    with zipfile.ZipFile(io.BytesIO(content)) as inner:
                        check_archive(f"{path}/{name}", inner)
                        unpacked += sum(one.file_size for one in _files(inner))
                        check_unpacked(str(path), unpacked, archive.start_dir)
                        for one in _files(inner):
                            with open_member(inner, one, lambda _: None) as inner_stream:
                                yield f"{name}/{_name(one)}", inner_stream
            done += member.file_size


def with_members(package: bytes, replacements: Mapping[str, bytes], folder: str = "") -> bytes:
    """The package with other content in these members, and all else as it was."""
    packed = io.BytesIO()
    holders = {str(parent) for name in replacements for parent in PurePosixPath(name).parents}
    with zipfile.ZipFile(io.BytesIO(package)) as old, zipfile.ZipFile(packed, "w") as new:
        new.comment = old.comment
        for member in old.infolist():
            name = folder + _name(member)
            content = replacements[name] if name in replacements else old.read(member)
            if name in holders and suffix_of(name) == _INNER_ARCHIVE and not folder:
                content = with_members(content, replacements, f"{name}/")
            same = copy(member)
            same.filename = member.orig_filename  # Trados parts folders with a backslash
            new.writestr(same, content)
    return packed.getvalue()


def _files(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [one for one in archive.infolist() if not one.is_dir() and not is_hidden(_name(one))]


def _name(member: zipfile.ZipInfo) -> str:
    return member.filename.replace("\\", "/")
