"""How much a file may ask of the reader. docs/files.md states these."""

from paramatch.errors import LimitError

MIB = 1 << 20

MAX_LINE_CHARS = 1_000_000
MAX_TAG_DEPTH = 50
MAX_PAIRS_IN_UNIT = 100
MAX_MARKUP_IN_UNIT = 500_000
MAX_TMX_UNIT_BYTES = 8 * MIB
MAX_XLIFF_UNIT_BYTES = 256 * MIB  # Trados embeds the whole original before the first unit
MAX_PO_BYTES = 64 * MIB
MAX_DOCUMENT_BYTES = 512 * MIB  # of a job that is held whole
MAX_SHARED_STRINGS_BYTES = 512 * MIB
MAX_WORKBOOK_PART_BYTES = 64 * MIB
MAX_ZIP_MEMBERS = 10_000

ALWAYS_UNPACKED_BYTES = 32 * MIB
MAX_PACKING_RATIO = 250
MAX_UNPACKED_BYTES = 32 << 30


def past_limit(name: str, cause: str, line: int | None = None) -> LimitError:
    return LimitError(f"{name}: {cause}" if line is None else f"{name}, line {line}: {cause}")


def check_unpacked(name: str, unpacked: int, packed: int) -> None:
    if unpacked > MAX_UNPACKED_BYTES:
        raise past_limit(name, f"unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 30} GB")
    if unpacked > max(ALWAYS_UNPACKED_BYTES, packed * MAX_PACKING_RATIO):
        raise past_limit(
            name,
            f"unpacks to more than the limit of {MAX_PACKING_RATIO} times its size; "
            "if you trust it, unpack it first",
        )
