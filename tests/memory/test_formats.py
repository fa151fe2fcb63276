"""Every release must open these data folders whole. Add one for a new format, and change none."""

import shutil
from pathlib import Path

import pytest

from paramatch.errors import StorageError
from paramatch.memory import Choice, Library, Settings, concordance, match, schema, upkeep
from paramatch.units import Unit
from tests.memory.test_following import eventually
from tests.memory.test_library import FULL_UNIT

FORMATS = Path(__file__).parent / "formats"


@pytest.fixture
def format_1(private_home):
    shutil.unpack_archive(FORMATS / "format-1.zip", private_home)
    return private_home


def check_whole(library):
    memory = library.get("Client Été")
    assert (memory.source_lang, memory.target_lang) == ("en", "fr")
    assert memory.settings == Settings(("builtin",), punctuation=False, penalty=2)
    assert memory.info().following == ["/memories"]
    assert memory.chosen_paraphrases() == [
        Choice("close", "shut", "add"),
        Choice("start", "begin", "block"),
    ]
    units = dict(memory.units())
    assert (list(units), units[1], units[4].target) == ([1, 3, 4], FULL_UNIT, "Suivi")
    assert match([memory], "Shut the window")[0].similarity == 1
    assert memory.add([FULL_UNIT, Unit("Close the window", "Fermez la fenêtre")]) == [1, 3]
    assert memory.follow([]).removed == 1


@pytest.mark.parametrize("version", [1, 2])
def test_each_format_opens_whole(private_home, version):
    shutil.unpack_archive(FORMATS / f"format-{version}.zip", private_home)
    (store,) = private_home.glob("memories/*/units.sqlite")
    with Library(private_home, read_only=True) as reader:
        assert reader.verify("Client Été") == []
        assert match([reader.get("Client Été")], "Shut the window")[0].similarity == 1
        assert reader.get("Client Été").browse().units[-1].date == FULL_UNIT.changed
    assert schema.format_of(store) == version
    with Library(private_home) as library:
        check_whole(library)
        assert library.verify("Client Été") == []


def test_format_2_keeps_keys_withdrawals_and_former_names(private_home, table):
    shutil.unpack_archive(FORMATS / "format-2.zip", private_home)
    with Library(private_home) as library:
        memories = library.find("Old name"), library.restore(private_home / "Client.backup", "Copy")
        for memory in memories:
            assert memory.follow([table("a.tsv", ("Withdrawn", "Retiré"))]).added == 0
            assert memory.remove_keyed(["project/1"]) == 1


def test_a_damaged_store_of_format_1_is_salvaged(format_1):
    (store,) = format_1.glob("memories/*/units.sqlite")
    store.write_bytes(store.read_bytes().replace(b"Suivi", b"Suivu"))
    with Library(format_1) as library:
        assert library.repair("Client Été").lost == 1
        assert library.get("Client Été").unit(1) == FULL_UNIT


def test_a_migration_runs_whole_or_not_at_all(format_1, monkeypatch):
    released = schema.MIGRATIONS
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, "DELETE FROM unit; not SQL"])
    with Library(format_1) as library, pytest.raises(StorageError):
        library.get("Client Été")
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, "ALTER TABLE unit ADD COLUMN later"])
    with Library(format_1) as library:
        check_whole(library)
        assert schema.format_of(library.get("Client Été").store.path) == len(released) + 1


def test_a_model_of_release_0_1_is_dropped_and_learned_again(private_home, monkeypatch):
    shutil.unpack_archive(FORMATS / "format-1-learned.zip", private_home)
    (outdated,) = private_home.glob("memories/*/cache/*.model")
    monkeypatch.setattr(upkeep, "QUIET_SECONDS", 0.01)
    with Library(private_home) as library:
        assert [(info.units, info.learned_units) for info in library.list()] == [(60, 0)]
        memory = library.get("Learned")
        for _, unit in memory.units():
            best = match([memory], unit.source)[0]
            assert (best.target, best.score) == (unit.target, 100)
        assert len(concordance([memory], "the invoice")) == 12
        assert (memory.info().learned_units, outdated.exists()) == (0, False)
        with upkeep.Upkeep(library):
            eventually(lambda: memory.info().learned_units == 60)
        restored = library.restore(private_home / "Learned.backup", "Restored")
        assert list(restored.units()) == list(memory.units())
    with Library(private_home) as library:
        assert library.get("Learned").info().learned_units == 60
