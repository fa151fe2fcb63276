"""A small memory that repeats itself, where words that always stand together are linked wrongly."""

import pytest

from paramatch.evaluation.split import divide
from paramatch.memory import Memory
from tests.benchmarks.corpora import last_units


@pytest.fixture(scope="module")
def model(shared_data):
    with Memory.temporary("en", "fr") as memory:
        units = last_units("dgt-sample.en-fr", folder=shared_data / "corpora")
        memory.add(divide(units, "en", 1).kept)
        memory.learn()
        yield memory.model


def test_an_unchanged_word_keeps_its_translation_when_its_neighbour_goes(advised, model):
    source = "Commission Regulation (EU) 2015/640, OJ L 106, 24.4.2015, p. 18,"
    target = "Règlement (UE) 2015/640 de la Commission, JO L 106 du 24.4.2015, p. 18."
    found = advised(source, target, source.replace("OJ L 106, ", ""), model=model)
    assert "2015/640 de la Commission" in found.suggestion


def test_one_word_of_a_fixed_term_is_replaced_rightly_or_marked(advised, model):
    source = "Regulation on surveillance for the single European sky (OJ L 305, p. 23)."
    target = "Règlement sur la surveillance pour le ciel unique européen (JO L 305, p. 23)."
    found = advised(source, target, source.replace("sky", "parliament"), model=model)
    assert "ciel" not in found.suggestion or not found.clean
