"""Pairs of phrases that the user has added or blocked."""

from collections.abc import Sequence
from typing import Literal

from paramatch.errors import InvalidValueError
from paramatch.learning import LearnedParaphrase
from paramatch.memory.records import check_text
from paramatch.memory.results import Choice
from paramatch.paraphrases.guards import guards_for
from paramatch.paraphrases.rules import MAX_PHRASE_WORDS
from paramatch.text.tokens import Tokenizer


def with_choice(
    choices: Sequence[Choice],
    a: str,
    b: str,
    choice: Literal["add", "block", "forget"],
    tokenizer: Tokenizer,
    language: str,
) -> list[Choice]:
    """The choices with this one in place of any earlier one for the pair."""
    for name, text in (("a", a), ("b", b)):
        check_text(name, text)
        if not 0 < len(tokenizer.words(text)) <= MAX_PHRASE_WORDS:
            raise InvalidValueError(name, f"must have 1 to {MAX_PHRASE_WORDS} words")
    pair = _pair(a, b, tokenizer)
    if len(pair) == 1 and choice != "forget":  # a stored pair may differ only in an apostrophe
        raise InvalidValueError("b", "is the same phrase as a")
    guards = guards_for(language) if choice == "add" else None
    if guards and (kind := guards.objection(*pair)):
        cause = f"the guards would stop this pair, because it changes the meaning ({kind})"
        raise InvalidValueError("b", cause)
    others = [other for other in choices if _pair(other.a, other.b, tokenizer) != pair]
    return others if choice == "forget" else [*others, Choice(a, b, choice)]


def without_blocked(
    learned: Sequence[LearnedParaphrase], choices: Sequence[Choice], tokenizer: Tokenizer
) -> list[LearnedParaphrase]:
    blocked = {_pair(one.a, one.b, tokenizer) for one in choices if one.choice == "block"}
    return [one for one in learned if not blocked or _pair(one.a, one.b, tokenizer) not in blocked]


def _pair(a: str, b: str, tokenizer: Tokenizer) -> frozenset[tuple[str, ...]]:
    return frozenset(map(tuple, tokenizer.words_of_each([a, b])))
