"""A negation stays, goes and comes with its own cause, whichever word the aligner gave it to."""

import re

import pytest

from paramatch.evaluation.split import divide
from paramatch.memory import Memory, match
from paramatch.units import Unit
from tests.benchmarks.corpora import last_units

NEGATION = re.compile(r"\b(?:n['’]|(?:ne|pas|non|impossible|absente|erreur de)\b)", re.IGNORECASE)
ENGLISH = re.compile(r"\b(?:not|cannot)\b|n't", re.IGNORECASE)
MAY_NEGATE = re.compile(r"\b(?:no\b|fail|error|invalid)", re.IGNORECASE)
"""Translators differ on whether these take a negation."""
HELD_OUT = 15
"""One unit in so many."""


@pytest.fixture(scope="module")
def units(shared_data):
    every = last_units("debian-ui.en-fr", 60_000, shared_data / "corpora")
    return [Unit(unit.source, unit.target) for unit in every]


@pytest.fixture(scope="module")
def software(units):
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.add(unit for k, unit in enumerate(units) if k % HELD_OUT)
        memory.learn()
        yield memory


def test_no_suggestion_that_seems_whole_has_turned_its_segment_round(software, units):
    whole, turned = 0, []
    for unit in units[::HELD_OUT]:
        for found in match([software], unit.source)[:1]:
            if (
                found.unrepaired
                or found.findings
                or not found.repairs
                or MAY_NEGATE.search(unit.source)
            ):
                continue
            whole += 1
            asked, right = ENGLISH.search(unit.source), NEGATION.search(unit.target)
            if bool(asked) == bool(right) != bool(NEGATION.search(found.suggestion)):
                turned.append((unit.source, found.suggestion))
    assert whole > 1000
    assert not turned


@pytest.mark.parametrize(
    ("source", "target", "query"),
    [
        (
            "The permissions could not be changed.",
            "Impossible de changer les permissions.",
            "The extension will not be installed.",
        ),
        (
            "Error: Not a valid reference",
            "Erreur : référence incorrecte",
            "Error: Not a text file",
        ),
        (
            "Could not resolve the dependency: %1",
            "Impossible de résoudre la dépendance : %1",
            "Not available any more: %1",
        ),
        (
            "The file is not valid.",
            "Le fichier est invalide.",
            "The file is not open.",
        ),
    ],
)
def test_a_negation_that_both_sources_have_is_not_lost(advised, software, source, target, query):
    found = advised(source, target, query, model=software.model)
    assert NEGATION.search(found.suggestion) or found.unrepaired


@pytest.mark.parametrize(
    ("source", "target", "query", "right"),
    [
        (
            "could not truncate file: %s",
            "impossible de tronquer le fichier : %s",
            "could not delete file: %s",
            "impossible de supprimer le fichier : %s",
        ),
        (
            "Unlogged tables cannot be replicated.",
            "Les tables non journalisées ne peuvent pas être répliquées.",
            "Temporary tables cannot be replicated.",
            "Les tables temporaires ne peuvent pas être répliquées.",
        ),
    ],
)
def test_no_second_negation_comes_or_stays(advised, software, source, target, query, right):
    assert advised(source, target, query, model=software.model).suggestion == right


@pytest.mark.parametrize("word", ["unsigned", "unaligned", "undefined", "unread"])
def test_a_negative_word_that_comes_without_its_negation_is_marked(advised, software, word):
    source = "Remove the empty files from the list"
    target = "Supprimer les fichiers vides de la liste"
    found = advised(source, target, source.replace("empty", word), model=software.model)
    assert NEGATION.search(found.suggestion) or found.unrepaired


@pytest.mark.parametrize("rest", ["be specified", "be changed", "be empty"])
def test_a_word_that_often_stands_by_a_negation_brings_none(advised, software, rest):
    stored = "%qD should be initialized", "%qD devrait être initialisé"
    assert not NEGATION.search(
        advised(*stored, f"%qD does {rest}", model=software.model).suggestion
    )


def test_a_guess_that_seems_whole_is_checked_too(software):
    unit = Unit("Zork cannot be overloaded with Zork", "Zork ne peut pas être surchargé par Zork")
    software.add([unit])
    found = match([software], "Zork can be accessed with Zork")
    [own] = [one for one in found if one.source == unit.source]
    is_marked = own.unrepaired or any(one.kind == "negation" for one in own.findings)
    assert is_marked or not NEGATION.search(own.suggestion)


def test_a_negation_comes_in_two_parts_though_many_units_have_one(advised, software, units):
    modal = re.compile(r"\b(?:must|should|will)\b")
    plain = [
        unit
        for unit in units
        if len(modal.findall(unit.source)) == 1
        and not ENGLISH.search(unit.source)
        and not NEGATION.search(unit.target)
    ][:200]
    carried = 0
    for unit in plain:
        query = modal.sub(r"\g<0> not", unit.source)
        found = advised(unit.source, unit.target, query, model=software.model)
        carried += bool(re.search(r"\b(?:ne |n['’]).* pas\b", found.suggestion, re.IGNORECASE))
        assert not {repair.new.strip().lower() for repair in found.repairs} & {"ni", "non"}
    assert carried >= 0.8 * len(plain) > 100


def test_the_parts_of_a_negation_do_not_enclose_two_verbs_unmarked(advised, shared_data):
    source = "A panel may delegate to the chairperson authority to make procedural decisions."
    target = (
        "Le groupe spécial peut déléguer à son président le pouvoir de prendre les décisions de"
        " nature procédurale."
    )
    units = last_units("dgt-sample.en-fr", folder=shared_data / "corpora")
    with Memory.temporary("en", "fr") as memory:
        memory.add(divide(units, "en", 1, tuning=True).kept)
        memory.learn()
        found = advised(source, target, source.replace("may", "may not"), model=memory.model)
    assert "déléguer pas" not in found.suggestion or not found.clean
