"""Puts fills into a PO file, and changes nothing but their entries and an unfinished header."""

import re

from paramatch.errors import FileError
from paramatch.formats.plurals import Forms, PluralRule, plural_rule
from paramatch.formats.po_syntax import Entry, Span, parse, quoted
from paramatch.jobs.documents import po_segments
from paramatch.jobs.fills import DRAFT, PLURALS, RIVALS, Fill
from paramatch.jobs.format_strings import breaks_format
from paramatch.jobs.po_header import encoding_to_write, header_edits, rule_to_fill
from paramatch.jobs.xml_text import Edit, edited

_RESERVED = re.compile("[\0\x04]")  # they end a string and a context in the compiled file
_FUZZY = re.compile(r"[\s,]*\bfuzzy\b")
_LINE_END = re.compile(r"\r?\n|")


def fill_po(content: bytes, name: str, fills: list[Fill | None], target_lang: str) -> bytes:
    catalogue = parse(content, name)
    text = catalogue.text
    newline = "\r\n" if "\r\n" in text else "\n"
    encoding = encoding_to_write(catalogue)
    rule = rule_to_fill(catalogue, fills, target_lang)
    is_new_rule = plural_rule(catalogue.stated("Plural-Forms")) is None
    edits = header_edits(catalogue, target_lang, rule, newline)
    if edits and (header := catalogue.header_entry):  # some compilers skip a fuzzy header
        edits += _flags(text, header, False, newline)
    end = 0
    for entry in catalogue.entries:
        start, end = end, end + len(po_segments(entry))
        if fill := next(filter(None, fills[start:end]), None):
            texts = [fill.text]
            if entry.msgid_plural is not None:
                fill, texts = _plural(entry, fills[start:end], rule)
                fills[start:end] = [fill] * (end - start)
            texts = _made_to_compile(entry, texts, fill, rule)
            at = entry.start or 0
            edits += [(at, at, _comment(note, encoding) + newline) for note in fill.notes]
            edits += [*_flags(text, entry, fill.review, newline), _msgstr(entry, texts, newline)]
        elif is_new_rule and entry.msgid_plural is not None and not any(entry.msgstr):
            edits.append(_msgstr(entry, [""] * rule.count, newline))
    try:
        return edited(text, edits).encode(encoding)
    except UnicodeEncodeError as error:
        cause = (
            f"is in {encoding.upper()}, which cannot hold {error.object[error.start]!r}; "
            "convert it with `msgconv --to-code=UTF-8`"
        )
        raise FileError(name, cause) from None


def _plural(entry: Entry, fills: list[Fill | None], rule: PluralRule) -> tuple[Fill, list[str]]:
    """One fill that stands for the whole entry, and a text for each form."""
    found = [(fill, Forms.of(fill.unit)) for fill in fills if fill]
    for fill, forms in found:
        sources = forms and (forms.msgid, forms.msgid_plural)
        if forms and fill.score >= 100 and sources == (entry.msgid, entry.msgid_plural):
            texts, is_sure = forms.under(rule)
            # The forms of one entry are no rivals of each other.
            reasons = [r for one, _ in found for r in one.reasons if r != RIVALS]
            if any({one.text, *one.rivals} - set(forms.texts) for one, _ in found):
                reasons.append(RIVALS)
            fill.review, fill.reasons = fill.review and not fill.reasons, ()
            fill.doubt(*reasons, *([] if is_sure else [PLURALS]))
            return fill, texts
    (first, _), (last, forms) = found[0], found[-1]
    # A repair was made to one form, and is closer for the others than their stored text is.
    is_repaired = last.text != last.unit.target and fills[-1] is last
    texts = forms.under(rule)[0] if forms and not is_repaired else [last.text] * rule.count
    if fills[0] is first and (rule.count > 1 or first is last):
        texts[rule.singular] = first.text
    first.doubt(PLURALS, *last.reasons)
    return first, texts


def _made_to_compile(entry: Entry, texts: list[str], fill: Fill, rule: PluralRule) -> list[str]:
    """What msgfmt would refuse is mended, or left out of the compiled file as fuzzy."""
    fitted = [_with_line_ends(_RESERVED.sub("", text), entry.msgid) for text in texts]
    if fill.score >= 100 and DRAFT in fill.reasons:  # it comes back as it was, and as fuzzy
        fitted = [_RESERVED.sub("", text) for text in texts]
    elif fill.score >= 100 and fitted != texts:
        fill.doubt("gettext does not allow the stored translation's line breaks or control codes")
    plural = entry.msgid_plural
    if plural is not None and _with_line_ends(plural, entry.msgid) != plural:
        fill.doubt("msgid and msgid_plural differ in their line breaks, which gettext refuses")
    for form, text in enumerate(fitted):
        may_omit = plural is not None and rule.is_for_few_numbers(form)
        if breaks_format(entry.flags, plural or entry.msgid, text, may_omit=may_omit):
            fill.doubt("its format directives differ from the source's")
    return fitted


def _with_line_ends(text: str, msgid: str) -> str:
    """msgfmt refuses a translation that begins or ends with a line break unlike its source."""
    if text.startswith("\n") != msgid.startswith("\n"):
        text = "\n" + text if msgid.startswith("\n") else text.lstrip("\n")
    if text.endswith("\n") != msgid.endswith("\n"):
        text = text + "\n" if msgid.endswith("\n") else text.rstrip("\n")
    return text


def _msgstr(entry: Entry, texts: list[str], newline: str) -> Edit:
    if entry.msgid_plural is None:
        return *entry.msgstr_span, f"msgstr {quoted(texts[0])}"
    forms = (f"msgstr[{form}] {quoted(text)}" for form, text in enumerate(texts))
    return *entry.msgstr_span, newline.join(forms)


def _flags(text: str, entry: Entry, is_fuzzy: bool, newline: str) -> list[Edit]:
    edits: list[Edit] = []
    if not is_fuzzy:
        for span in entry.flag_spans if entry.fuzzy else ():
            flags = _FUZZY.sub("", text[span[0] + 2 : span[1]]).strip(" \t,")
            edits.append((*span, f"#, {flags}") if flags else _without_line(text, span))
        return edits + [_without_line(text, span) for span in entry.previous_spans if entry.fuzzy]
    if not entry.flag_spans:
        at = entry.previous_spans[0][0] if entry.previous_spans else entry.keyword_start
        return [(at, at, f"#, fuzzy{newline}")]
    begin, end = entry.flag_spans[-1]  # older versions of gettext heed only the last
    flags = text[begin + 2 : end].strip()
    if not _FUZZY.search(flags):
        edits.append((begin, end, f"#, fuzzy, {flags}" if flags else "#, fuzzy"))
    return edits


def _comment(note: str, encoding: str) -> str:
    """A backslash at its end would join the next line to it."""
    line = " ".join(_RESERVED.sub("", note).split()).rstrip("\\")
    if encoding != "utf-8":
        line = re.sub("[“”]", '"', line).encode(encoding, "replace").decode(encoding)
    return f"# paramatch: {line}"


def _without_line(text: str, span: Span) -> Edit:
    ending = _LINE_END.match(text, span[1])
    return span[0], ending.end() if ending else span[1], ""
