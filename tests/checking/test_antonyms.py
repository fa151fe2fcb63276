"""Listed opposites in real German, where each has several sources and translations."""

import pytest

from paramatch.memory import Memory
from paramatch.units import Unit
from tests.benchmarks.corpora import german_help
from tests.checking.test_other_words import meanings

PAIRS = [
    ("Activate the document.", "{} Sie das Dokument.", "Aktivieren", "Deaktivieren"),
    ("The sum is greater than 10.", "Die Summe ist {} als 10.", "größer", "kleiner"),
    ("The value is less than 10.", "Der Wert ist {} als 10.", "kleiner", "größer"),
]


@pytest.fixture(scope="module")
def units(shared_data):
    return german_help(100, shared_data / "corpora").kept


@pytest.fixture(scope="module")
def memory(units):
    with Memory.temporary("en", "de", paraphrases=()) as memory:
        memory.add(units)
        memory.learn()
        yield memory


@pytest.mark.parametrize(("source", "target", "right", "opposite"), PAIRS)
def test_the_translation_of_an_opposite_is_found(memory, source, target, right, opposite):
    assert meanings([memory], source, target.format(right)) == []
    assert [word for _, word in meanings([memory], source, target.format(opposite))] == [opposite]


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("Select the font from the list.", "Wählen Sie die Schriftart in der Liste aus."),
        ("The sum is not greater than 10.", "Die Summe ist kleiner oder gleich 10."),
    ],
)
def test_a_preposition_or_a_negated_word_may_have_it(memory, source, target):
    assert meanings([memory], source, target) == []


def test_the_english_may_be_the_target(units):
    with Memory.temporary("de", "en", paraphrases=()) as memory:
        memory.add(Unit(unit.target, unit.source) for unit in units)
        memory.learn()
        for english, german, right, opposite in PAIRS:
            assert meanings([memory], german.format(right), english) == []
            assert len(meanings([memory], german.format(opposite), english)) == 1
