import gzip
import subprocess
import sys
import zipfile

import pytest

from paramatch.errors import FileError, LimitError
from paramatch.formats import write_units
from paramatch.units import MAX_SEGMENT_CHARS, Unit
from tests.formats.helpers import pairs, read, tmx_of, tu, write, xliff_1

READ_UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (600 << 20, 600 << 20))
from paramatch.errors import LimitError
from paramatch.formats import read_units
for path in sys.argv[1:]:
    try:
        print(path, "gave", len(list(read_units(path, "en", "fr"))))
    except LimitError as error:
        print("refused", error)
"""
MEGABYTE = 1 << 20


def with_doctype(subset, text):
    return tmx_of(tu(text, "b")).replace("<tmx ", f"<!DOCTYPE tmx {subset}><tmx ")


def endless(start, filler):
    """A gigabyte, as gzip members."""
    return gzip.compress(start) + gzip.compress(filler * (MEGABYTE // len(filler))) * 1024


def with_part(path, name, start, filler, megabytes):
    write_units(path.with_stem("whole"), [Unit("a", "b")], "en", "fr")
    with (
        zipfile.ZipFile(path.with_stem("whole")) as old,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for kept in set(old.namelist()) - {name}:
            new.writestr(kept, old.read(kept))
        new.writestr(name, start + filler * (megabytes * MEGABYTE // len(filler)))
    return path


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space as Linux does")
def test_what_is_past_a_limit_is_refused_under_a_cap_on_memory(tmp_path):
    seg = b'<tmx><body><tu><tuv lang="en"><seg>'
    nested = "<g>" * 5000 + "a" + "</g>" * 5000
    sheet = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
    paths = [
        write(tmp_path / "text.tmx.gz", endless(seg, b"a")),
        write(tmp_path / "tags.tmx.gz", endless(seg, b"<ph/>")),
        write(tmp_path / "nested.tmx", tmx_of(tu(nested, "b"))),
        write(
            tmp_path / "nested.xlf", xliff_1(f"<trans-unit><source>{nested}</source></trans-unit>")
        ),
        write(tmp_path / "text.xlf.gz", endless(b"<xliff><file>", b"a")),
        write(tmp_path / "line.tsv.gz", endless(b"", b"a")),
        write(tmp_path / "cell.csv.gz", endless(b'a,"', b"a\n")),
        write(tmp_path / "big.po.gz", endless(b"", b"#\n")),
        with_part(tmp_path / "row.xlsx", "xl/worksheets/sheet1.xml", sheet, b"<c/>", 30),
        with_part(tmp_path / "bomb.xlsx", "xl/sharedStrings.xml", b"<sst>", b" ", 40),
    ]
    command = [sys.executable, "-c", READ_UNDER_A_CAP, *paths]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert [line.split()[0] for line in ran.stdout.splitlines()] == ["refused"] * len(paths), ran


def test_a_segment_past_the_limit_is_skipped_and_reported(tmp_path):
    longest = "a" * MAX_SEGMENT_CHARS
    units, report = read(
        write(tmp_path / "a.tmx", tmx_of(tu(longest, "b"), tu(longest + "a", "b")))
    )
    assert (len(units), report.skipped) == (1, 1)
    assert "line 3: skipped: a segment is over the limit" in report.warnings[0]


def test_tags_may_nest_fifty_deep(tmp_path):
    def nested(depth):
        return write(tmp_path / "a.tmx", tmx_of(tu("<hi>" * depth + "a" + "</hi>" * depth, "b")))

    assert len(pairs(nested(50))) == 1
    with pytest.raises(LimitError, match="nested deeper"):
        read(nested(51))


def test_no_dtd_is_read(tmp_path):
    dtd = write(tmp_path / "tmx14.dtd", '<!ENTITY word "fetched">')
    path = tmp_path / "a.tmx"
    assert pairs(write(path, with_doctype(f'SYSTEM "{dtd.as_uri()}"', "a"))) == [("a", "b")]
    with pytest.raises(FileError, match="'word' not defined"):
        read(write(path, with_doctype(f'SYSTEM "{dtd.as_uri()}"', "&word;")))


def test_no_entity_is_expanded(tmp_path):
    other = write(tmp_path / "other.txt", "fetched")
    for subset in (f'[<!ENTITY e SYSTEM "{other.as_uri()}">]', '[<!ENTITY e "word">]'):
        with pytest.raises(FileError, match="never expanded"):
            read(write(tmp_path / "a.tmx", with_doctype(subset, "&e;")))


def test_warnings_are_bounded(tmp_path):
    _, report = read(write(tmp_path / "a.tsv", "a\t\n" * 5000))
    assert report.skipped == 5000
    assert len(report.warnings) < 10
    assert "5,000 times in all" in report.warnings[-2]
