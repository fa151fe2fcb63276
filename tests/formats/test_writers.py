import csv

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree

from paramatch.errors import FileError, LimitError
from paramatch.formats import write_units, xlsx
from paramatch.units import Context, Unit
from tests.formats.helpers import comparable, pairs, read, tmx_of, tu, write

SUFFIXES = [".tmx", ".tsv", ".csv", ".xlsx"]
PIECES = [
    *("a", "é", "😀", " ", "\t", "\n", "\r", "\\", "\\n", '"', "'", ",", ";", "=", "-", "&", "<"),
    *("\x00", "\x0b", "\x85", "\u2028", "\ufeff", "\uffff", "_x000D_", "_x005F_", "x005F_", "]]>"),
    *("<g0>", "</g0>", "<x1/>", "en", "007", "#N/A"),
]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)
segments = texts.filter(str.strip)
optional = st.none() | texts
units = st.builds(
    Unit,
    segments,
    segments,
    st.sampled_from([None, "en-GB", "EN_us"]),
    st.sampled_from([None, "fr-CA"]),
    st.none() | st.builds(Context, optional, optional, texts),
    st.sampled_from([None, "2020-03-12T09:30:00Z"]),
    optional,
    notes=st.none() | st.lists(texts, min_size=1, max_size=2),
    properties=st.none()
    | st.dictionaries(
        texts | st.just("x-context"), texts | st.lists(texts, max_size=2), min_size=1, max_size=2
    ),
    source_codes=st.none() | st.just({"<x1/>": "<ph>&lt;br/&gt;</ph>", "<g0>": "<b"}),
    origin=st.sampled_from([None, "kept"]),
)


@pytest.mark.parametrize("suffix", SUFFIXES)
@settings(max_examples=30, suppress_health_check=list(HealthCheck))
@given(units=st.lists(units, min_size=3, max_size=8))
def test_export_then_import_gives_the_same_units(tmp_path, suffix, units):
    path = tmp_path / f"a{suffix}"
    assert write_units(path, units, "en", "fr") == len(units)
    assert list(map(comparable, read(path)[0])) == list(map(comparable, units))


@pytest.mark.parametrize("suffix", [*SUFFIXES, ".tmx.gz", ".tsv.gz", ".tmx.zip", ".xlsx.gz"])
@pytest.mark.parametrize("count", [0, 2])
def test_packed_empty_and_reversed(tmp_path, suffix, count):
    write_units(tmp_path / f"a{suffix}", [Unit("Open", "Öffnen")] * count, "en", "de")
    assert pairs(tmp_path / f"a{suffix}", "de", "en") == [("Öffnen", "Open")] * count


@pytest.mark.parametrize("text", ["\x12\t", "\x01<x0/>"])
def test_a_segment_of_control_characters_survives_tmx(tmp_path, text):
    write_units(tmp_path / "a.tmx", [Unit(text, text)], "en", "fr")
    assert pairs(tmp_path / "a.tmx") == [(text, text)]


def test_native_codes_go_back_into_tmx(tmp_path):
    seg = '<bpt i="1" x="1" type="bold">{\\b </bpt>a<ept i="1">}</ept>'
    units, _ = read(write(tmp_path / "a.tmx", tmx_of(tu(seg, seg))))
    write_units(tmp_path / "b.tmx", units, "en", "fr")
    assert (tmp_path / "b.tmx").read_text("utf-8").count(f"<seg>{seg}</seg>") == 2
    assert etree.parse(tmp_path / "b.tmx").getroot().get("version") == "1.4"


def test_cells_stay_text(tmp_path):
    sources = ["=1+1", "+33 1", "-a", "@b", " =c", "007", "#N/A"]
    for suffix in (".csv", ".tsv", ".xlsx"):
        write_units(tmp_path / f"a{suffix}", [Unit(text, "x") for text in sources], "en", "fr")
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in sources]
    for name, separator in (("a.csv", ","), ("a.tsv", "\t")):
        with (tmp_path / name).open(encoding="utf-8-sig", newline="") as file:
            column = [row[0] for row in csv.reader(file, delimiter=separator)]
        assert column[1:6] == [f"'{text}" for text in sources[:5]]


def test_a_full_sheet_is_followed_by_another(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "SHEET_ROWS", 4)
    write_units(tmp_path / "a.xlsx", [Unit(f"S{n}", "x") for n in range(7)], "en", "fr")
    assert pairs(tmp_path / "a.xlsx") == [(f"S{n}", "x") for n in range(7)]


def test_a_cell_too_long_for_excel_is_not_cut(tmp_path):
    with pytest.raises(LimitError, match="export it as TMX"):
        write_units(tmp_path / "a.xlsx", [Unit("a", "b", notes=["n" * 40_000])], "en", "fr")


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".tmx"])
def test_a_long_note_comes_back(tmp_path, suffix):
    write_units(tmp_path / f"a{suffix}", [Unit("a", "b", notes=["n" * 200_000])], "en", "fr")
    assert read(tmp_path / f"a{suffix}")[0][0].notes == ["n" * 200_000]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_failed_export_leaves_the_old_file(tmp_path, suffix):
    def failing():
        yield Unit("a", "b")
        raise OSError(28, "No space left on device")

    path = write(tmp_path / f"a{suffix}", "old")
    with pytest.raises(FileError, match="No space left"):
        write_units(path, failing(), "en", "fr")
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]
