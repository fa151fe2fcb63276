"""The edits left to a translator."""

from rapidfuzz.distance import Levenshtein

from paramatch.text.tokens import Tokenizer


class EditCounter:
    """Token Levenshtein distance, case-folded, with punctuation and every number counted."""

    def __init__(self, target_lang: str) -> None:
        self._tokenizer = Tokenizer(target_lang, mask_numbers=False)

    def __call__(self, suggestion: str, translation: str) -> int:
        ours, theirs = self._tokenizer.words_of_each([suggestion, translation])
        return Levenshtein.distance(ours, theirs)
