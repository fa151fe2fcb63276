import json
import os
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from paramatch.errors import CancelledError, DamagedError, FileError
from paramatch.memory import BackupPolicy, Library, generations, match, upkeep
from paramatch.memory.header import finish_transaction
from paramatch.units import Unit
from tests.memory.test_following import eventually
from tests.memory.test_library import sources


def overwrite(path, old, new):
    data = path.read_bytes()
    assert old in data
    path.write_bytes(data.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"Payez 100", b"Payez 900"), (b"Payez 100", bytes(9)), (b"a note", b"a nose")],
)
def test_a_damaged_store_never_replaces_a_backup(private_home, tmp_path, old, new):
    backup = tmp_path / "out" / "backup"
    backup.parent.mkdir()
    with Library(private_home) as library:
        memory = library.open("m", "en", "fr", paraphrases=[])
        memory.add([Unit("Pay 100", "Payez 100", notes=["a note"])])
        assert library.backup("m", backup) == 1
    whole = backup.read_bytes()
    overwrite(memory.store.path, old, new)
    with Library(private_home) as library:
        with pytest.raises(DamagedError, match="'m' is damaged"):
            library.backup("m", backup)
        assert (backup.read_bytes(), list(backup.parent.iterdir())) == (whole, [backup])
        overwrite(backup, old, new)
        with pytest.raises(FileError, match="backup is damaged"):
            library.restore(backup, "copy")


@pytest.mark.parametrize("loss", [Path.unlink, Path.touch, lambda path: shutil.rmtree(path.parent)])
def test_a_backup_needs_none_of_its_followed_files(library, table, tmp_path, loss):
    lost, kept = table("tm/a.tsv", ("one", "x")), table("b.tsv", ("two", "x"))
    library.open("m", "en", "fr", paraphrases=[]).follow([lost.parent, kept])
    library.backup("m", tmp_path / "backup")
    lost.write_text("another\tunit\n")
    loss(lost)
    restored = library.restore(tmp_path / "backup", "copy")
    assert restored.refresh().removed == 0
    restored.follow([])
    assert sources(restored) == ["one"]


def test_a_backup_from_another_system_is_restored(library, table, tmp_path):
    library.open("m", "en", "fr", paraphrases=[]).follow([table("a.tsv", ("one", "x"))])
    library.backup("m", tmp_path / "backup")
    foreign = "/home/a.tsv" if os.name == "nt" else "C:\\Users\\a.tsv"
    with closing(sqlite3.connect(tmp_path / "backup")) as backup, backup:
        backup.execute("UPDATE memory SET following = ?", [json.dumps([foreign])])
        backup.execute("UPDATE followed SET path = ?", [foreign.encode() + b"\xe9"])
        finish_transaction(backup)
    restored = library.restore(tmp_path / "backup", "copy")
    assert (restored.info().following, foreign in restored.info().warnings[0]) == ([], True)
    restored.follow([table("b.tsv", ("two", "x"))])
    assert sources(restored) == ["one", "two"]


def test_a_memory_is_renamed_and_others_are_made_during_a_backup_or_a_restore(library, tmp_path):
    library.open("m", "en", "fr", paraphrases=[]).add([Unit("a", "b")])
    key = library.get("m").info().id

    def meanwhile(*_):
        other = threading.Thread(target=library.rename, args=(key, f"m {time.monotonic_ns()}"))
        other.start()
        other.join(30)
        assert not other.is_alive()

    assert library.backup("m", tmp_path / "backup", meanwhile) == 1
    assert library.restore(tmp_path / "backup", "copy", meanwhile).count() == 1


def test_deleting_a_memory_cancels_its_import(library, table):
    memory = library.open("m", "en", "fr", paraphrases=[])
    deleting = threading.Thread(target=library.delete, args=["m"])

    def progress(stage, done, total):
        if stage == "importing" and deleting.ident is None:
            deleting.start()
            eventually(lambda: memory.writer.stopping)
            library.open("other", "en", "fr")

    with pytest.raises(CancelledError):
        memory.import_file(table("a.tsv", ("one", "x")), progress=progress)
    deleting.join()
    assert [info.name for info in library.list()] == ["other"]


@pytest.fixture
def back_up(library, monkeypatch):
    """Does what the daemon does on the next day."""
    monkeypatch.setattr(generations, "DAY_SECONDS", 0)
    return lambda **policy: upkeep.Upkeep(library, backups=BackupPolicy(**policy))._back_up()


def test_the_daemon_backs_up_what_has_changed_once_a_day(library, monkeypatch):
    monkeypatch.setattr(upkeep, "FIRST_BACKUP_SECONDS", 0)
    library.open("empty", "en", "fr")
    memory = library.open("m", "en", "fr", paraphrases=[])
    memory.add([Unit("one", "x")])
    with upkeep.Upkeep(library):
        eventually(library.backups)
    memory.add([Unit("two", "x")])
    upkeep.Upkeep(library)._back_up()
    (backup,) = library.backups()
    assert sources(library.restore(backup.path, f"{backup.memory} again")) == ["one"]


def test_generations_keep_to_their_number_and_size(library, back_up):
    memory = library.open("m", "en", "fr", paraphrases=[])
    counts = []
    for day in range(6):
        memory.add([Unit("one", f"day {day}")])
        back_up(generations=5)
        back_up(generations=5)
        counts.append(len(library.backups("m")))
    assert counts == [1, 2, 3, 4, 5, 5]
    back_up(max_mb=1)
    assert 1 << 19 < sum(backup.bytes for backup in library.backups()) <= 1 << 20
    memory.add(Unit(f"{number}", "x" * 10_000) for number in range(150))
    back_up(max_mb=1)
    (newest,) = library.backups()
    assert library.restore(newest.path, "copy").count() == memory.count()


def test_neither_a_wrong_clock_nor_an_older_store_pushes_out_the_newest(library, back_up):
    library.open("m", "en", "fr", paraphrases=[]).add([Unit("one", "x")])
    back_up()
    (first,) = (Path(backup.path) for backup in library.backups())
    shutil.copy(first, first.with_name("2999-01-01T000000Z-1.backup"))
    first.rename(first.with_name("2020-01-01T000000Z-900.backup"))
    library.get("m").add([Unit("two", "x")])
    back_up(generations=1)
    (newest,) = library.backups()
    assert library.restore(newest.path, "copy").count() == 2


def test_deleting_a_memory_deletes_its_backups_wherever_they_are(library, back_up, tmp_path):
    for name in ("kept", "gone"):
        library.open(name, "en", "fr", paraphrases=[]).add([Unit(name, "x")])
    drive = tmp_path / "drive"
    drive.mkdir()
    back_up()
    back_up(folder=str(drive / "backups"))
    away = drive.rename(tmp_path / "away")
    library.delete("kept", keep_backups=True)
    library.delete("gone")
    assert [backup.memory for backup in library.backups()] == ["kept"]
    away.rename(drive)
    back_up()
    assert [path.read_text() for path in drive.rglob("name.txt")] == ["kept"]
    assert len(list(drive.rglob("*.backup"))) == 1
    assert [path.name for path in (library.home / "memories").iterdir()] in ([], ["owner.lock"])


def test_a_backup_that_fails_is_a_warning_until_one_succeeds(library, back_up, tmp_path):
    memory = library.open("m", "en", "fr", paraphrases=[])
    memory.add([Unit("one", "x")])
    back_up(folder=str(tmp_path / "unplugged" / "backups"))
    assert "unplugged" in memory.info().warnings[0]
    assert match([memory], "one")
    back_up()
    assert (memory.info().warnings, len(library.backups())) == ([], 1)
