"""Strict, streaming XML that fetches nothing and mends only what it can without loss.

libxml2's own `recover` mode is never used: it deletes text and does not say so.
"""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from typing import Any, Literal

from lxml import etree

from paramatch.errors import FileError, ParamatchError
from paramatch.formats.limits import MAX_MARKUP_IN_UNIT, MIB, past_limit
from paramatch.formats.reading import Reading
from paramatch.formats.streams import CHUNK_BYTES, Stream

Element = etree._Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_CONTROLS = bytes(code for code in range(32) if code not in b"\t\n\r")
_SEPARATORS = b"\x0b\x0c\x1c\x1d\x1e"  # these stand between words, so a space takes their place
_REFERENCE = (
    rb"&#(?:x0{0,8}(?:1[0-9a-f]|[0-8bcef]|fff[ef])|0{0,8}(?:[0-8]|1[124-9]|2[0-9]|3[01]|6553[45]));"
)
_FORBIDDEN_REFERENCE = re.compile(_REFERENCE, re.IGNORECASE)
_FORBIDDEN_BYTES = re.compile(
    rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]|" + _REFERENCE, re.IGNORECASE
)
_LONGEST_REFERENCE = 16
_DECLARED = re.compile(rb"""(?:\xef\xbb\xbf)?\s*<\?xml[^>]*?encoding\s*=\s*["']([-\w.]+)""")
_PREDEFINED_ENTITIES = {"lt", "gt", "amp", "apos", "quot"}
_BARE_AMPERSAND = "a bare & must be written &amp;"
_HINTS = {
    "ERR_ENTITYREF_SEMICOL_MISSING": _BARE_AMPERSAND,
    "ERR_NAME_REQUIRED": "a bare & must be written &amp;, and a bare < must be written &lt;",
    "ERR_TAG_NOT_FINISHED": "the file is cut short, or still being written",
    "ERR_INVALID_ENCODING": "the file is not in the encoding that it declares",
}


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def line_of(element: Element) -> int | None:
    line: Any = element.sourceline
    return int(line) if line else None


def escape(text: str) -> str:
    """Text as XML holds it. A parser would turn a bare carriage return into a line feed."""
    text = FORBIDDEN.sub(" ", text)
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")
    )


def quote(value: str) -> str:
    escaped = escape(value).replace('"', "&quot;").replace("\n", "&#10;").replace("\t", "&#9;")
    return f'"{escaped}"'


def parse_fragment(markup: str) -> Element | None:
    """One element from a string, or None if it is not well-formed."""
    if not re.match(r"<\w", markup):  # so no DOCTYPE
        return None
    try:
        return etree.fromstring(
            markup.encode(errors="replace"),
            etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True),
        )
    except etree.XMLSyntaxError:
        return None


def without_forbidden(text: str) -> str:
    return _FORBIDDEN_BYTES.sub(b"", text.encode()).decode()


def xml_encoding(head: bytes, name: str) -> str:
    """The parser cannot decode for us, since forbidden characters must go before it sees them."""
    if (marked := json.detect_encoding(head)) != "utf-8":
        return marked
    declared = _DECLARED.match(head)
    label = declared[1].decode() if declared else "utf-8"
    try:
        # Had the file been UTF-16, its declaration could not have been read as ASCII.
        return codecs.lookup(label).name if "<?".encode(label, "replace") == b"<?" else "utf-8"
    except (LookupError, UnicodeError):
        raise FileError(name, f"declares an unknown encoding, {label}", 1) from None


