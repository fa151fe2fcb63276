"""The edits left to a translator."""

from rapidfuzz.distance import Levenshtein

from paramatch.text.forms import as_typed
from paramatch.text.tokens import Tokenizer


class EditCounter:
    """Token Levenshtein distance, case-folded, with punctuation and every number counted."""

    def __init__(self, target_lang: str) -> None:
        self._tokenizer = Tokenizer(target_lang, mask_numbers=False)

    def __call__(self, suggestion: str, translation: str) -> int:
        return Levenshtein.distance(self._words(suggestion), self._words(translation))

    def _words(self, text: str) -> list[str]:
        """Matching overlooks an apostrophe's shape, but a translator retypes the wrong one."""
        if as_typed(text) == text:
            return self._tokenizer.words(text)
        return [
            word + "".join(c for c in text[start:end] if c != as_typed(c) and not c.isspace())
            for word, start, end in self._tokenizer.tokens(text)
        ]
