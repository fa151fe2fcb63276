"""Elided words of any length, on a made-up memory."""

import random

import pytest

from paramatch.memory import Memory
from tests.learning.conftest import filled

FRAMES = [
    ("The name of the {a} is near the {b}", "Il nome dell{a} è presso l{b}"),
    ("We write on the {a} with the {b}", "Scriviamo sull{a} con l{b}"),
    ("The {a} is in the {b}", "L{a} sta nell{b}"),
]
NOUNS = {
    f"{initial}{letter}{vowel}thing": f"{initial}{letter}{vowel}zione"
    for initial in "aeioubcmpt"
    for letter in "lr"
    for vowel in "aeiou"
}


def after_article(noun):
    return f"'{noun}" if noun[0] in "aeiou" else f"a {noun}"


@pytest.fixture(scope="module")
def italian():
    chance = random.Random(1)
    nouns = [(english, after_article(own)) for english, own in NOUNS.items()]
    units = [
        filled(frame, dict(zip("ab", chance.sample(nouns, 2), strict=True)))
        for frame in FRAMES * 400
    ]
    with Memory.temporary("en", "it", paraphrases=()) as memory:
        memory.add(units)
        memory.add(
            filled(("{a} and {b}", "{a} e {b}"), {"a": pair, "b": other})
            for pair in [("console", "console"), ("icon", "icona")]
            for other in list(NOUNS.items())[:20]
        )
        memory.learn()
        yield memory.model


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [("alathing", "console", "della console"), ("blathing", "icon", "dell'icona")],
)
def test_an_elision_follows_a_noun_that_never_had_it(advised, italian, old, new, wanted):
    words = {"a": (old, after_article(NOUNS[old])), "b": ("prothing", "a prozione")}
    unit = filled(FRAMES[0], words)
    found = advised(unit.source, unit.target, unit.source.replace(old, new), ("en", "it"), italian)
    assert found.suggestion == f"Il nome {wanted} è presso la prozione"
