"""The paragraphs of documents in one language. Formatting is not counted."""

import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from lxml import etree, html

from paramatch.errors import FileError
from paramatch.formats.limits import MAX_DOCUMENT_BYTES, MIB, past_limit
from paramatch.formats.streams import Stream, check_archive, read_lines, read_whole
from paramatch.formats.xmlstream import Element, local_name

PLAIN_SUFFIXES = (".txt", ".utf8")  # the second is how OmegaT is told the encoding
_HTML_SPACES = re.compile(r"[ \t\r\n]+")
_HTML_INLINE = {
    *("a", "abbr", "b", "bdi", "bdo", "big", "cite", "code", "del", "dfn", "em", "font", "i"),
    *("img", "ins", "kbd", "mark", "q", "s", "samp", "small", "span", "strong", "sub", "sup"),
    *("time", "tt", "u", "var", "wbr"),
}
_WORD_PARTS = r"word/(document\d*|footnotes|endnotes|header\d*|footer\d*)\.xml"
_BLANKS = {"tab": "\t", "br": "\n", "cr": "\n", "line-break": "\n", "s": " ", "noBreakHyphen": "-"}
# Deleted text, field codes, comments, and the second copy of a text box.
_UNSEEN = {
    *("del", "moveFrom", "instrText", "Fallback", "pPr", "posOffset", "align"),
    *("pctWidth", "pctHeight", "tracked-changes", "annotation", "note-citation", "binary-data"),
}


def unwrapped(lines: Iterable[str]) -> Iterator[str]:
    for _, paragraph in groupby(lines, str.isspace):
        yield "\n".join(line.rstrip("\r\n") for line in paragraph)


def _office(stream: Stream, name: str, parts: str) -> Iterator[str]:
    with zipfile.ZipFile(stream) as archive:
        check_archive(name, archive)
        members = [member for member in archive.infolist() if re.fullmatch(parts, member.filename)]
        if not members:
            raise FileError(name, "is not the kind of document that its name says")
        for member in sorted(members, key=lambda member: member.filename):
            if member.file_size > MAX_DOCUMENT_BYTES:
                raise past_limit(name, f"has text past the limit of {MAX_DOCUMENT_BYTES // MIB} MB")
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
            try:
                root = etree.fromstring(archive.read(member), parser)
            except etree.XMLSyntaxError as error:
                raise FileError(name, f"is damaged in {member.filename}: {error.msg}") from None
            for paragraph in root.iter("{*}p", "{*}h"):
                if _UNSEEN.isdisjoint(map(local_name, paragraph.iterancestors())):
                    yield _own_text(paragraph)


def _own_text(element: Element) -> str:
    """Without that of the paragraphs inside it, such as footnotes and text boxes."""
    texts = [element.text or ""]
    for child in element.iterchildren("*"):
        name = local_name(child)
        if name not in ("p", "h") and name not in _UNSEEN:
            texts.append(_BLANKS.get(name) or _own_text(child))
        texts.append(child.tail or "")
    return "".join(texts)


def _html(stream: Stream, name: str) -> Iterator[str]:
    content = read_whole(stream, name, MAX_DOCUMENT_BYTES)
    # HTML's own default is Latin-1, which no page that declares nothing means today.
    declared = (
        content.startswith((b"\xff\xfe", b"\xfe\xff")) or b"charset" in content[:2048].lower()
    )
    parser = html.HTMLParser(
        encoding=None if declared else "utf-8", remove_comments=True, remove_pis=True
    )
    root = etree.fromstring(content, parser) if content.strip() else None
    for fault in parser.error_log.filter_from_fatals():
        raise FileError(name, f"cannot be read: {fault.message}", fault.line)
    if root is None:
        return
    etree.strip_elements(root, "script", "style", with_tail=False)
    texts: list[str] = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if element.tag not in _HTML_INLINE:
            yield _HTML_SPACES.sub(" ", "".join(texts))
            texts.clear()
        texts.append((element.text if event == "start" else element.tail) or "")


PARAGRAPH_READERS: dict[str, Callable[[Stream, str], Iterator[str]]] = {
    **dict.fromkeys(PLAIN_SUFFIXES, read_lines),
    ".md": read_lines,
    ".html": _html,
    ".htm": _html,
    ".docx": lambda stream, name: _office(stream, name, _WORD_PARTS),
    ".odt": lambda stream, name: _office(stream, name, r"(content|styles)\.xml"),
}
