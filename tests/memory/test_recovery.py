import logging
import shutil
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from paramatch.cli import doctor
from paramatch.errors import DamagedError
from paramatch.memory import Library, Recovery, generations, match, upkeep
from paramatch.memory.carving import carve
from paramatch.memory.schema import PAGE_BYTES
from paramatch.progress import silent
from paramatch.units import Unit
from tests.memory.test_backups import overwrite
from tests.memory.test_following import eventually
from tests.memory.test_library import FULL_UNIT

LONG_UNIT = Unit("long " + "é字" * 9000, "x" * 20_000)


def back_up(library, name):
    folder = library.catalog.folder(name)
    place = library.home / "backups" / folder.id
    return generations.write_generation(folder, library.get(name).store, place, silent)


@pytest.fixture
def history(private_home):
    """A store, its backup from before a removal and an addition, and its units."""
    with Library(private_home) as library:
        memory = library.open("m", "en", "fr", paraphrases=[], penalty=3)
        memory.add([FULL_UNIT, LONG_UNIT, Unit("removed", "retiré")])
        memory.add(Unit(f"old {number}", f"ancien {number}") for number in range(600))
        memory.add([Unit("keyed", "first")], keys=["k"])
        backup = back_up(library, "m")
        memory.remove([3])
        memory.add([Unit("newer", "plus récent")])
        return memory.store.path, backup, dict(memory.units())


def repaired(home):
    with Library(home) as library:
        assert "damaged" in library.verify("m")[0]
        result = library.repair("m")
        assert library.verify("m") == []
        memory = library.get("m")
        assert match([memory], "old 7")[0].score == 97
        return result, dict(memory.units())


def test_carving_finds_every_row_of_a_whole_store(history):
    store, _, units = history
    rows = {row["id"]: (row["source"], row["target"]) for row in carve(store)}
    assert rows == {at: (unit.source, unit.target) for at, unit in units.items()}


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"ancien 77", b"ancien 78"), (b"ancien 77", b"\xff" * 9), (b"a note", b"a nose")],
)
def test_a_damaged_unit_comes_from_the_backup_and_newer_ones_stay(private_home, history, old, new):
    store, _, units = history
    overwrite(store, old, new)
    assert repaired(private_home) == (Recovery(len(units), from_backups=1), units)
    with Library(private_home) as library:
        library.get("m").add([Unit("keyed", "second")], keys=["k"])
        assert library.get("m").count() == len(units)


def test_the_time_of_adding_is_checked_too(private_home, history):
    store, _, units = history
    with Library(private_home) as library:
        date = library.get("m").browse(before=10).units[0].date.encode()
    overwrite(store, b"ancien 5" + date, b"ancien 5" + date.replace(b"T", b"D"))
    assert repaired(private_home) == (Recovery(len(units), from_backups=1), units)


def test_whichever_page_is_zeroed_nothing_is_lost_that_was_held(private_home, history, tmp_path):
    store, _, units = history
    whole = store.read_bytes()
    shutil.copytree(private_home, tmp_path / "whole")
    for at in range(0, len(whole), PAGE_BYTES):
        shutil.rmtree(private_home)
        shutil.copytree(tmp_path / "whole", private_home)
        store.write_bytes(whole[:at] + bytes(PAGE_BYTES) + whole[at + PAGE_BYTES :])
        is_newer_held = b"newerplus" in store.read_bytes()
        result, found = repaired(private_home)
        held = {key: unit for key, unit in units.items() if unit.source != "newer" or is_newer_held}
        assert held.items() <= found.items()
        assert result.lost is None or (found, result.lost) == (held, len(units) - len(held))


def test_a_store_that_is_gone_comes_back_from_two_damaged_backups(private_home, history):
    store, first, units = history
    with Library(private_home) as library:
        second = back_up(library, "m")
    overwrite(first, b"ancien 77", b"ancien 78")
    overwrite(second, b"ancien 88", b"ancien 89")
    store.unlink()
    result, found = repaired(private_home)
    assert (units.items() <= found.items(), result.lost) == (True, None)


