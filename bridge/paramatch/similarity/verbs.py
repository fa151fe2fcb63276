"""Classes of verbs from VerbNet, which stands in for the patterns of PDEV."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from paramatch.errors import FileError
from paramatch.formats.streams import file_errors
from paramatch.metrics.resources.lines import lines_of
from paramatch.text.tokens import fold


def read_verb_classes(path: Path) -> dict[str, list[str]]:
    """From the folder of VerbNet's XML files, or from a table of verb, tab, class."""
    classes: dict[str, set[str]] = defaultdict(set)
    for verb, name in _from_xml(path) if path.is_dir() else _from_table(path):
        classes[fold(verb)].add(name)
    if not classes:
        raise FileError(path, "lists no verbs")
    return {verb: sorted(names) for verb, names in classes.items()}


def _from_xml(folder: Path) -> Iterator[tuple[str, str]]:
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    for path in sorted(folder.glob("*.xml")):
        try:
            with file_errors(path):
                root = etree.fromstring(path.read_bytes(), parser)
        except etree.XMLSyntaxError as error:
            raise FileError(path, error.msg, error.lineno) from None
        yield from ((member.get("name", ""), path.stem) for member in root.iter("MEMBER"))


def _from_table(path: Path) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(lines_of(path), 1):
        cells = [cell.strip() for cell in line.split("\t")]
        if any(cells) and [cell.lower() for cell in cells[:2]] != ["verb", "class"]:
            if len(cells) < 2:
                raise FileError(path, "needs a verb, a tab and the verb's class", number)
            yield cells[0], cells[1]
