"""German into French, on the two translations of one English text."""

import pytest

from paramatch.memory import Memory
from paramatch.units import Unit
from tests.benchmarks.corpora import last_units


@pytest.fixture(scope="module")
def model(shared_data):
    german, french = (
        last_units(f"libreoffice-help.en-{language}", folder=shared_data / "corpora")
        for language in ("de", "fr")
    )
    targets = {unit.source: unit.target for unit in french}
    with Memory.temporary("de", "fr") as memory:
        memory.add(Unit(one.target, targets[one.source]) for one in german if one.source in targets)
        memory.learn()
        yield memory.model


@pytest.fixture
def changed(advised, model):
    def change(source, target, old, new):
        return advised(source, target, source.replace(old, new), ("de", "fr"), model)

    return change


def test_an_elided_word_is_spelled_out_before_a_new_negation(changed):
    source, target = "Dies ist der Standard, falls fehlend.", "C'est le paramètre par défaut."
    assert changed(source, target, "ist", "ist nicht").suggestion.startswith("Ce n'est pas ")


def test_half_of_a_negation_does_not_go_unmarked(changed):
    source = "Land/Region nur einfügen, wenn anders als:"
    target = "Inclure le pays/la région uniquement s'il ne s'agit pas de :"
    found = changed(source, target, "nur ", "")
    assert "ne s'agit pas" in found.suggestion or not found.clean


def test_an_opposite_does_not_lose_its_ending_unmarked(changed):
    source = "Der Eintrag legt fest, welche Elemente der Benutzeroberfläche sichtbar sind."
    target = "L'entrée définit quels éléments de l'interface utilisateur sont visibles."
    found = changed(source, target, "sichtbar", "unsichtbar")
    assert "invisibles" in found.suggestion or not found.clean
