"""Puts fills into a PO file, and changes no line but their `msgstr` and flags."""

import re
from pathlib import Path

import polib

from paramatch.errors import FileError
from paramatch.formats.po import Catalogue, read_catalogue
from paramatch.formats.streams import encode_like, open_file
from paramatch.jobs.documents import po_segments
from paramatch.jobs.fills import Fill
from paramatch.progress import silent

_MSGSTR = re.compile(r"\s*(msgstr(?:\[(\d)\])?)\s")
_AFTER_FLAGS = ("#|", "msgctxt", "msgid")


def fill_po(path: Path, fills: list[Fill | None], target_lang: str) -> bytes:
    with open_file(path, silent) as stream:
        catalogue = read_catalogue(stream, str(path))
        stream.seek(0)
        head = stream.read(4)
    lines = list(catalogue.lines)
    singular = catalogue.singular_form()
    end = 0
    for entry in catalogue.entries:
        start, end = end, end + len(po_segments(entry))
        if any(own := fills[start:end]):
            numbers = _entry_lines(catalogue, entry)
            _write_entry(lines, numbers, _forms(entry, own, singular))
            if not entry.fuzzy and any(fill and fill.review for fill in own):
                _mark_fuzzy(lines, numbers)
            fills[start:end] = own
    try:
        return encode_like("".join(lines), catalogue.encoding, head)
    except UnicodeEncodeError as error:
        cause = (
            f"is in {catalogue.encoding.upper()}, which cannot hold {error.object[error.start]!r}; "
            "convert it with `msgconv --to-code=UTF-8`"
        )
        raise FileError(path, cause) from None


def _forms(entry: polib.POEntry, fills: list[Fill | None], singular: int) -> dict[int | None, str]:
    """The text for `msgstr`, under None, or for each `msgstr[n]`."""
    first, last = fills[0], fills[-1]
    if not entry.msgstr_plural:
        return {None: _with_line_ends(first.text, entry.msgid)} if first else {}
    stored = (first and first.unit.properties) or {}
    kept = {form: stored.get(f"msgstr[{form}]") for form in entry.msgstr_plural}
    if first and first.score >= 100 and stored.get("msgid_plural") == entry.msgid_plural:
        texts = {form: text for form, text in kept.items() if text and isinstance(text, str)}
        if len(texts) == len(kept):
            fills[-1] = first
            return dict(texts.items())
    for fill in filter(None, fills):
        fill.review = True  # a memory does not say which plural form a translation has
    chosen = {form: first if form == singular else last for form in entry.msgstr_plural}
    return {f: _with_line_ends(fill.text, entry.msgid) for f, fill in chosen.items() if fill}


def _with_line_ends(text: str, msgid: str) -> str:
    """msgfmt refuses a translation that begins or ends with a line break unlike its source."""
    if text.startswith("\n") != msgid.startswith("\n"):
        text = "\n" + text if msgid.startswith("\n") else text.lstrip("\n")
    if text.endswith("\n") != msgid.endswith("\n"):
        text = text + "\n" if msgid.endswith("\n") else text.rstrip("\n")
    return text


def _entry_lines(catalogue: Catalogue, entry: polib.POEntry) -> range:
    start = at = max(entry.linenum or 1, 1) - 1
    lines = catalogue.lines
    while not _MSGSTR.match(lines[at]):
        at += 1
    end = at
    while at < len(lines) and (lines[at].lstrip()[:1] in ("", '"') or _MSGSTR.match(lines[at])):
        at += 1
        end = at if lines[at - 1].strip() else end
    return range(start, end)


def _write_entry(lines: list[str], numbers: range, forms: dict[int | None, str]) -> None:
    """Lines keep their places in the list, so that those of later entries still hold."""
    replacing = False
    for at in numbers:
        if keyword := _MSGSTR.match(lines[at]):
            text = forms.get(int(keyword[2]) if keyword[2] else None)
            if replacing := text is not None:
                lines[at] = f'{keyword[1]} "{polib.escape(text)}"{_ending(lines[at])}'
        elif replacing:
            lines[at] = ""


def _mark_fuzzy(lines: list[str], numbers: range) -> None:
    for at in numbers:
        line = lines[at].lstrip()
        if line.startswith("#,"):
            flags = line[2:].strip()
            lines[at] = f"#, fuzzy{', ' if flags else ''}{flags}{_ending(line)}"
            return
        if line.startswith(_AFTER_FLAGS):
            lines[at] = f"#, fuzzy{_ending(line)}{lines[at]}"
            return


def _ending(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]
