"""What a PO file's header must state before its translations can be compiled and loaded."""

import re
from collections.abc import Iterable

from paramatch.formats.plurals import ENGLISH_RULE, Forms, PluralRule, plural_rule, usual_rule
from paramatch.formats.po_syntax import Catalogue, quoted
from paramatch.jobs.fills import Fill
from paramatch.jobs.xml_text import Edit
from paramatch.languages import normalise, usual_script

_VARIANTS = {"Latn": "@latin", "Cyrl": "@cyrillic", "Arab": "@arabic", "Deva": "@devanagari"}
_CHINESE_REGIONS = {"Hans": "CN", "Hant": "TW"}


def rule_to_fill(catalogue: Catalogue, fills: Iterable[Fill | None], language: str) -> PluralRule:
    """The file's own rule. A template takes that of the memory, or else the language's."""
    if stated := plural_rule(catalogue.stated("Plural-Forms")):
        return stated
    english = plural_rule(ENGLISH_RULE)
    assert english is not None
    stored = (forms.rule for fill in fills if fill and (forms := Forms.of(fill.unit)))
    rules = list(filter(None, (next(filter(None, stored), None), usual_rule(language), english)))
    counts = {len(one.msgstr) for one in catalogue.entries if one.msgid_plural and any(one.msgstr)}
    return next((rule for rule in rules if counts <= {rule.count}), rules[0])


def encoding_to_write(catalogue: Catalogue) -> str:
    """gettext reads neither UTF-16 nor a byte order mark."""
    return "utf-8" if catalogue.encoding.startswith("utf") else catalogue.encoding


def header_edits(catalogue: Catalogue, language: str, rule: PluralRule, newline: str) -> list[Edit]:
    """Only what is missing, or still as a template has it, is set."""
    fields = {}
    if not catalogue.target_lang:
        fields["Language"] = _locale_name(language)
    is_utf_8 = re.search(r"charset=utf-8\s*(;|$)", catalogue.stated("Content-Type"), re.IGNORECASE)
    if encoding_to_write(catalogue) == "utf-8" and not is_utf_8:
        fields["Content-Type"] = "text/plain; charset=UTF-8"
    if catalogue.stated("Content-Transfer-Encoding") == "ENCODING":
        fields["Content-Transfer-Encoding"] = "8bit"
    has_plurals = any(entry.msgid_plural is not None for entry in catalogue.entries)
    stated_rule = catalogue.stated("Plural-Forms")
    if (has_plurals or stated_rule) and not plural_rule(stated_rule):
        fields["Plural-Forms"] = rule.text
    if not fields:
        return []
    header = catalogue.header_entry
    lines = []
    for line in filter(None, header.msgstr[0].split("\n")) if header else ():
        name = line.partition(":")[0].strip().title()
        lines.append(f"{name}: {fields.pop(name)}" if name in fields else line)
    lines += [f"{name}: {value}" for name, value in fields.items()]
    msgstr = newline.join(['msgstr ""', *(quoted(f"{line}\n") for line in lines)])
    if header is None:
        return [(0, 0, f'msgid ""{newline}{msgstr}{newline}{newline}')]
    return [(*header.msgstr_span, msgstr)]


def _locale_name(language: str) -> str:
    """As gettext spells it: `pt_BR`, `sr@latin`, `zh_TW`."""
    code = normalise(language)
    bare, *subtags = code.split("-")
    region = next((tag for tag in subtags if len(tag) == 2 or tag.isdigit()), None)
    script = usual_script(code) or ""
    if bare == "zh" and subtags:
        region = region or _CHINESE_REGIONS.get(script)
    name = f"{bare}_{region}" if region else bare
    is_usual = script == usual_script(name.replace("_", "-"))
    return name if is_usual else name + _VARIANTS.get(script, "")
