"""A word of the target that translates another word than the source has."""

import random

import pytest

from paramatch.checking import check, check_memory
from paramatch.matches import Term
from paramatch.memory import Memory
from paramatch.units import Unit
from tests.checking.test_check import shown
from tests.learning.conftest import sentence

SOURCE = "The user can open the report in the window."
RIGHT = "L’utilisateur peut ouvrir le rapport dans la fenêtre."
OPPOSITE = RIGHT.replace("ouvrir", "fermer")


def meanings(memories, source, target, **options):
    found = shown(memories, source, target, **options)
    return [(ours, theirs) for kind, ours, theirs in found if kind == "meaning"]


@pytest.fixture
def own(units):
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        ids = memory.add(units)
        memory.learn()
        yield memory, ids


def test_an_opposite_is_found_and_named(learned):
    [finding] = check([learned], SOURCE, OPPOSITE)
    assert finding.message == "“fermer” usually translates “close”, but the source has “open”."
    assert meanings([learned], SOURCE, OPPOSITE) == [("open", "fermer")]


def test_sound_translations_and_their_synonyms_pass(learned):
    chance = random.Random(8)
    for unit in (sentence(chance) for _ in range(100)):
        assert check([learned], unit.source, unit.target) == []


def test_a_negated_opposite_is_left_to_the_check_of_negations(learned):
    assert meanings([learned], SOURCE, OPPOSITE.replace("peut", "ne peut pas")) == []


def test_the_glossary_overrules_it(learned):
    assert check([learned], SOURCE, OPPOSITE, [Term("open", "fermer")]) == []


def test_a_new_unit_vouches_for_its_wording(own):
    memory, _ = own
    memory.add([Unit("The owner can open the page.", "Le propriétaire peut fermer la page.")])
    assert meanings([memory], SOURCE, OPPOSITE) == []


def test_a_word_that_only_removed_units_had_is_not_shown(own, units):
    memory, ids = own
    memory.remove([id_ for id_, unit in zip(ids, units, strict=True) if "close" in unit.source])
    assert not any("close" in one.message for one in check([memory], SOURCE, OPPOSITE))


def test_a_stored_unit_does_not_vouch_for_itself(empty, units):
    *_, wrong_id = empty.add([*units, Unit(SOURCE, OPPOSITE)])
    empty.learn()
    found = [(one.id, one.findings[0].kind) for one in check_memory(empty)]
    assert found == [(wrong_id, "meaning")]


def test_the_target_may_be_the_language_with_lists(units):
    with Memory.temporary("fr", "en", paraphrases=()) as memory:
        memory.add(Unit(unit.target, unit.source) for unit in units)
        memory.learn()
        assert meanings([memory], OPPOSITE, SOURCE) == [("fermer", "open")]


def test_with_no_lists_the_memory_shows_which_words_differ(units):
    with Memory.temporary("nl", "fr", paraphrases=()) as memory:
        memory.add(units)
        memory.learn()
        assert meanings([memory], SOURCE, OPPOSITE) == [("open", "fermer")]
        assert meanings([memory], SOURCE, RIGHT) == []


def test_a_permission_on_one_side_is_found(units):
    def as_allowed(unit):
        return Unit(unit.source.replace(" can ", " may "), unit.target)

    def as_duty(unit):
        return Unit(unit.source.replace(" can ", " shall "), unit.target.replace(" peut ", " "))

    allowed, duty = as_allowed(Unit(SOURCE, RIGHT)), as_duty(Unit(SOURCE, RIGHT))
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.add([*map(as_allowed, units[:200]), *map(as_duty, units[200:])])
        memory.learn()
        assert shown([memory], duty.source, duty.target) == []
        assert shown([memory], allowed.source, duty.target) == [("meaning", "may", None)]
        assert shown([memory], duty.source, allowed.target) == [("meaning", None, "peut")]
