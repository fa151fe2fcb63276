"""The entries of a PO file as gettext reads them, with the places that a fill must change.

No Python library under a licence that fits reads its escapes and its free layout.
"""

import codecs
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from paramatch.errors import FileError
from paramatch.formats.streams import decode
from paramatch.languages import standard_code

Span = tuple[int, int]

# A backslash joins two lines anywhere, even in a comment.
_TOKEN = re.compile(
    r"""(?:[ \t\r\n\f\v]|\\\r?\n)*+(?:
        (?P<comment>\#(?:[^\\\n]++|\\\n?)*+)
        |(?P<string>"(?:[^"\\\n]++|\\\r?\n|\\.)*+")
        |(?P<form>msgstr\s*+\[\s*+[0-9]{1,9}\s*+\])
        |(?P<keyword>\w++)
        |(?P<stray>.)|\Z)""",
    re.VERBOSE | re.ASCII,
)
_ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]+)|(\r?\n)|(.))")
_NAMED = dict(zip('ntbrfva\\"', '\n\t\b\r\f\v\a\\"', strict=True))
_SPELLINGS = {code: f"\\{code:03o}" for code in (*range(32), 127)} | {
    ord(character): f"\\{name}" for name, character in _NAMED.items()
}
_RAW_BYTE = re.compile("[\udc80-\udcff]")
_CHARSET = re.compile(rb'^[^#\n]*?Content-Type:[^\n"]*?charset=\s*([-\w.:]+)', re.I | re.M)
_HEAD_BYTES = 1 << 16


@dataclass(slots=True)
class Entry:
    line: int = 0
    context: str | None = None
    msgid: str = ""
    msgid_plural: str | None = None
    msgstr: list[str] = field(default_factory=list)
    """One text, or one for each plural form."""
    flags: list[str] = field(default_factory=list)
    extracted_comments: list[str] = field(default_factory=list)
    translator_comments: list[str] = field(default_factory=list)
    references: list[str] = field(default_factory=list)
    start: int | None = None
    """Of its first comment or keyword."""
    keyword_start: int = 0
    msgstr_span: Span = (0, 0)
    flag_spans: list[Span] = field(default_factory=list)
    previous_spans: list[Span] = field(default_factory=list)
    """The `#|` lines, which show what a fuzzy translation was made for."""

    @property
    def fuzzy(self) -> bool:
        return "fuzzy" in self.flags

    @property
    def is_copy(self) -> bool:
        """Whether a fuzzy entry only repeats its source."""
        return self.fuzzy and set(self.msgstr) <= {"", self.msgid, self.msgid_plural}


@dataclass(slots=True)
class Catalogue:
    text: str
    encoding: str
    header_entry: Entry | None
    entries: list[Entry]
    """Without the header, and without obsolete ones."""

    def stated(self, name: str) -> str:
        header = self.header_entry.msgstr[0] if self.header_entry else ""
        found = re.search(rf"^[ \t]*{name}:(.*)", header, re.IGNORECASE | re.MULTILINE)
        return found[1].strip() if found else ""

    @property
    def source_lang(self) -> str | None:
        return standard_code(self.stated("X-Source-Language"))

    @property
    def target_lang(self) -> str | None:
        return standard_code(self.stated("Language"))


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def quoted(text: str) -> str:
    return f'"{text.translate(_SPELLINGS)}"'


def parse(content: bytes, name: str) -> Catalogue:
    encoding = _encoding(content)
    text = decode(content, encoding, name)
    if "\n" not in text:
        text = text.replace("\r", "\n")
    entries = list(_Parser(text, encoding.removesuffix("-sig"), name).entries())
    header = next((one for one in entries if not one.msgid and one.context is None), None)
    return Catalogue(text, encoding, header, [one for one in entries if one is not header])


def _encoding(content: bytes) -> str:
    if (marked := json.detect_encoding(content)) != "utf-8":
        return marked
    # The header's lines may be wrapped anywhere.
    declared = _CHARSET.search(re.sub(rb'(?<!\\n)"\s++"', b"", content[:_HEAD_BYTES]))
    label = declared[1].decode() if declared else "utf-8"
    try:
        return codecs.lookup(label).name if '\\"'.encode(label) == b'\\"' else "utf-8"
    except (LookupError, UnicodeError):
        return "utf-8"  # a template says CHARSET


