"""What Dutch makes hard, on a made-up memory: two genders, and a verb at the far end."""

import random

import pytest

from paramatch.memory import Memory
from tests.learning.conftest import filled

NOUNS = {
    "file": "het bestand",
    "folder": "de map",
    "list": "de lijst",
    "window": "het venster",
    "image": "de afbeelding",
    "document": "het document",
}
# So that no noun is as common as an article.
NOUNS |= {f"{a}{b}thing": f"de {b}{a}dingen" for a in "bdgkmpst" for b in "aeiou"}
VERBS = {"move": "verplaatsen", "copy": "kopiëren", "open": "openen", "print": "afdrukken"}
FRAMES = [
    ("Failed to {do} {a} from {b}", "Het {do} van {a} uit {b}"),
    ("To {do} {a} from {b}", "Het {do} van {a} uit {b}"),
    ("Ready to {do} {a} from {b} into {c}", "Het {do} van {a} uit {b} naar {c}"),
    ("The check of {a} is done", "De controle van {a} is klaar"),
    ("The check of {a} failed", "De controle van {a} is mislukt"),
    ("Here {a} failed", "Hier is {a} mislukt"),
    ("Here '%s' is {a}", "Hier is '%s' {a}"),
    ("We found {a} in “%s” near {b}", "Wij vonden {a} in ‘%s’ bij {b}"),
    ("We found {a} near {b}", "Wij vonden {a} bij {b}"),
    ("The name of {a} is %s", "De naam van {a} is %s"),
    ("We saw %d of %s near {a}", "Wij zagen %d%s bij {a}"),
]


def unit_of(frame, chance):
    nouns = [(f"the {english}", dutch) for english, dutch in NOUNS.items()]
    words = {
        "do": chance.choice(list(VERBS.items())),
        **dict(zip("abc", chance.sample(nouns, 3), strict=True)),
    }
    return filled(frame, words)


@pytest.fixture(scope="module")
def dutch():
    chance = random.Random(1)
    with Memory.temporary("en", "nl", paraphrases=()) as memory:
        memory.add(unit_of(frame, chance) for frame in FRAMES * 150)
        memory.learn()
        yield memory.model


@pytest.fixture
def changed(advised, dutch):
    def change(source, target, old, new):
        return advised(source, target, source.replace(old, new), ("en", "nl"), dutch)

    return change


def test_a_far_translation_of_a_word_that_goes_does_not_stay_unmarked(changed):
    source = "Failed to move the file from the list into the window"
    target = "Het verplaatsen van het bestand uit de lijst naar het venster is mislukt"
    found = changed(source, target, "Failed to move", "To copy")
    assert "mislukt" not in found.suggestion or found.unrepaired


def test_a_curled_quotation_mark_is_closed_by_its_mate(changed):
    source, target = "We found the file near the list", "Wij vonden het bestand bij de lijst"
    found = changed(source, target, "file", "file in “%s”")
    assert found.suggestion == "Wij vonden het bestand in ‘%s’ bij de lijst"


def test_a_short_and_frequent_noun_has_a_gender(changed):
    source, target = (
        "We found the old file near the list",
        "Wij vonden het oude bestand bij de lijst",
    )
    found = changed(source, target, "file", "folder")
    marked = [found.suggestion[slice(*left.suggestion_span)] for left in found.unrepaired]
    assert "de oude map" in found.suggestion or marked == ["het"]


def test_two_placeholders_are_not_glued(changed):
    source, target = "We saw the file near the list", "Wij zagen het bestand bij de lijst"
    assert "%d %s" in changed(source, target, "the file", "%d of %s").suggestion