def test_with_no_backup_all_that_is_whole_is_salvaged(private_home, history):
    store, backup, units = history
    backup.unlink()
    overwrite(store, b"ancien 77", b"ancien 78")
    overwrite(store, b"a note", b"a nose")
    result, found = repaired(private_home)
    bare = Unit(FULL_UNIT.source, FULL_UNIT.target, context=FULL_UNIT.context)
    assert found.pop(1) == replace(bare, origin=FULL_UNIT.origin)
    assert found == {at: unit for at, unit in units.items() if at > 1 and unit.source != "old 77"}
    assert (result.lost, store.with_name("damaged.sqlite").exists()) == (1, True)


def test_a_log_that_was_emptied_is_noticed(library, tmp_path):
    memory = library.open("m", "en", "fr", paraphrases=[])
    memory.add([Unit("old 7", "ancien 7")])
    if memory.store.path.drive:
        pytest.skip("Windows lets no open store be copied")
    killed = shutil.copytree(library.home, tmp_path / "killed")
    (log,) = killed.rglob("*-wal")
    log.write_bytes(b"")
    with Library(killed) as reopened:
        assert "damaged" in reopened.list()[0].warnings[0]


def test_the_log_of_a_store_that_was_emptied_is_salvaged(library, tmp_path):
    memory = library.open("m", "en", "fr", paraphrases=[])
    memory.add([Unit("old 7", "ancien 7")])
    if memory.store.path.drive:
        pytest.skip("Windows lets no open store be copied")
    killed = shutil.copytree(library.home, tmp_path / "killed")
    next(killed.rglob("units.sqlite")).write_bytes(b"")
    with Library(killed) as reopened:
        assert reopened.repair("m").units == 1


def test_damage_in_the_log_of_a_killed_process_is_noticed(library, tmp_path):
    memory = library.open("m", "en", "fr", paraphrases=[], penalty=3)
    for number in (7, 8, 9):
        memory.add([Unit(f"old {number}", f"ancien {number}")])
    if memory.store.path.drive:
        pytest.skip("Windows lets no open store be copied")
    killed = shutil.copytree(library.home, tmp_path / "killed")
    (log,) = killed.rglob("*-wal")
    log.write_bytes(log.read_bytes().replace(b"ancien 8", b"ancien 0", 1))
    result, found = repaired(killed)
    assert (found, result.lost) == (dict(memory.units()), None)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"penalty": 3', b'"penalty": 7'),
        (b'"penalty": 3', b'"pen\xe1lty": 3'),
        (b"ancien 77", b"ancien \xf77"),
        (b"ancien 77", b"ancien 87"),
        (b"CREATE TABLE unit (", b"CREATE TABLE \xf5nit ("),
    ],
)
def test_a_damaged_store_troubles_only_itself(private_home, history, table, caplog, old, new):
    overwrite(history[0], old, new)
    caplog.set_level(logging.INFO)
    with Library(private_home) as library, upkeep.Upkeep(library):
        with pytest.raises(DamagedError, match="'m' is damaged") as raised:
            match([library.get("m")], "old 77")
        other = library.open("other", "en", "fr", paraphrases=[])
        other.follow([table("tm/a.tsv", ("one", "x")).parent])
        table("tm/b.tsv", ("two", "x"))
        eventually(lambda: other.count() == 2)
        damaged, whole = library.list()
        assert ("'m' is damaged" in damaged.warnings[-1], whole.warnings) == (True, [])
    assert "ancien" not in caplog.text + str(raised.value)


def test_a_damaged_name_or_backup_is_named_and_mended(private_home, history):
    store, backup, units = history
    store.with_name("name.txt").write_bytes(b"l")
    overwrite(backup, b"ancien 77", b"ancien 78")
    with Library(private_home) as library:
        assert len(library.verify("m")) == 2
    assert repaired(private_home) == (Recovery(len(units)), units)
    assert (backup.exists(), len(list(backup.parent.glob("*.backup")))) == (False, 1)


@pytest.mark.parametrize("answer", ["no", "yes", "--repair"])
def test_doctor_offers_a_repair(private_home, history, answer, monkeypatch, capsys):
    overwrite(history[0], b"ancien 77", b"ancien 78")
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: answer)
    problems = list(doctor._memories(repair=answer == "--repair"))
    is_repaired = "1 came from backups" in capsys.readouterr().out
    with Library(private_home) as library:
        assert is_repaired == (not problems) == (not library.verify("m")) == (answer != "no")
