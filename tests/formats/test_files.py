import gzip
import zipfile
from contextlib import suppress

import pytest

from paramatch.errors import CancelledError, FileError, ParamatchError
from paramatch.formats import is_readable, read_units, write_units
from paramatch.memory import Memory
from paramatch.units import Unit
from tests.formats.helpers import pairs, read, tmx_of, tu, write

TMX = tmx_of(tu("Open", "Ouvrir"))


def test_names_that_can_be_read():
    assert all(map(is_readable, ["a.TMX", "a.tmx.gz", "a.sdlxliff", "a.mqxlz", "b/a.po", "a.zip"]))
    assert not any(map(is_readable, ["a.doc", "a.gz", "~$a.xlsx", "._a.tmx", "tmx"]))


def test_a_zip_gives_all_its_memories_and_names_the_rest(tmp_path):
    write_units(tmp_path / "c.xlsx", [Unit("Dog", "Chien")], "en", "fr")
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("old/a.tmx", TMX)
        archive.writestr("__MACOSX/old/._a.tmx", b"\0\5")
        archive.writestr("b.tsv", "Cat\tChat\n")
        archive.write(tmp_path / "c.xlsx", "c.xlsx")
        archive.writestr("readme.txt", "About these files.\n")
    units, report = read(tmp_path / "a.zip")
    assert [unit.target for unit in units] == ["Ouvrir", "Chat", "Chien"]
    assert "readme.txt was left out" in report.warnings[0]


def test_a_zip_damaged_anywhere_is_whole_or_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("é.tsv", "Cat\tChat\n")
    content = (tmp_path / "a.zip").read_bytes()
    for at in range(len(content)):
        path = write(tmp_path / "b.zip", content[:at] + b"\xf0" + content[at + 1 :])
        with suppress(ParamatchError):
            assert pairs(path) == [("Cat", "Chat")]


def test_gzip_whole_and_cut(tmp_path):
    packed = gzip.compress(TMX.encode("utf-16"))
    assert pairs(write(tmp_path / "a.tmx.gz", packed)) == [("Open", "Ouvrir")]
    with pytest.raises(FileError, match="incomplete"):
        read(write(tmp_path / "a.tmx.gz", packed[:-5]))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("none.tmx", "none.tmx"), ("", "is a folder"), ("a.sdltm", "must end in"), ("a.zip", "zip")],
)
def test_what_is_no_memory(tmp_path, name, cause):
    write(tmp_path / "a.sdltm", "x")
    write(tmp_path / "a.zip", "x")
    with pytest.raises(FileError, match=cause):
        read(tmp_path / name)


@pytest.mark.parametrize("suffix", [".tmx", ".csv", ".xlsx", ".tmx.zip"])
def test_reading_can_be_cancelled(tmp_path, suffix):
    def cancel(stage, done, total):
        if done:
            raise CancelledError

    write_units(tmp_path / f"a{suffix}", [Unit("a", "b")], "en", "fr")
    with pytest.raises(CancelledError):
        read(tmp_path / f"a{suffix}", progress=cancel)


def test_a_failed_import_changes_nothing(tmp_path):
    path = write(tmp_path / "a.tmx", tmx_of(*(tu(f"S{n}", "T") for n in range(3000)))[:-50])
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        for _ in range(2):
            with pytest.raises(FileError, match="line 3001"):
                memory.import_file(path)
        assert memory.info().units == 0


@pytest.mark.parametrize("suffix", [".tmx", ".tsv", ".csv", ".xlsx"])
def test_importing_an_export_adds_nothing(tmp_path, suffix):
    with Memory.temporary("en", "de", paraphrases=()) as memory:
        memory.add([Unit("Open", "Öffnen")])
        memory.export(tmp_path / f"a{suffix}")
        results = [memory.import_file(tmp_path / f"a{suffix}") for _ in range(2)]
        assert [(result.added, result.duplicates) for result in results] == [(0, 1)] * 2


def test_a_file_can_be_renamed_while_it_is_read(tmp_path):
    path = write(tmp_path / "mémoire 文.tsv", "One\tUn\n" * 20_000)
    units = read_units(path, "en", "fr")
    next(units)
    path.rename(tmp_path / "saved.bak")
    assert len(list(units)) == 19_999
