import shutil
import time
from pathlib import Path

import pytest

from paramatch.errors import FileError
from paramatch.memory import Library, match, upkeep
from paramatch.units import Unit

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


def test_a_followed_file_is_never_written(memory, table):
    path = table("a.tsv", ("one", "x"))
    memory.follow([path])
    with pytest.raises(FileError, match="followed"):
        memory.export(path)
    assert path.read_text() == "one\tx\n"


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
        eventually(lambda: memory.info().units == 1)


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
