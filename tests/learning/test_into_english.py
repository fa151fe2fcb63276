"""From a language that writes its compounds as one word, on a memory of real text."""

import pytest

from paramatch.matches import Term
from paramatch.memory import Memory
from paramatch.units import Unit
from tests.benchmarks.corpora import last_units

SOURCE = "Det gick inte att läsa {} från den valda disken"
TARGET = "Could not read the {} from the selected disk"


@pytest.fixture(scope="module")
def swedish(shared_data):
    units = last_units("debian-ui.en-sv", 60_000, shared_data / "corpora")
    with Memory.temporary("sv", "en") as memory:
        memory.add(Unit(unit.target, unit.source) for unit in units)
        memory.learn()
        yield memory.model


@pytest.fixture
def reading(advised, swedish):
    def read(word, **options):
        stored = SOURCE.format("filen"), TARGET.format("file")
        return advised(*stored, SOURCE.format(word), ("sv", "en"), swedish, **options)

    return read


@pytest.mark.parametrize(
    ("compound", "words"),
    [
        ("tabellnamnet", "table name"),
        ("fönsterstorleken", "window size"),
        ("skrivarlistan", "printer list"),
        ("utdatafilen", "output file"),
    ],
)
def test_each_part_of_a_compound_is_translated(reading, compound, words):
    assert reading(compound).suggestion == TARGET.format(words)


def test_a_name_is_not_taken_apart(reading):
    assert reading("Bergström").suggestion == TARGET.format("Bergström")


def test_a_term_is_a_whole_word(reading):
    whole = reading("tabellnamnet", glossary=(Term("tabellnamnet", "chart label"),))
    assert whole.suggestion == TARGET.format("chart label")
    part = reading("tabellnamnet", glossary=(Term("tabell", "chart"),))
    assert part.suggestion == TARGET.format("table name")


def test_a_learned_paraphrase_has_whole_words(swedish):
    wordings = {wording for row in swedish.paraphrase_rows for wording in row[:2]}
    assert {"befintlig", "existerande"} <= wordings
    assert not wordings & {"förtecknings", "fördröjnings", "återställnings"}


def test_a_negation_that_is_often_unlinked_is_not_left_out(advised, swedish):
    found = advised(
        "-q, --quiet undertryck all understrykning",
        "-q, --quiet suppress all underlining",
        "-q, --quiet Skapa ingen utdatafil",
        ("sv", "en"),
        swedish,
    )
    assert {"no", "not"} & set(found.suggestion.split()) or found.unrepaired
