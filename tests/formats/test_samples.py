"""Real files from many tools."""

import csv

import pytest
from lxml import etree

from paramatch.errors import FileError
from paramatch.formats import write_units
from paramatch.formats.paragraphs import CUT
from paramatch.text.tags import TAG
from tests.formats.helpers import read, read_tmx_both_ways

# The manifest gives these as its second figure: after repair, by sentence, or across regions.
COUNTS = {
    "derived-control-raw.tmx": 5,
    "derived-control-reference.tmx": 5,
    "memoq-11-wrong-declaration.tmx": 2,
    "t5memory-de-bg.tmx": 4,
    "okapi-control-characters.xlf": 1,
    "madcap-lingo.xlf": 0,  # untranslated copies
    "gettext-be-legacy.po": 937,  # with a plural form
    "omegat-level1.tmx": 4,
}
DAMAGED_AT = {"hand-bad-bytes.tmx": 7, "hand-bad-markup-utf16.tmx": 39}


@pytest.fixture(scope="module")
def samples(shared_data):
    folder = shared_data / "samples"
    with (folder / "MANIFEST.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [
        (folder / r["file"], (r["source_lang"], r["target_lang"].replace("not stated", "fr")), r)
        for r in rows
        if r["file"] not in DAMAGED_AT
    ]


def whole_units(path, languages):
    return [unit for unit in read(path, *languages)[0] if CUT not in (unit.properties or ())]


def test_each_gives_its_count(samples):
    found = {path.name: len(whole_units(path, languages)) for path, languages, _ in samples}
    assert found == {p.name: int(COUNTS.get(p.name, row["units"])) for p, _, row in samples}


@pytest.mark.parametrize(("name", "line"), DAMAGED_AT.items())
def test_damage_is_placed(shared_data, name, line):
    with pytest.raises(FileError) as raised:
        read(shared_data / "samples" / name, "de", "en")
    assert (raised.value.line, name in str(raised.value)) == (line, True)


def test_tmx_text_is_intact(samples):
    is_code = "contains(' bpt ept ph it ut ', concat(' ', local-name(), ' '))"
    outside_codes = etree.XPath(f".//text()[not(ancestor::*[{is_code}])]")
    for path, languages, row in samples:
        if path.suffix == ".tmx" and row["units"] != "malformed":
            segs = etree.parse(path).iter("{*}seg")
            texts = {TAG.sub("", "".join(outside_codes(seg))) for seg in segs}
            for unit in whole_units(path, languages):
                assert {TAG.sub("", unit.source), TAG.sub("", unit.target)} <= texts, path.name


def test_the_shortcut_reads_them_as_the_parser_does(samples):
    for path, languages, _ in samples:
        if path.suffix == ".tmx":
            quick, general = read_tmx_both_ways(path.read_bytes(), 1500, languages)
            assert quick == general, path.name


@pytest.mark.parametrize("suffix", [".tmx", ".tsv", ".csv", ".xlsx"])
def test_export_then_import_gives_the_same_units(samples, tmp_path, suffix):
    def without_languages(units):
        for unit in units:
            unit.source_lang = unit.target_lang = None
        return units

    for path, languages, _ in samples:
        units = read(path, *languages)[0][:60]
        write_units(tmp_path / f"out{suffix}", units, *languages)
        copies = read(tmp_path / f"out{suffix}", *languages)[0]
        assert without_languages(copies) == without_languages(units), path.name


def test_memoq_changes_are_accepted(shared_data):
    units, _ = read(shared_data / "samples" / "memoq-tracked-changes.mqxliff", "en", "ja")
    assert [unit.target for unit in units[1:3]] == ["#1.", "PARAGRAPH #2 INSERTED."]
    assert (units[1].changed, units[1].changed_by) == ("2019-05-05T05:46:24Z", "Froboz")


def test_wordfast_dates_and_a_legacy_charset(shared_data):
    wordfast, _ = read(shared_data / "samples" / "wordfast-pro.txlf", "en", "ja")
    assert (wordfast[0].target, wordfast[0].changed) == ("月の人", "2021-05-26T09:06:26Z")
    legacy, _ = read(shared_data / "samples" / "gettext-be-legacy.po", "en", "be")
    assert "сынтаксыс" in legacy[0].target
