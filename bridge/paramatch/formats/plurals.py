"""gettext's plural rules, and a unit's plural forms."""

import gettext
import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from paramatch.formats.metadata import add_property
from paramatch.units import Unit

ENGLISH_RULE = "nplurals=2; plural=(n != 1);"
"""What gettext assumes where a file states no rule."""
MAX_FORMS = 100

_SMALL_NUMBERS = range(1001)  # those that msgfmt tries
_NUMBERS = (*_SMALL_NUMBERS, 1_000_000)
_FEW_NUMBERS = 5


@dataclass(frozen=True, slots=True, eq=False)
class PluralRule:
    text: str
    count: int
    forms: tuple[int, ...]
    """The form for each of `_NUMBERS`."""

    @property
    def singular(self) -> int:
        """Not always the first: in Arabic, that is for none."""
        return self.forms[1]

    def is_for_few_numbers(self, form: int) -> bool:
        """Such a form may leave its number out, as "one file" does."""
        return self.count > 1 and self.forms.count(form) <= _FEW_NUMBERS


@lru_cache(maxsize=256)
def plural_rule(text: str) -> PluralRule | None:
    """None for what is no rule, such as a template's."""
    count = re.search(r"nplurals\s*=\s*([0-9]{1,3})", text)
    expression = re.search(r"\bplural\s*=([^;]+)", text)
    if not count or not expression or int(count[1]) > MAX_FORMS:
        return None
    try:
        forms = tuple(map(gettext.c2py(expression[1].strip()), _NUMBERS))
    except (ValueError, ArithmeticError, SyntaxError):
        return None
    is_whole = all(0 <= form < int(count[1]) for form in forms)
    return PluralRule(text, int(count[1]), forms) if is_whole else None


def usual_rule(language: str) -> PluralRule | None:
    from babel.core import UnknownLocaleError
    from babel.messages.plurals import get_plural

    for code in (language.replace("-", "_"), language.partition("-")[0]):
        try:
            return plural_rule(get_plural(code).plural_forms)
        except (UnknownLocaleError, ValueError):
            continue
    return None


@dataclass(frozen=True, slots=True)
class Forms:
    """A whole plural entry. Each unit that was made of it keeps this in its properties."""

    msgid: str
    msgid_plural: str
    texts: list[str]
    rule: PluralRule | None

    def keep_in(self, unit: Unit) -> None:
        if unit.source != self.msgid:
            add_property(unit, "msgid", self.msgid)
        add_property(unit, "msgid_plural", self.msgid_plural)
        for form, text in enumerate(self.texts):
            add_property(unit, f"msgstr[{form}]", text)
        if self.rule:
            add_property(unit, "plural-forms", self.rule.text)

    @classmethod
    def of(cls, unit: Unit) -> "Forms | None":
        kept = {
            name: text for name, text in (unit.properties or {}).items() if isinstance(text, str)
        }
        texts: list[str] = []
        while (text := kept.get(f"msgstr[{len(texts)}]")) is not None:
            texts.append(text)
        # A unit that was corrected, or read the other way round, is none of these forms.
        if unit.target not in texts or not all(texts) or "msgid_plural" not in kept:
            return None
        rule = plural_rule(kept.get("plural-forms", ""))
        rule = rule if rule and rule.count == len(texts) else None
        return cls(kept.get("msgid", unit.source), kept["msgid_plural"], texts, rule)

    def under(self, rule: PluralRule) -> tuple[list[str], bool]:
        """The texts in another rule's order, and whether each is right for all its numbers."""
        if self.rule is None:
            return [self.texts[min(form, len(self.texts) - 1)] for form in range(rule.count)], False
        sources = _counterparts(self.rule, rule)
        is_sure = all(len({self.texts[form] for form in forms}) == 1 for forms in sources)
        return [self.texts[forms[0] if forms else -1] for forms in sources], is_sure


@lru_cache(maxsize=256)
def _counterparts(stored: PluralRule, wanted: PluralRule) -> list[list[int]]:
    """For each wanted form, the stored forms that serve its numbers, the commonest first."""
    if (stored.count, stored.forms) == (wanted.count, wanted.forms):
        return [[form] for form in range(wanted.count)]
    served: list[Counter[int]] = [Counter() for _ in range(wanted.count)]
    for number, own, form in zip(_NUMBERS, stored.forms, wanted.forms, strict=True):
        # A rule with no form for millions is content with its usual one.
        if number in _SMALL_NUMBERS or not served[form]:
            served[form][own] += 1
    return [[own for own, _ in counts.most_common()] for counts in served]
