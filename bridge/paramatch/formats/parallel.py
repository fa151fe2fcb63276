"""Two text files in which each line translates the same line of the other."""

from collections.abc import Iterator
from itertools import zip_longest

from paramatch.errors import FileError
from paramatch.formats.reading import Reading
from paramatch.units import Unit


def read(
    sources: Iterator[str], targets: Iterator[str], target_name: str, reading: Reading
) -> Iterator[Unit]:
    for number, (source, target) in enumerate(zip_longest(sources, targets), 1):
        if not (source or "").strip() and not (target or "").strip():
            continue
        if source is None or target is None:
            names = (reading.name, target_name)
            longer, shorter = names if target is None else reversed(names)
            cause = f"goes on after {shorter} has ended; both files must have the same lines"
            raise FileError(longer, cause, number)
        source, target = source.rstrip("\r\n"), target.rstrip("\r\n")
        if reading.accepts(source, target, number):
            yield Unit(source, target, origin=reading.name)
