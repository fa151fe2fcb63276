"""Reading and writing translators' files."""

from paramatch.formats.files import is_readable, read_units, write_units
from paramatch.formats.reading import ReadReport

__all__ = ["ReadReport", "is_readable", "read_units", "write_units"]
