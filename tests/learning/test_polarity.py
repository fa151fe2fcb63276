"""Small words that turn a sentence round, and whose translation has two parts."""

import random

import pytest

from paramatch.memory import Memory
from tests.learning.conftest import SUBJECTS, VERBS, filled, noun_phrase

FRAMES = [
    ("{who} can {do} {a} in {b}.", "{who} peut {do} {a} dans {b}."),
    ("{who} can not {do} {a} in {b}.", "{who} ne peut pas {do} {a} dans {b}."),
    ("{who} can always {do} {a} in {b}.", "{who} peut toujours {do} {a} dans {b}."),
    ("{who} can never {do} {a} in {b}.", "{who} ne peut jamais {do} {a} dans {b}."),
    ("{who} can {do} {a} only in {b}.", "{who} ne peut {do} {a} que dans {b}."),
    ("{who} can {do} {a} if {b} changes.", "{who} peut {do} {a} si {b} change."),
    ("{who} can {do} {a} unless {b} changes.", "{who} peut {do} {a} sauf {b} ne change."),
    ("{do} {a}", "{do} {a}"),
    ("{a} in {b}", "{a} dans {b}"),
]
PLAIN, NOT, ALWAYS, NEVER, ONLY, IF, UNLESS = range(7)
MIX = [*range(len(FRAMES)), *[PLAIN, NOT, IF, ALWAYS], *[PLAIN, IF, -2, -1] * 8]
"""Negations are rare, as in real text."""


def unit_of(frame, seed):
    chance = random.Random(seed)
    words = {
        "who": chance.choice(list(SUBJECTS.items())),
        "do": chance.choice(list(VERBS.items())),
        "a": noun_phrase(chance),
        "b": noun_phrase(chance),
    }
    return filled(FRAMES[frame], words)


@pytest.fixture(scope="module")
def memory():
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.add(unit_of(MIX[seed % len(MIX)], seed) for seed in range(25 * len(MIX)))
        memory.learn()
        yield memory


@pytest.fixture
def suggestions(advised, memory):
    def with_right_translations(old, new):
        for seed in range(10):
            stored, wanted = unit_of(old, seed), unit_of(new, seed)
            found = advised(stored.source, stored.target, wanted.source, model=memory.model)
            yield found, wanted.target

    return with_right_translations


@pytest.mark.parametrize(("one", "other"), [(PLAIN, ONLY), (ALWAYS, NEVER), (IF, UNLESS)])
def test_half_a_translation_is_never_clean_whether_it_comes_or_stays(suggestions, one, other):
    for found, right in [*suggestions(one, other), *suggestions(other, one)]:
        assert found.suggestion == right or not found.clean


@pytest.mark.parametrize(("old", "new"), [(ONLY, PLAIN), (NEVER, ALWAYS), (UNLESS, IF)])
def test_both_parts_go_with_their_word(suggestions, old, new):
    for found, right in suggestions(old, new):
        assert found.suggestion == right
