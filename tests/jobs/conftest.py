import pytest

from paramatch.memory import Memory
from paramatch.units import Context, Unit

TEN = "The quick brown fox jumps over the lazy dog today"
RULES = "The rules laid down in this text apply"
UNITS = [
    Unit("Save file", "Enregistrer le fichier"),
    Unit("Open", "Ouvrir", context=Context(key="menu")),
    Unit("Open", "Ouvert", context=Context(key="status")),
    Unit("Cancel", "Annuler"),
    Unit(TEN, "Le renard saute"),
    Unit(RULES, "Les règles fixées s'appliquent"),
    Unit("Press <g0>Start</g0> now<x1/>", "Appuyez sur <g0>Démarrer</g0> & <allez><x1/>"),
    Unit("Quit", "Quitter", properties={"x-unfinished": "yes"}),
]


@pytest.fixture(scope="session")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("table") / "table.tsv"
    path.write_text("laid down\tset out\n", encoding="utf-8")
    return str(path)


@pytest.fixture(scope="session")
def memory(table):
    with Memory.temporary("en", "fr", paraphrases=(table,)) as memory:
        memory.add(UNITS)
        yield memory
