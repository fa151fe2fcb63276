"""Reads gettext's PO files."""

from collections.abc import Iterator

from paramatch.formats.dates import iso_date
from paramatch.formats.limits import MAX_PO_BYTES, past_limit
from paramatch.formats.metadata import add_note, add_property, reverse
from paramatch.formats.plurals import ENGLISH_RULE, MAX_FORMS, Forms, PluralRule, plural_rule
from paramatch.formats.po_syntax import Catalogue, Entry, parse
from paramatch.formats.reading import Reading
from paramatch.formats.streams import Stream, read_whole
from paramatch.languages import primary
from paramatch.units import Context, Unit


def read_catalogue(stream: Stream, name: str) -> Catalogue:
    catalogue = parse(read_whole(stream, name, MAX_PO_BYTES), name)
    for entry in catalogue.entries:
        if len(entry.msgstr) > MAX_FORMS:
            raise past_limit(
                name, f"has more than the limit of {MAX_FORMS} plural forms", entry.line
            )
    return catalogue


def rule_of(catalogue: Catalogue) -> PluralRule | None:
    return plural_rule(catalogue.stated("Plural-Forms") or ENGLISH_RULE)


def entry_pairs(entry: Entry, rule: PluralRule | None) -> list[tuple[str, str]]:
    """Each form with its source. The commonest plural comes last, so that it wins a tie."""
    if entry.msgid_plural is None:
        return [(entry.msgid, entry.msgstr[0])]
    singular = rule.singular if rule and rule.singular < len(entry.msgstr) else 0
    others = [form for form in range(len(entry.msgstr)) if form != singular] or [singular]
    if rule:
        others.sort(key=rule.forms.count)
    plurals = [(entry.msgid_plural, entry.msgstr[form]) for form in others if entry.msgstr[form]]
    pairs = [(entry.msgid, entry.msgstr[singular]), *plurals]
    return list(reversed(dict.fromkeys(reversed(pairs))))


def read(stream: Stream, reading: Reading) -> Iterator[Unit]:
    catalogue = read_catalogue(stream, reading.name)
    languages = catalogue.source_lang, catalogue.target_lang
    direction = reading.direction(*languages)
    msgid_lang = reading.target_lang if direction == "reverse" else reading.source_lang
    if direction and not catalogue.source_lang and primary(msgid_lang) != "en":
        reading.warn(f"the language of msgid is not stated, and was taken to be {msgid_lang}")
    rule = rule_of(catalogue)
    changed = iso_date(catalogue.stated("PO-Revision-Date"))
    changed_by = catalogue.stated("Last-Translator") or None
    for entry in catalogue.entries:
        if direction is None:
            reading.skip_other_languages(entry.line)
        elif entry.is_copy and any(entry.msgstr):
            reading.skip_copy(entry.line)
        else:
            for source, target in entry_pairs(entry, rule):
                if reading.accepts(source, target, entry.line):
                    unit = Unit(source, target, *languages, changed=changed, changed_by=changed_by)
                    unit.origin = reading.name
                    _take_details(unit, entry, rule)
                    if entry.fuzzy:
                        reading.unfinished(unit, entry.line)
                    yield reverse(unit) if direction == "reverse" else unit


def _take_details(unit: Unit, entry: Entry, rule: PluralRule | None) -> None:
    if entry.context:
        unit.context = Context(key=entry.context)
    for lines in (entry.extracted_comments, entry.translator_comments):
        if note := "\n".join(lines).strip():
            add_note(unit, note)
    for flag in entry.flags:
        add_property(unit, "flag", flag)
    for reference in entry.references:
        add_property(unit, "reference", reference)
    if entry.msgid_plural is not None:
        Forms(entry.msgid, entry.msgid_plural, entry.msgstr, rule).keep_in(unit)
