"""A unit as a row of cells, escaped where a format or a spreadsheet would change it.

Only a row marked in the `escaped` column is unescaped, so other people's backslashes are safe.
"""

import re

from paramatch.errors import LimitError
from paramatch.formats.columns import EXPORTED
from paramatch.formats.limits import MAX_LINE_CHARS
from paramatch.formats.metadata import to_json
from paramatch.units import Context, Unit

_FORMULA = re.compile(r"""[\s"]*[=+\-@＝＋－＠]|[\t\r]""")
_NAMED = {"\t": "t", "\n": "n", "\r": "r", "\\": "\\"}
_UNNAMED = {name: character for character, name in _NAMED.items()}
_ESCAPE = re.compile(r"\\(?:u(?![dD][89a-fA-F])([0-9a-fA-F]{4})|([tnr\\]))")


def header_row(source_lang: str, target_lang: str) -> list[str]:
    return [source_lang, target_lang, *EXPORTED]


def unit_row(unit: Unit, unsafe: re.Pattern[str], *, guard_formulas: bool) -> list[str]:
    """`unsafe` finds the characters that the format cannot hold."""
    context = unit.context or Context()
    texts = (
        *(unit.source, unit.target, unit.source_lang, unit.target_lang),
        *(context.previous, context.next, context.key),
        *(unit.created, unit.created_by, unit.changed, unit.changed_by),
    )
    nested = (unit.notes, unit.properties, unit.source_codes, unit.target_codes)
    cells = [text or "" for text in texts]
    cells += [to_json(value) if value else "" for value in nested]
    cells.append(unit.origin or "")
    if any(c and (unsafe.search(c) or (guard_formulas and _FORMULA.match(c))) for c in cells):
        cells = [*(_escape(cell, unsafe, guard_formulas) for cell in cells), "yes"]
    else:
        cells.append("")
    if sum(map(len, cells)) > MAX_LINE_CHARS // 3:  # quoting may double it
        raise LimitError(f"the unit {unit.source[:40]!r} is too long for a row; export it as TMX")
    return cells


def _escape(cell: str, unsafe: re.Pattern[str], guard_formulas: bool) -> str:
    cell = unsafe.sub(
        lambda found: "\\" + _NAMED.get(found[0], f"u{ord(found[0]):04x}"),
        cell.replace("\\", "\\\\"),
    )
    return f"'{cell}" if cell.startswith("'") or (guard_formulas and _FORMULA.match(cell)) else cell


def as_text(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unescape(cell: str) -> str:
    return _ESCAPE.sub(
        lambda found: chr(int(found[1], 16)) if found[1] else _UNNAMED[found[2]],
        cell.removeprefix("'"),
    )