class XmlStream:
    """Parses a chunk at a time. Call `took_units` whenever the tree has been pruned."""

    def __init__(
        self,
        stream: Stream,
        reading: Reading,
        event: Literal["start", "end"],
        tags: tuple[str, ...],
        max_unit_bytes: int,
        rewrite: Callable[[bytes], bytes] = bytes,
    ) -> None:
        self._rewrite = rewrite
        self._stream = stream
        self._reading = reading
        self._max_unit_bytes = max_unit_bytes
        self._line = 1
        self._held_bytes = self._held_markup = 0
        self._entities_checked = False
        self.root: Element | None = None
        self._parser: Any = etree.XMLPullParser(
            events=(event,),
            tag=[f"{{*}}{tag}" for tag in tags],
            encoding="utf-8",
            resolve_entities=False,
            load_dtd=False,
            no_network=True,
            remove_comments=True,
            remove_pis=True,
            huge_tree=max_unit_bytes > 8 * MIB,
        )

    def __iter__(self) -> Iterator[list[Element]]:
        """The wanted elements of each chunk. `root` is set for the last list."""
        try:
            for chunk in self._utf8_chunks():
                mended = self._mend(chunk)
                self._line += chunk.count(b"\n")
                self._parser.feed(self._rewrite(mended))
                self._held_bytes += len(chunk)
                yield self._events()
                if self._held_bytes:
                    self._check_held(chunk)
            self.root = self._parser.close()
        except etree.XMLSyntaxError as error:
            raise self._first_fault() or FileError(
                self._reading.name, f"is empty or not XML: {error.msg}"
            ) from None
        yield self._events()

    def took_units(self) -> None:
        self._held_bytes = self._held_markup = 0

    def _events(self) -> list[Element]:
        if fault := self._first_fault():
            raise fault
        elements = [element for _, element in self._parser.read_events()]
        if elements and not self._entities_checked:
            self._entities_checked = True
            dtd = elements[0].getroottree().docinfo.internalDTD
            if dtd is not None and {e.name for e in dtd.entities()} - _PREDEFINED_ENTITIES:
                raise FileError(
                    self._reading.name, "declares XML entities, which are never expanded", 1
                )
        return elements

    def _check_held(self, chunk: bytes) -> None:
        self._held_markup += chunk.count(b"<") + chunk.count(b'="') + chunk.count(b"='")
        if self._held_bytes > self._max_unit_bytes:
            limit = f"{self._max_unit_bytes // MIB} MB"
        elif self._held_markup > MAX_MARKUP_IN_UNIT:
            limit = f"{MAX_MARKUP_IN_UNIT:,} tags and attributes"
        else:
            return
        raise past_limit(
            self._reading.name, f"no unit ends within the limit of {limit}", self._line
        )

    def _first_fault(self) -> ParamatchError | None:
        for entry in self._parser.feed_error_log:
            kind, message = entry.type_name, entry.message.strip()
            if kind == "ERR_RESOURCE_LIMIT" or "Excessive depth" in message:
                cause = f"is past a limit on nesting or size: {message.partition(',')[0]}"
                return past_limit(self._reading.name, cause, entry.line)
            if entry.level >= etree.ErrorLevels.ERROR or kind == "WAR_UNDECLARED_ENTITY":
                hint = f" ({_HINTS[kind]})" if kind in _HINTS else ""
                return FileError(self._reading.name, f"damaged XML: {message}{hint}", entry.line)
        return None

    def _utf8_chunks(self) -> Iterator[bytes]:
        """Chunks that end with a tag if they can, and never inside a character reference."""
        encoding = xml_encoding(self._stream.peek(1024), self._reading.name)
        decoder = None if "utf-8" in encoding else codecs.getincrementaldecoder(encoding)()
        rest, is_first = b"", True
        while True:
            data = self._stream.read(CHUNK_BYTES)
            chunk = rest + (self._transcode(decoder, data, encoding) if decoder else data)
            # libxml2 2.11, which lxml has on Windows, obeys the declaration whatever it is told.
            if is_first and (declared := _DECLARED.match(chunk)):
                chunk = chunk[: declared.start(1)] + b"utf-8" + chunk[declared.end(1) :]
            is_first = False
            if not data:
                yield chunk
                return
            if not (cut := chunk.rfind(b">") + 1):
                tail = max(0, len(chunk) - _LONGEST_REFERENCE)
                cut = max(chunk.rfind(start, tail) for start in (b"&", b"<", b"\xef"))
            chunk, rest = (chunk, b"") if cut < 0 else (chunk[:cut], chunk[cut:])
            yield chunk

    def _transcode(self, decoder: codecs.IncrementalDecoder, data: bytes, encoding: str) -> bytes:
        try:
            return decoder.decode(data, final=not data).encode()
        except UnicodeError as error:
            before = data[: getattr(error, "start", 0)].decode(encoding, "replace")
            raise FileError(
                self._reading.name,
                f"is cut short, or holds bytes that are not {encoding.upper()}",
                self._line + before.count("\n"),
            ) from None

    def _mend(self, chunk: bytes) -> bytes:
        """Take out the characters that XML forbids. The usual chunk is only scanned."""
        if (
            len(chunk.translate(None, _CONTROLS)) == len(chunk)
            and not (b"#" in chunk and _FORBIDDEN_REFERENCE.search(chunk))
            and not (b"\xef" in chunk and (b"\xef\xbf\xbe" in chunk or b"\xef\xbf\xbf" in chunk))
        ):
            return chunk
        line, counted = self._line, 0

        def replacement(found: re.Match[bytes]) -> bytes:
            nonlocal line, counted
            line += chunk.count(b"\n", counted, found.start())
            counted = found.start()
            if chunk.startswith(b"\0\0", counted):
                # A crash leaves runs of zeros where units used to be.
                raise FileError(self._reading.name, "is damaged or not XML: it holds zeros", line)
            code = _code_point(found[0])
            is_separator = code < 32 and code in _SEPARATORS
            action = "replaced with a space" if is_separator else "removed"
            cause = f"repaired: the control character U+{code:04X}, which XML forbids, was {action}"
            self._reading.warn(cause, line)
            return b" " if is_separator else b""

        return _FORBIDDEN_BYTES.sub(replacement, chunk)


def _code_point(found: bytes) -> int:
    if not found.startswith(b"&#"):
        return ord(found.decode())
    return int(found[3:-1], 16) if found[2:3] in b"xX" else int(found[2:-1])
