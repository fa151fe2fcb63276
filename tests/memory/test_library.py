import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from paramatch.errors import (
    CancelledError,
    ConflictError,
    FileError,
    InvalidValueError,
    StorageError,
    UnknownMemoryError,
)
from paramatch.memory import ImportResult, Library, Memory, match
from paramatch.units import Context, Unit

FULL_UNIT = Unit(
    "Press <g0>OK</g0>\0 😀",
    "Appuyez sur <g0>OK</g0>",
    "en-GB",
    "fr-FR",
    Context("Before", "", "dialog.ok"),
    "2020-03-12T09:30:00Z",
    "first",
    "2021-01-01T00:00:00Z",
    "second",
    ["a note"],
    {"client": "one", "domain": ["law", "tax"]},
    {"<g0>": '<bpt i="1">&lt;b></bpt>'},
    {"<g0>": '<bpt i="1">&lt;i></bpt>'},
    "old.tmx",
)


def sources(memory):
    return [unit.source for _, unit in memory.units()]


def test_all_that_a_unit_holds_and_the_settings_survive_a_restart(private_home):
    with Library(private_home) as library:
        memory = library.open("Müller/Söhne: 法", "en", "fr", penalty=5, mask_numbers=False)
        ids = memory.add([FULL_UNIT, Unit("Bare", "Nu")])
    with Library(private_home) as library:
        (info,) = library.list()
        assert (info.name, info.units, info.loaded) == ("Müller/Söhne: 法", 2, False)
        memory = library.open(info.name, "EN", "fra")
        assert list(memory.units()) == [(ids[0], FULL_UNIT), (ids[1], Unit("Bare", "Nu"))]
        assert match([memory], "Bare")[0].score == 95


def test_a_unit_is_its_source_target_and_context(library):
    memory = library.open("m", "en", "fr")
    unit = Unit("Open", "Ouvrir")
    others = [Unit("Open", "Ouvert"), Unit("OpenO", "uvrir"), Unit("open", "Ouvrir")]
    others += [replace(unit, context=Context(**{part: "x"})) for part in ("previous", "key")]
    ids = memory.add([unit, *others, replace(unit, notes=["same"], context=Context())])
    assert len(set(ids)) == memory.info().units == 6
    assert memory.add([unit]) == [ids[0]] == [ids[-1]]


def test_an_id_is_never_used_again(library):
    memory = library.open("m", "en", "fr")
    (old,) = memory.add([Unit("a", "b")])
    assert memory.remove([old, old, 99, -1, 10**30]) == 1
    assert memory.add([Unit("a", "b")])[0] > old
    assert memory.unit(old) is None


def test_importing_twice_adds_nothing(library, table):
    memory = library.open("m", "en", "fr")
    rows = [(f"source {number % 600}", f"cible {number % 600}") for number in range(700)]
    path = table("m.tsv", *rows, ("source 1", "another"))
    assert memory.import_file(path) == ImportResult(601, 100)
    assert memory.import_file(path) == ImportResult(0, 701)
    assert match([memory], "source 599")[0].origin == str(path)


def test_a_failed_or_cancelled_import_changes_nothing(library, table, tmp_path):
    memory = library.open("m", "en", "fr")
    memory.import_file(table("many.tsv", *((f"word {number}", "mot") for number in range(20_000))))
    whole, cut = tmp_path / "whole.tmx", tmp_path / "cut.tmx"
    memory.export(whole)
    cut.write_bytes(whole.read_bytes()[:-100])

    def cancel_near_the_end(stage, done, total):
        if done > total / 2 > 1000:
            raise CancelledError

    other = library.open("other", "en", "fr")
    other.load()
    with pytest.raises(FileError, match=r"cut\.tmx, line"):
        other.import_file(cut)
    with pytest.raises(CancelledError):
        other.import_file(whole, progress=cancel_near_the_end)
    assert (other.info().units, match([other], "word 5")) == (0, [])
    assert other.import_file(whole).added == 20_000


@pytest.mark.parametrize("suffix", [".tmx", ".tsv", ".csv", ".xlsx"])
def test_an_export_can_be_imported_back(library, tmp_path, suffix):
    memory = library.open("m", "en", "fr")
    memory.add([replace(FULL_UNIT, source="Press <g0>OK</g0>"), Unit("=1+1", " deux\n")])
    assert memory.export(tmp_path / f"out{suffix}") == 2
    assert memory.import_file(tmp_path / f"out{suffix}") == ImportResult(0, 2)


