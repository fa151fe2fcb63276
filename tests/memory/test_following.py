import json
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

import pytest

from paramatch.atomic import guarded, replacing
from paramatch.errors import FileError
from paramatch.memory import Library, following, match, upkeep
from paramatch.memory.guard import check_writable
from paramatch.units import Unit
from tests.memory.test_library import sources

TMX = (
    '<tmx version="1.4"><header srclang="en"/><body><tu><tuv xml:lang="en"><seg>{}</seg></tuv>'
    '<tuv xml:lang="fr"><seg>x</seg></tuv></tu></body></tmx>'
)


@pytest.fixture
def memory(library):
    return library.open("m", "en", "fr", paraphrases=[])


def held(memory):
    found = {unit.source: Path(unit.origin or "").name for _, unit in memory.units()}
    assert all(match([memory], source)[0].score == 100 for source in found)
    assert len(memory.state().index.kernel) == memory.info().units == len(found)
    return found


def eventually(condition):
    deadline = time.monotonic() + 50
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_changed_file_is_read_again_and_its_other_units_keep_their_ids(memory, table, tmp_path):
    table("tm/sub/a.tsv", ("one", "x"), ("two", "x"))
    table("tm/notes.docx", ("not", "a memory"))
    assert memory.follow([tmp_path / "tm"]).added == 2
    table("tm/sub/a.tsv", ("one", "x"), ("three", "x"))
    result = memory.refresh()
    assert (result.added, result.removed) == (1, 1)
    assert memory.unit(1).source == "one"
    assert held(memory) == {"one": "a.tsv", "three": "a.tsv"}


def test_a_removed_file_takes_only_its_own_units(memory, table, tmp_path):
    memory.add([Unit("before", "x")])
    first = table("tm/a.tsv", *((source, "x") for source in ("before", "after", "own", "shared")))
    memory.follow([tmp_path / "tm"])
    table("tm/b.tsv", ("shared", "x"))
    memory.add([Unit("after", "x")])
    first.unlink()
    assert memory.refresh().removed == 1
    assert held(memory).keys() == {"before", "after", "shared"}
    assert held(memory)["shared"] == "b.tsv"
    assert memory.follow([]).removed == 1
    assert held(memory).keys() == {"before", "after"}


def test_a_half_written_file_waits(memory, tmp_path):
    path = tmp_path / "a.tmx"
    path.write_text(TMX.format("old"))
    memory.follow([path])
    path.write_text(TMX.format("new")[:-20])
    assert "a.tmx, line 1" in memory.refresh().warnings[0]
    assert held(memory) == {"old": "a.tmx"}
    path.write_text(TMX.format("new"))
    assert memory.refresh(settle_seconds=3600).added == 0
    assert memory.refresh().warnings == []
    assert held(memory) == {"new": "a.tmx"}


def test_a_file_that_grows_while_it_is_read_waits(memory, table):
    path = table("a.tsv", ("one", "cut sho"))
    memory.load()
    result = memory.follow([path], lambda *_: table("a.tsv", ("one", "cut short")))
    assert "still being written" in result.warnings[0]
    assert held(memory) == {}


def link(path, target):
    with suppress(OSError):
        path.symlink_to(target)
    if not path.is_symlink():
        pytest.skip("this system or user makes no symbolic links")


def test_nothing_is_written_where_any_memory_follows(library, memory, table, tmp_path):
    file, inside = table("a.tsv", ("one", "x")), table("tm/b.tsv", ("two", "x"))
    linked = table("elsewhere/c.tsv", ("three", "x"))
    link(tmp_path / "tm/c.tsv", linked)
    link(tmp_path / "alias", tmp_path / "tm")
    memory.follow([file, tmp_path / "tm"])
    other = library.open("other", "en", "fr")

    def as_a_command_would(path):
        with guarded(lambda path: check_writable(path, library.home)), replacing(path):
            pass

    writes = memory.export, other.export, lambda path: library.backup("other", path)
    for write in (*writes, as_a_command_would):
        for path in (file, inside, linked, tmp_path / "alias/new.tmx", tmp_path / "x/../tm/d.tmx"):
            with pytest.raises(FileError, match="followed by the memory 'm'"):
                write(path)
    assert [path.read_text() for path in (file, linked)] == ["one\tx\n", "three\tx\n"]
    assert memory.export(tmp_path / "tm2.tsv") == 3
    memory.follow([])
    assert other.export(inside) == 0


@pytest.mark.parametrize("root", ["drive/tm", "drive/tm/a.tsv", "drive"])
def test_a_place_that_is_missing_keeps_its_units(memory, table, tmp_path, root):
    file = table("drive/tm/a.tsv", ("one", "x"))
    memory.follow([tmp_path / root])
    away = (tmp_path / "drive").rename(tmp_path / "away")
    assert memory.refresh().warnings == [f"{tmp_path / root}: is not there"]
    assert held(memory) == {"one": "a.tsv"}
    away.rename(tmp_path / "drive")
    assert memory.refresh().warnings == []
    file.unlink()
    assert memory.refresh().removed == 1


