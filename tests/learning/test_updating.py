"""Bringing a model up to date gives what learning afresh would, without training again."""

import pytest

from paramatch.memory import Library, match
from paramatch.units import Unit

SOURCE = "The user can open the file in the green window."
TARGET = "L’utilisateur peut ouvrir le fichier dans la fenêtre verte."


def drawers(word):
    verbs = {"open": "ouvrir", "print": "imprimer", "copy": "copier", "close": "fermer"}
    return [
        Unit(f"{verb} the drawer slowly", f"{french} le {word} lentement")
        for verb, french in verbs.items()
    ]


def suggestion(memory):
    return match([memory], SOURCE.replace("file", "drawer"))[0].suggestion


def stages_of_learning(memory):
    stages = set()
    memory.learn(lambda stage, *_: stages.add(stage))
    return stages


@pytest.fixture(autouse=True)
def small_memories_update(monkeypatch):
    monkeypatch.setattr("paramatch.learning.training._FEWEST_UNITS_TO_UPDATE", 100)


@pytest.fixture
def home(tmp_path, sentences):
    with Library(tmp_path) as library:
        memory = library.open("m", "en", "fr")
        memory.add([*sentences(150, seed=1), Unit(SOURCE, TARGET)])
        memory.learn()
    return tmp_path


def test_an_update_learns_new_words_and_forgets_removed_ones_across_restarts(home):
    removed = []
    for word in ("zorglub", "tiroir", "zorglub"):
        with Library(home) as library:
            memory = library.get("m")
            memory.remove(removed)
        with Library(home) as library:
            memory = library.get("m")
            removed = memory.add(drawers(word))
            assert "tuning repairs" not in stages_of_learning(memory)
            assert memory.model.summary.units == memory.count()
            assert memory.model.summary.phrase_pairs == memory.model.native.phrase_pairs(0)
        with Library(home) as library:
            assert suggestion(library.get("m")) == TARGET.replace("fichier", word)
        saved = b"".join(file.read_bytes() for file in home.rglob("*.model"))
        assert ("zorglub".encode("utf-32-le") in saved) == (word == "zorglub")


def test_training_starts_afresh_once_many_units_are_newer_than_it(home, sentences):
    trained = []
    for seed in (2, 3, 4):
        with Library(home) as library:
            memory = library.get("m")
            memory.add(sentences(35, seed))
            trained.append("tuning repairs" in stages_of_learning(memory))
    assert trained == [False, True, False]


def test_a_large_memory_finds_its_paraphrases_again_only_after_much_change(
    home, sentences, monkeypatch
):
    monkeypatch.setattr("paramatch._learning.LARGE_MEMORY", 100)
    with Library(home) as library:
        memory = library.get("m")
        known = memory.learned_paraphrases()
        memory.add(sentences(8, seed=2))
        assert "finding paraphrases" not in stages_of_learning(memory)
        assert memory.learned_paraphrases() == known != []
        memory.add(sentences(16, seed=3))
        assert "finding paraphrases" in stages_of_learning(memory)