def test_other_languages_and_bad_names_are_refused(library):
    library.open("m", "en", "fr")
    with pytest.raises(ConflictError, match="from en to fr"):
        library.open("m", "en", "de")
    for name in ("", " ", "a\nb", "x" * 201):
        with pytest.raises(InvalidValueError, match="name"):
            library.open(name, "en", "fr")
    with pytest.raises(InvalidValueError, match="penalti"):
        library.open("m", "en", "fr", penalti=3)


def test_a_bad_table_creates_no_memory_and_changes_no_settings(library, tmp_path):
    missing = [str(tmp_path / "missing.tsv")]
    library.open("old", "en", "fr", paraphrases=[])
    for name in ("new", "old"):
        with pytest.raises(FileError, match=r"missing\.tsv"):
            library.open(name, "en", "fr", paraphrases=missing)
    assert [(info.name, info.settings.paraphrases) for info in library.list()] == [("old", ())]


def test_a_table_that_has_gone_is_a_warning(private_home, table):
    path = table("rules.tsv", ("start", "begin"))
    with Library(private_home) as library:
        library.open("m", "en", "fr", paraphrases=[str(path)]).add([Unit("we start now", "x")])
    path.unlink()
    with Library(private_home) as library:
        assert match([library.get("m")], "we begin now")[0].score == 66
        assert "rules.tsv" in library.get("m").info().warnings[0]


def test_rename_backup_restore_and_delete(library, private_home, tmp_path, table):
    memory = library.open("m", "en", "fr", penalty=3)
    memory.add([FULL_UNIT])
    memory.follow([table("followed.tsv", ("followed", "suivi"))])
    memory.choose_paraphrase("press", "push", "add")
    memory.save_snapshot()
    library.rename("m", "client")
    library.backup("client", tmp_path / "copy")
    library.delete("client")
    with pytest.raises(UnknownMemoryError):
        library.get("client")
    with pytest.raises(StorageError, match="deleted"):
        match([memory], "Press OK")
    assert [path.name for path in private_home.rglob("*") if path.is_file()] == ["owner.lock"]

    restored = library.restore(tmp_path / "copy", "again")
    assert (restored.unit(1), sources(restored)[1:]) == (FULL_UNIT, ["followed"])
    assert (restored.settings.penalty, len(restored.chosen_paraphrases())) == (3, 1)
    with pytest.raises(ConflictError):
        library.restore(tmp_path / "copy", "again")


def test_a_backup_replaces_only_a_backup(library, table):
    library.open("m", "en", "fr")
    precious = table("work.tsv", ("a", "b"))
    with pytest.raises(FileError, match="no backup"):
        library.backup("m", precious)
    with pytest.raises(StorageError, match="not a memory"):
        library.restore(precious, "new")
    assert precious.read_text() == "a\tb\n"
    assert [info.name for info in library.list()] == ["m"]


def test_a_store_from_a_newer_version_is_refused_untouched(private_home):
    with Library(private_home) as library:
        path = library.open("newer", "en", "fr").store.path
        library.open("other", "en", "fr").add([Unit("a", "b")])
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 1000")
    before = path.read_bytes()
    with Library(private_home) as library:
        with pytest.raises(StorageError, match="newer paramatch"):
            library.open("newer", "en", "fr")
        assert [(info.units, bool(info.warnings)) for info in library.list()] == [
            (0, True),
            (1, False),
        ]
    assert path.read_bytes() == before


def test_one_owner_and_any_number_of_readers(library, private_home):
    memory = library.open("m", "en", "fr")
    ids = memory.add([Unit("one two three", "a"), Unit("one two four", "b")])
    with pytest.raises(ConflictError):
        Library(private_home)
    with Library(private_home, read_only=True) as reader:
        reader.get("m").load()
        memory.remove(ids[:1])
        assert [one.target for one in match([reader.get("m")], "one two three")] == ["b"]
        with pytest.raises(StorageError, match="reading only"):
            reader.get("m").add([Unit("a", "b")])


def test_a_temporary_memory_leaves_nothing():
    with Memory.temporary("en", "fr") as memory:
        memory.add([Unit("a", "b")])
        assert sources(memory) == ["a"]
    assert not memory.folder.exists()