def test_so_does_a_drive_that_leaves_an_empty_folder(memory, table, tmp_path, monkeypatch):
    file = table("drive/a.tsv", ("one", "x"))
    with monkeypatch.context() as plugged_in:
        plugged_in.setattr(os.path, "ismount", lambda path: Path(path) == file.parent.resolve())
        memory.follow([file.parent])
    file.unlink()
    assert memory.refresh().warnings == [f"{file}: is not there"]
    assert memory.follow([]).removed == 1


def test_so_does_a_link_that_leads_nowhere(memory, table, tmp_path):
    table("drive/a.tsv", ("one", "x"))
    link(table("tm/b.tsv", ("two", "x")).with_name("client"), tmp_path / "drive")
    memory.follow([tmp_path / "tm"])
    shutil.rmtree(tmp_path / "drive")
    assert "client: is not there" in memory.refresh().warnings[0]
    assert len(held(memory)) == 2


def test_a_name_that_is_not_text_troubles_nothing(library, memory, table, tmp_path):
    table("tm/a.tsv", ("one", "x"))
    memory.follow([tmp_path / "tm"])
    with upkeep.Upkeep(library):
        try:
            (tmp_path / "tm" / os.fsdecode(b"r\xe9sum\xe9.tmx")).write_text("<tmx")
        except (OSError, UnicodeError):
            pytest.skip("this system has no such names")
        eventually(lambda: memory.info().warnings)
        assert b"r?sum?.tmx" in json.dumps(memory.info().warnings, ensure_ascii=False).encode()
        table(os.fsdecode(b"tm/\xff.tsv"), ("two", "x"))
        eventually(lambda: memory.info().units == 2)
    assert held(memory) == {"one": "a.tsv", "two": "?.tsv"}


def test_a_reader_that_fails_troubles_only_its_file(memory, table, tmp_path, monkeypatch):
    def read_units(path, *languages, read=following.read_units, **options):
        if path.name == "a.tsv":
            raise KeyError("a secret segment")
        return read(path, *languages, **options)

    monkeypatch.setattr(following, "read_units", read_units)
    bad, _ = table("tm/a.tsv", ("one", "x")), table("tm/b.tsv", ("two", "x"))
    assert memory.follow([tmp_path / "tm"]).warnings == [f"{bad}: cannot be read (KeyError)"]
    assert held(memory) == {"two": "b.tsv"}


def test_a_released_memory_is_not_watched_and_catches_up_when_used(library, memory, table):
    memory.follow([table("tm/a.tsv", ("one", "x")).parent])
    with upkeep.Upkeep(library) as background:
        eventually(lambda: background._watcher._roots)
        library.release("m")
        eventually(lambda: not background._watcher._roots)
        os.utime(table("tm/b.tsv", ("two", "x")), (1e9, 1e9))
        assert match([memory], "two")[0].score == 100
        eventually(lambda: background._watcher._roots)


def test_upkeep_follows_files_by_itself_and_after_a_restart(private_home, table, tmp_path):
    table("tm/a.tsv", ("one", "x"))
    with Library(private_home) as library:
        library.open("m", "en", "fr").follow([tmp_path / "tm", tmp_path / "later.tsv"])
    table("tm/b.tsv", ("two", "x"))
    with Library(private_home) as library, upkeep.Upkeep(library):
        memory = library.get("m")
        eventually(lambda: memory.info().units == 2)
        table("tm/new/c.tsv", ("three", "x"))
        table("later.tsv", ("four", "x"))
        eventually(lambda: memory.info().units == 4)
        shutil.rmtree(tmp_path / "tm")
        table("tm/d.tsv", ("five", "x"))
        eventually(lambda: sources(memory) == ["four", "five"])
        table("tm/e.tsv", ("six", "x"))
        eventually(lambda: sources(memory) == ["four", "five", "six"])


def test_upkeep_learns_as_a_memory_grows(library, memory, monkeypatch):
    monkeypatch.setattr(upkeep, "QUIET_SECONDS", 0.01)
    with upkeep.Upkeep(library):
        for count in (60, 130):
            memory.add(Unit(f"open file {n}", f"ouvrir le fichier {n}") for n in range(count))
            eventually(lambda count=count: memory.info().learned_units == count)


def test_upkeep_unloads_what_is_not_used(library, memory, monkeypatch):
    monkeypatch.setattr(upkeep, "UNLOAD_SECONDS", 0.05)
    memory.add([Unit("one", "x")])
    with upkeep.Upkeep(library):
        eventually(lambda: not memory.loaded)
    assert held(memory) == {"one": ""}
