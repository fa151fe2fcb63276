"""A fuzzy match that was taken as it stood."""

import random

import pytest

from paramatch.checking import check, check_all, check_memory
from paramatch.matches import Term
from paramatch.memory import Memory
from paramatch.units import Unit
from tests.learning.conftest import sentence

SOURCE = "The owner can print the green report in the window after 12 days."
TARGET = "Le propriétaire peut imprimer le rapport vert dans la fenêtre après 12 jours."


@pytest.fixture
def memory(units):
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.add([*units, Unit(SOURCE, TARGET)])
        memory.learn()
        yield memory


def unedited(found):
    return [one for one in found if one.kind == "unedited"]


def shown(text, span):
    return span and text[slice(*span)]


@pytest.mark.parametrize(
    ("old", "new", "ours", "theirs", "message"),
    [
        ("green ", "", None, "vert", "also has “green”."),
        ("can", "can quickly", "quickly", None, "lacks “quickly”."),
        ("green", "quarterly", "quarterly", "vert", "has “green” in the place of “quarterly”."),
    ],
)
def test_the_difference_is_named_and_placed(memory, old, new, ours, theirs, message):
    source = SOURCE.replace(old, new)
    [finding] = check([memory], source, TARGET)
    assert finding.message == f"This is the translation of a like source that {message}"
    assert shown(source, finding.source_span) == ours
    assert shown(TARGET, finding.target_span) == theirs


def test_a_fault_that_has_a_finding_gets_no_second(memory):
    found = check([memory], SOURCE.replace("green", "hidden"), TARGET)
    assert [one.kind for one in found] == ["meaning"]


def test_new_numbers_do_not_hide_it(memory):
    source = SOURCE.replace("green ", "").replace("12", "365")
    target = TARGET.replace("12", "365")
    [finding] = check([memory], source, target)
    assert (finding.kind, shown(target, finding.target_span)) == ("unedited", "vert")


@pytest.mark.parametrize(
    "source",
    [SOURCE, SOURCE.upper(), SOURCE.rstrip("."), SOURCE.replace("window", "windoww")],
)
def test_a_source_that_says_the_same_passes(memory, source):
    assert unedited(check([memory], source, TARGET)) == []


def test_synonyms_and_sound_translations_pass(memory):
    folder = Unit(SOURCE.replace("report", "folder"), TARGET.replace("rapport", "dossier"))
    memory.add([folder])
    assert check([memory], folder.source.replace("folder", "directory"), folder.target) == []
    chance = random.Random(8)
    for unit in (sentence(chance) for _ in range(100)):
        assert unedited(check([memory], unit.source, unit.target)) == []


def test_a_pair_does_not_vouch_for_itself_once_it_is_stored(memory, empty):
    faulty = Unit(SOURCE.replace("green ", ""), TARGET)
    empty.add([faulty])
    assert unedited(check([memory, empty], faulty.source, TARGET, job=empty.name))
    [unit_id] = memory.add([faulty])
    memory.learn()
    assert [one.id for one in check_memory(memory) if unedited(one.findings)] == [unit_id]


def test_it_is_found_among_the_pairs_of_a_delivery(learned):
    pairs = [(SOURCE, TARGET), (SOURCE.replace("green ", ""), TARGET)]
    assert [one.id for one in check_all([learned], pairs) if unedited(one.findings)] == [1]


def test_a_removed_unit_is_not_quoted(memory):
    memory.remove([unit_id for unit_id, source, _ in memory.pairs() if source == SOURCE])
    assert unedited(check([memory], SOURCE.replace("green ", ""), TARGET)) == []


def test_the_glossary_overrules_it(memory):
    source = SOURCE.replace("green", "emerald")
    assert unedited(check([memory], source, TARGET))
    assert check([memory], source, TARGET, [Term("emerald", "vert")]) == []
