"""Bytes and lines out of plain, gzipped and zipped files, within the limits."""

import codecs
import gzip
import io
import json
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any, TypeAlias

from paramatch.errors import FileError
from paramatch.formats.limits import (
    MAX_LINE_CHARS,
    MAX_ZIP_MEMBERS,
    MIB,
    check_unpacked,
    past_limit,
)
from paramatch.formats.sharing import open_shared
from paramatch.progress import Progress

CHUNK_BYTES = 1 << 16
STAGE = "importing"

Stream: TypeAlias = "io.BufferedReader[Any]"

# zipfile raises the last two for a damaged version number and a damaged name.
_UNPACKING_ERRORS = (
    *(EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile),
    *(NotImplementedError, UnicodeDecodeError),
)

# A byte that cannot be decoded becomes a NUL, which no text holds, so that its line can be named.
codecs.register_error("paramatch-nul", lambda error: ("\0", error.end))


class _Metered(io.RawIOBase):
    """Tells `on_read` how far a stream has been read."""

    def __init__(self, stream: IO[bytes] | gzip.GzipFile, on_read: Callable[[int], None]) -> None:
        self._stream = stream
        self._on_read = on_read

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._stream.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        self._on_read(self._stream.tell())
        return len(data)


@contextmanager
def file_errors(name: str | Path) -> Iterator[None]:
    try:
        yield
    except _UNPACKING_ERRORS as error:
        raise FileError(name, f"damaged, incomplete or not what its name says: {error}") from error
    except OSError as error:
        raise FileError(name, error.strerror or str(error)) from error


def inner_suffix(name: str | Path) -> str:
    """The extension that tells the format: `.tmx` for `a.TMX.gz`."""
    return Path(re.sub(r"\.gz$", "", str(name).lower())).suffix


def is_hidden(name: str) -> bool:
    """Office's lock files and macOS's resource forks bear the extension of the real file."""
    return PurePosixPath(name).name.startswith(("~$", "._", ".~lock."))


@contextmanager
def open_file(path: Path, progress: Progress) -> Iterator[Stream]:
    """The content of a plain or gzipped file."""
    with file_errors(path):
        if path.exists() and not path.is_file():
            raise FileError(path, "is a folder or a device, not a file")
        size = path.stat().st_size
        progress(STAGE, 0, size)
        with open(path, "rb", opener=open_shared) as file:
            gzipped = path.suffix.lower() == ".gz"

            def on_read(position: int) -> None:
                if gzipped:
                    check_unpacked(str(path), position, file.tell())
                progress(STAGE, min(file.tell(), size), size)

            content = gzip.GzipFile(fileobj=file) if gzipped else file
            yield io.BufferedReader(_Metered(content, on_read), CHUNK_BYTES)


def check_archive(name: str, archive: zipfile.ZipFile) -> None:
    """Trust the sizes that a zip declares, since zipfile never unpacks past them."""
    members = archive.infolist()
    if len(members) > MAX_ZIP_MEMBERS:
        raise past_limit(name, f"holds more than the limit of {MAX_ZIP_MEMBERS:,} files")
    # Members may overlap or overstate their packed size, so measure the archive itself.
    check_unpacked(name, sum(member.file_size for member in members), archive.start_dir)
    for member in members:
        if member.flag_bits & 1:
            raise FileError(name, "is protected by a password; unpack it first")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise FileError(name, "is packed by an unusual method; unpack it first")


@contextmanager
def open_member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, on_read: Callable[[int], None]
) -> Iterator[Stream]:
    with archive.open(member) as content:
        yield io.BufferedReader(_Metered(content, on_read), CHUNK_BYTES)


def read_whole(stream: Stream, name: str, limit: int) -> bytes:
    content = io.BytesIO()
    while chunk := stream.read(CHUNK_BYTES):
        content.write(chunk)
        if content.tell() > limit:
            raise past_limit(name, f"is larger than the limit of {limit // MIB} MB for its format")
    return content.getvalue()


def decode(content: bytes, encoding: str, name: str) -> str:
    try:
        text = content.decode(encoding, "paramatch-nul")
    except (LookupError, UnicodeError):
        raise FileError(name, f"declares an unknown encoding, {encoding}") from None
    if (at := text.find("\0")) >= 0:
        cause = f"is cut short, or holds bytes that are not {encoding.upper()} text"
        raise FileError(name, cause, text.count("\n", 0, at) + 1)
    return text


def encode_like(text: str, encoding: str, original: bytes, errors: str = "strict") -> bytes:
    """The inverse of `decode`. Python's own "utf-16" would not keep the order of the bytes."""
    if encoding == "utf-16" and original.startswith(codecs.BOM_UTF16_BE):
        return codecs.BOM_UTF16_BE + text.encode("utf-16-be", errors)
    return text.encode(encoding, errors)


def read_lines(stream: Stream, name: str) -> Iterator[str]:
    """Lines with their endings, from UTF-8, UTF-16 or UTF-32."""
    encoding = json.detect_encoding(stream.peek(4))
    text = io.TextIOWrapper(stream, encoding, errors="paramatch-nul", newline="")
    number = 0
    while line := text.readline(MAX_LINE_CHARS + 1):
        number += 1
        if "\0" in line:
            raise FileError(
                name,
                "is not Unicode text: it is in another encoding, or cut short. "
                "Save it as UTF-8 (in Excel, as CSV UTF-8)",
                number,
            )
        if len(line) > MAX_LINE_CHARS:
            raise past_limit(name, f"is over the limit of {MAX_LINE_CHARS:,} characters", number)
        yield line
