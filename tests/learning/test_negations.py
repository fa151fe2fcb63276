"""A negation stays, goes and comes with its own cause, whichever word the aligner gave it to."""

import re

import pytest

from paramatch.memory import Memory, match
from paramatch.units import Unit
from tests.benchmarks.corpora import last_units

NEGATION = re.compile(r"\b(?:n'|(?:ne|pas|non|impossible)\b)", re.IGNORECASE)


@pytest.fixture(scope="module")
def software(shared_data):
    units = last_units("debian-ui.en-fr", 60_000, shared_data / "corpora")
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.add(Unit(unit.source, unit.target) for unit in units)
        memory.learn()
        yield memory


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


def test_a_guess_that_seems_whole_is_checked_too(software):
    unit = Unit("Zork cannot be overloaded with Zork", "Zork ne peut pas être surchargé par Zork")
    software.add([unit])
    found = match([software], "Zork can be accessed with Zork")
    [own] = [one for one in found if one.source == unit.source]
    is_marked = own.unrepaired or any(one.kind == "negation" for one in own.findings)
    assert is_marked or not NEGATION.search(own.suggestion)
