import random

import pytest

from paramatch.evaluation import meaning
from paramatch.evaluation.changes import draw_changes
from paramatch.evaluation.evidence import Exchanged, Reordered
from paramatch.matches import Match
from paramatch.units import Unit


def translated(source):
    """An invented language that spells each word backwards."""
    return " ".join(word if word.isdecimal() else word[::-1] for word in source.split())


@pytest.fixture(scope="module")
def units():
    chance = random.Random(1)
    words = ["".join(chance.choices("bcdfgklmnprst", k=7)) for _ in range(60)]
    words += [f"un{word}" for word in words[:20]]
    sources = []
    for _ in range(1500):
        parts = [*chance.sample(words, 8), *chance.sample(["of", "not", "to", "by", "or"], 1)]
        parts += map(str, chance.sample(range(10, 99), 2))
        chance.shuffle(parts)
        sources.append(" ".join([*parts[:8], ",", *parts[8:], "."]))
    return [Unit(source, translated(source)) for source in sources]


def test_the_evidence_accepts_the_true_translation_and_not_the_stored_one(units):
    changes = [one for one in draw_changes(units, "en", "fr", 3) if "unseen" not in one.kind]
    assert len({change.kind for change in changes}) >= 12
    for change in changes:
        assert change.is_carried(translated(change.query.replace(",", " ,"))), change
        assert not change.is_carried(change.stored.target), change


def test_half_a_negation_is_not_its_removal():
    test = Exchanged("fr", "il n'y a pas lieu", gone=["n", "pas"])
    assert test("il y a lieu")
    assert not test("il n'y a lieu")


def test_a_swap_needs_both_words():
    test = Reordered("de", "2", "9")
    assert test("In Loch 9 kommen 2")
    assert not test("In Loch 9 kommen 9")


def test_each_verdict():
    change = meaning.Change("a", Unit("2", "2"), "3", lambda text: text == "3")
    judged = [
        meaning.Judged(change, Match(1, "m", "2", "2", text, 98, 98, 1, 1, {}, [], [], clean=clean))
        for text, clean in (("3", True), ("2", True), ("3", False), ("2", False))
    ]
    verdicts = [one.verdict for one in judged]
    assert verdicts == ["right and clean", "silently wrong", "right", "flagged"]
    assert meaning.tallies(judged)[-1] == meaning.Tally("all", 4, 2, 1, 1, 1)
