import pytest

from paramatch.errors import FileError
from paramatch.units import Context
from tests.formats.helpers import pairs, read, tmx_of, write, xliff_1, xliff_2


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.xlf"


def marks(*texts):
    return " ".join(f'<mrk mtype="seg" mid="{n}">{text}</mrk>' for n, text in enumerate(texts))


def segmented(target):
    return xliff_1(
        '<trans-unit id="1" resname="k"><source>One. Two.</source>'
        f"<seg-source>{marks('One.', 'Two.')}</seg-source><target>{target}</target></trans-unit>"
    )


def test_sentences_are_units_with_their_neighbours(path):
    units, _ = read(write(path, segmented(marks("Un.", "Deux."))))
    assert [(unit.source, unit.target, unit.context) for unit in units] == [
        ("One.", "Un.", Context(None, "Two.", "k")),
        ("Two.", "Deux.", Context("One.", None, "k")),
    ]


@pytest.mark.parametrize("target", ["Un. Deux.", marks("Un.") + " Deux."])
def test_a_paragraph_translated_whole_loses_no_words(path, target):
    assert pairs(write(path, segmented(target))) == [("One. Two.", "Un. Deux.")]


def test_reverse_and_other_languages(path):
    write(path, segmented(marks("Un.", "")))
    (unit,), report = read(path, "fr-CA", "en")
    assert (unit.source, unit.target, unit.context) == ("Un.", "One.", Context(key="k"))
    assert report.skipped == 1
    units, report = read(path, "en", "de")
    assert not units
    assert "the languages in the file are en, fr" in report.warnings[-1]


def test_proposals_history_and_deleted_words_are_not_the_translation(path):
    body = (
        '<trans-unit id="1"><source>A <g id="1">b</g><x id="2"/></source><target><x id="2"/>'
        '<mrk mtype="x-sdl-deleted">old</mrk><mrk mtype="x-sdl-added">C</mrk> <g id="1">d</g>'
        "</target><alt-trans><target>no</target></alt-trans><note>n</note></trans-unit>"
        '<trans-unit id="2"><source>E</source><alt-trans><target>no</target></alt-trans>'
        "</trans-unit>"
    )
    (unit,), report = read(write(path, xliff_1(body)))
    assert (unit.source, unit.target) == ("A <g0>b</g0><x1/>", "<x1/>C <g0>d</g0>")
    assert (unit.notes, report.skipped) == (["n"], 1)


def test_version_2_keeps_the_original_codes_and_flags_drafts(path):
    body = (
        '<unit id="1"><originalData><data id="a">&lt;b></data><data id="b">&lt;/b></data>'
        '</originalData><segment state="initial">'
        '<source><pc id="1" dataRefStart="a" dataRefEnd="b">A</pc><cp hex="0007"/></source>'
        '<target><sc id="1" dataRef="a"/>B<ec startRef="1" dataRef="b"/></target></segment>'
        "<ignorable><source>.</source><target>.</target></ignorable></unit>"
    )
    (unit,), report = read(write(path, xliff_2(body)))
    assert (unit.source, unit.target) == ("<g0>A</g0>\a", "<g0>B</g0>")
    assert unit.source_codes["<g0>"] == '<bpt i="1" x="1">&lt;b&gt;</bpt>'
    assert unit.properties == {"state": "initial", "x-unfinished": "yes"}
    assert "unconfirmed" in report.warnings[0]


def test_a_long_file_of_groups(path):
    unit = '<group><trans-unit id="1"><source>S%d</source><target>T%d</target></trans-unit></group>'
    write(path, xliff_1("".join(unit % (n, n) for n in range(2000))))
    assert pairs(path) == [(f"S{n}", f"T{n}") for n in range(2000)]


def test_another_format_under_this_name(path):
    with pytest.raises(FileError, match="not an XLIFF file"):
        read(write(path, tmx_of()))
