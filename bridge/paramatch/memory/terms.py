"""Replacing a term within a segment."""

import re
import unicodedata
from dataclasses import dataclass

from paramatch.errors import InvalidValueError
from paramatch.matches import Side
from paramatch.memory.records import check_text
from paramatch.text.forms import spellings
from paramatch.text.tags import TAG

_SCRIPTS_WITHOUT_SPACES = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")


@dataclass(frozen=True, slots=True)
class TermChange:
    old: str
    new: str
    side: Side = "target"
    whole_words: bool = True
    match_case: bool = False
    """If not, a term that starts with a capital, or is in capitals, stays so."""
    where_source: str = ""
    """Only in units whose source holds this, in any case."""


class TermReplacer:
    def __init__(self, change: TermChange) -> None:
        for name in ("old", "new", "where_source"):
            check_text(name, getattr(change, name))
        if not change.old.strip():
            raise InvalidValueError("old", "is empty")
        if change.side not in ("source", "target"):
            raise InvalidValueError("side", "must be source or target")
        self._change = change
        forms = {unicodedata.normalize(form, change.old) for form in ("NFC", "NFD")}
        patterns = (
            "".join(f"[{re.escape(spellings(letter))}]" for letter in form)
            for form in sorted(forms, key=len, reverse=True)
        )
        self._pattern = re.compile("|".join(patterns), 0 if change.match_case else re.IGNORECASE)

    def apply(self, text: str) -> str:
        """Inline tags are left as they are."""
        tags = [tag.span() for tag in TAG.finditer(text)]
        pieces, done, at = [], 0, 0
        while found := self._pattern.search(text, at):
            start, end = found.span()
            at = start + 1
            if any(left < end and start < right for left, right in tags):
                continue
            if self._change.whole_words and (_joins(text, start) or _joins(text, end)):
                continue
            pieces += [text[done:start], self._cased(found[0])]
            done = at = end
        return "".join([*pieces, text[done:]])

    def _cased(self, found: str) -> str:
        old, new = self._change.old, self._change.new
        if found.isupper() and sum(map(str.isupper, found)) > 1 and not old.isupper():
            return new.upper()
        if found[0].isupper() and not old[0].isupper():
            return new[:1].upper() + new[1:]
        if found[0].islower() and old[0].isupper() and new.split(" ")[0].istitle():
            return new[:1].lower() + new[1:]
        return new


def _joins(text: str, at: int) -> bool:
    """Whether a word runs on across this place."""
    return 0 < at < len(text) and all(map(_is_in_spaced_word, text[at - 1 : at + 1]))


def _is_in_spaced_word(letter: str) -> bool:
    is_wordy = unicodedata.category(letter)[0] in "LMN"
    return is_wordy and not unicodedata.name(letter, "").startswith(_SCRIPTS_WITHOUT_SPACES)
