"""The lines of a resource or a file of pairs."""

from collections.abc import Iterator
from pathlib import Path

from paramatch.formats.streams import open_file, read_lines
from paramatch.progress import silent


def lines_of(path: Path) -> Iterator[str]:
    """With their endings. The file may be gzipped."""
    with open_file(path, silent) as stream:
        yield from read_lines(stream, str(path))