class _Parser:
    def __init__(self, text: str, encoding: str, name: str) -> None:
        self._text, self._name = text, name
        self._encoding = "utf-8" if encoding.startswith("utf") else encoding
        self._tokens = _TOKEN.finditer(text)
        self._line, self._counted = 1, 0
        self._token = _Token("end", "", 0, 0)
        self._advance()

    def entries(self) -> Iterator[Entry]:
        entry = Entry()
        while (token := self._token).kind != "end":
            if entry.start is None:
                entry.start = token.start
            if token.kind == "comment":
                self._advance()
                if re.match(r"#~\s*[^\s|#]", token.text):
                    entry = Entry()  # the comments so far were an obsolete entry's
                else:
                    _take_comment(entry, token)
            elif self._strings_after("domain") is not None:
                entry = Entry()
            else:
                yield self._message(entry)
                entry = Entry()

    def _message(self, entry: Entry) -> Entry:
        entry.keyword_start = self._token.start
        self._line += self._text.count("\n", self._counted, entry.keyword_start)
        entry.line, self._counted = self._line, entry.keyword_start
        entry.context = self._strings_after("msgctxt")
        entry.msgid = self._required("msgid")
        entry.msgid_plural = self._strings_after("msgid_plural")
        start = self._token.start
        if entry.msgid_plural is None:
            entry.msgstr = [self._required("msgstr")]
        else:
            while not entry.msgstr or self._token.kind == "form":
                entry.msgstr.append(self._required(f"msgstr[{len(entry.msgstr)}]"))
        entry.msgstr_span = start, self._last_end
        return entry

    def _required(self, keyword: str) -> str:
        if (text := self._strings_after(keyword)) is not None:
            return text
        if self._token.kind == "end":
            raise self._fault(f"ends before the {keyword} of this entry: it is cut short")
        raise self._fault(f"a keyword is unknown or out of place: {keyword} should come here")

    def _strings_after(self, keyword: str) -> str | None:
        if self._token.text != keyword:
            return None
        self._advance()
        start, parts = self._token.start, []
        while self._token.kind == "string":
            spelt = self._token.text[1:-1]
            # gettext holds each string as C does, so a NUL ends it.
            parts.append(_ESCAPE.sub(self._unescaped, spelt).partition("\0")[0])
            self._advance()
        if not parts:
            raise self._fault(f"{keyword} has no quoted text after it")
        text = "".join(parts)
        try:
            if _RAW_BYTE.search(text):
                return text.encode(self._encoding, "surrogateescape").decode(self._encoding)
        except UnicodeError:
            cause = f"its escaped bytes are not {self._encoding.upper()} text"
            raise self._fault(cause, start) from None
        return text

    def _unescaped(self, escape: re.Match[str]) -> str:
        octal, hexadecimal, line_break, name = escape.groups()
        if octal or hexadecimal:
            byte = int(octal, 8) & 0xFF if octal else int(hexadecimal[-2:], 16)
            return chr(byte if byte < 0x80 else 0xDC00 + byte)
        if line_break:
            return ""
        if name not in _NAMED:
            raise self._fault(
                f"\\{name} is no escape that gettext knows; a backslash is written \\\\"
            )
        return _NAMED[name]

    def _advance(self) -> None:
        self._last_end = self._token.end
        found = next(self._tokens, None)
        if found is None or found.lastgroup is None:
            self._token = _Token("end", "", self._last_end, self._last_end)
            return
        kind, text = found.lastgroup, found[found.lastgroup]
        if kind == "form":
            text = f"msgstr[{int(text[:-1].partition('[')[2])}]"
        elif kind == "comment":
            text = text.rstrip("\r")
        start = found.start(kind)
        self._token = _Token(
            kind, text, start, start + len(text) if kind == "comment" else found.end()
        )
        if kind == "stray":
            raise self._fault(
                "is not valid PO: is a quotation mark missing, or the file cut short?"
            )

    def _fault(self, cause: str, at: int | None = None) -> FileError:
        line = self._text.count("\n", 0, self._token.start if at is None else at) + 1
        return FileError(self._name, cause, line)


def _take_comment(entry: Entry, token: _Token) -> None:
    kind, text = token.text[1:2], token.text[2:].replace("\\\n", "").strip()
    if kind in (",", "!"):
        entry.flags += filter(None, re.split(r"[\s,]+", re.sub(r"range:\s+", "range:", text)))
        entry.flag_spans.append((token.start, token.end))
    elif kind == ".":
        entry.extracted_comments.append(text)
    elif kind == ":":
        entry.references += text.split()
    elif kind == "|":
        entry.previous_spans.append((token.start, token.end))
    elif kind != "~":
        entry.translator_comments.append(token.text[1:].strip())
