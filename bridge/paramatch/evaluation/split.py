"""Which rows of a corpus are held out of its memory."""

from collections.abc import Hashable, Sequence

from paramatch.units import Unit

ONE_IN = 8
BLOCK_ROWS = 50
FEWEST_DOCUMENTS = 200
_DOCUMENT_PROPERTIES = ("document", "Txt::Doc. No.", "file", "column 3")


def document_of(unit: Unit) -> str:
    """The document that a property names, as a table's third column does, or else the file."""
    properties = unit.properties or {}
    return str(next((properties[p] for p in _DOCUMENT_PROPERTIES if p in properties), unit.origin))


def held_out(documents: Sequence[Hashable]) -> list[bool]:
    """For each row, given its document, whether it is held out.

    That is every eighth document, in order of appearance, or every eighth block of 50 rows where
    there are under 200 documents. To tune, split the remaining rows again.
    """
    numbers = {document: n for n, document in enumerate(dict.fromkeys(documents))}
    if len(numbers) >= FEWEST_DOCUMENTS:
        return [numbers[document] % ONE_IN == ONE_IN - 1 for document in documents]
    # A memory of under 400 rows still gives up an eighth.
    block = max(1, min(BLOCK_ROWS, len(documents) // ONE_IN))
    return [row // block % ONE_IN == ONE_IN - 1 for row in range(len(documents))]
