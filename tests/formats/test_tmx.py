import codecs
import random

import pytest
from lxml import etree

from paramatch.errors import FileError
from paramatch.formats import read_units, write_units
from paramatch.formats.tmx_units import UnitReader
from paramatch.units import Context
from tests.formats.helpers import pairs, read, read_tmx_both_ways, tmx_of, tu, write


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.tmx"


@pytest.mark.parametrize(
    ("mark", "encoding", "declared"),
    [
        (codecs.BOM_UTF16_LE, "utf-16-le", "UTF-16"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "UTF-16"),
        (b"", "utf-16-le", "UTF-16"),
        (b"", "utf-16-be", "UTF-16"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "UTF-8"),
        (codecs.BOM_UTF8, "utf-8", "windows-1252"),
        (b"", "utf-8", "UTF-16"),
        (b"", "cp1252", "windows-1252"),
    ],
)
def test_encodings(path, mark, encoding, declared):
    write(path, mark + tmx_of(tu("Yes", "Œuf é"), encoding=declared).encode(encoding))
    assert pairs(path) == [("Yes", "Œuf é")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("control", "mended"), [("\x0b", " "), ("&#x1E;", " "), ("&#3;", ""), ("\uffff", "")]
)
def test_a_forbidden_character_is_repaired_and_reported(path, encoding, control, mended):
    write(path, tmx_of(tu("a", "b"), tu(f"Line{control}two", "c"), tu("d", "e")), encoding)
    units, report = read(path)
    assert [unit.source for unit in units] == ["a", f"Line{mended}two", "d"]
    assert "line 3: repaired" in report.warnings[0]
    write_units(path, units, "en", "fr")
    assert len(etree.parse(path).findall("body/tu")) == 3


def test_another_pair_gives_nothing_and_names_the_languages(path):
    units, report = read(write(path, tmx_of(tu("Cat", "Kissa", ("en", "fi")))), "en", "et")
    assert (units, report.skipped) == ([], 1)
    assert "0 units from en to et; the languages in the file are en, fi" in report.warnings[-1]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (tu("R&D", "b"), "a bare & must be written &amp;"),
        (tu("a < b", "b"), "a bare < must be written &lt;"),
        (tu("a&nbsp;b", "b"), "nbsp"),
        (tu('<ph x="1" x="2"/>a', "b"), "redefined"),
        (tu("a", "b", attributes=' tuid=""1""'), "attributes"),
        (tu("a\0\0\0", "b"), "zeros"),
    ],
)
def test_damage_gets_file_line_and_cause(path, newline, damaged, cause):
    units = [tu(f"Sentence {n} " * 9, f"Phrase {n}") for n in range(1000)]
    units[699] = damaged
    write(path, tmx_of(*units).replace("\n", newline))
    with pytest.raises(FileError, match=f"a.tmx, line 701: .*{cause}"):
        read(path)


def test_a_file_cut_anywhere_is_refused(path):
    content = tmx_of(tu("a", "é"), tu("c", "d")).rstrip().encode()
    for end in range(len(content)):
        with pytest.raises(FileError):
            read(write(path, content[:end]))


def test_units_outside_the_body_are_not_lost_in_silence(path):
    write(path, tmx_of(tu("a", "b")).replace("</body>", "</body>" + tu("c", "d")))
    with pytest.raises(FileError, match="outside <body>"):
        read(path)


def test_text_without_seg_is_taken_with_a_warning(path):
    units, report = read(
        write(path, tmx_of('<tu><tuv lang="en">Cat</tuv><tuv lang="fr">Chat</tuv></tu>'))
    )
    assert [(unit.source, unit.target) for unit in units] == [("Cat", "Chat")]
    assert "line 2: a <tuv> has no <seg>" in report.warnings[0]


def test_progress_comes_at_once_and_units_before_the_end(path):
    write(path, tmx_of(*(tu(f"Sentence {n}", f"Phrase {n}") for n in range(5000))))
    calls = []
    units = read_units(path, "en", "fr", progress=lambda *call: calls.append(call))
    next(units)
    size = path.stat().st_size
    assert calls[0] == ("importing", 0, size)
    assert calls[-1][1] < size / 2
    assert len(list(units)) == 4999
    assert calls[-1] == ("importing", size, size)


def test_codes_become_tags_that_agree_across_languages(path):
    bold = '<bpt i="1" x="1">&lt;b&gt;</bpt>%s<ept i="1">&lt;/b&gt;</ept>'
    line = '<ph x="2">&lt;br/&gt;</ph>'
    write(path, tmx_of(tu(f"{bold % 'a'}{line}<odd>word</odd>", f"{line}{bold % 'b'}")))
    (unit,), _ = read(path)
    assert (unit.source, unit.target) == ("<g0>a</g0><x1/><g2>word</g2>", "<x1/><g0>b</g0>")
    assert unit.source_codes["<x1/>"] == line


def test_metadata_and_the_reverse_direction(path):
    attributes = ' creationdate="20200312T093000Z" creationid="A" changedate="yesterday"'
    props = (
        '<note>n</note><prop type="client">X</prop><prop type="client">Y</prop>'
        '<prop type="prev">Before</prop><prop type="id">k</prop>'
    )
    write(path, tmx_of(tu("a", "b", ("EN_us", "fra"), attributes, props), tool="OmegaT"))
    (unit,), _ = read(path)
    assert (unit.created, unit.created_by, unit.notes) == ("2020-03-12T09:30:00Z", "A", ["n"])
    assert unit.properties == {"changedate": "yesterday", "client": ["X", "Y"]}
    assert unit.context == Context("Before", None, "k")
    (turned,), _ = read(path, "fr", "en")
    assert (turned.source, turned.target, turned.context) == ("b", "a", Context(key="k"))


def test_units_in_comments_and_cdata_are_none():
    many = tu("hidden", "caché") * 20
    content = tmx_of(tu("a", "b") * 9, f"<!--{many}-->", tu(f"<![CDATA[{many}]]>", "d")).encode()
    for chunk_bytes in range(150, 400, 7):
        (units, _), (general, _) = read_tmx_both_ways(content, chunk_bytes)
        assert units == general
        assert [unit.source for unit in units] == [*"a" * 9, many]


def test_the_shortcut_agrees_with_the_parser(monkeypatch):
    rng = random.Random(1)
    words = [
        *("word ", "é’", " ", "\r\n", "\n", "&amp;lt;", "&#13;", "&#x1F600;", "&apos;", ">", "|"),
        *('<bpt i="1" x="1">&lt;b></bpt>', '<ept i="1"/>', '<ph type="a">&amp;</ph>'),
        *("word ", "word ", "word ", "&lt;g0>", "<hi>h</hi>", "<ph>&lt;x1/&gt;</ph>"),
    ]
    attributes = [
        *("", ' tuid="1"', ' creationdate="20200312T093000Z"\r\n changeid="é"'),
        *("", "", "", ' changeid=""', ' changedate="odd"'),
        *(' creationid="a\tb"', " changeid='a'", ' creationid="&amp;"'),
    ]
    annotations = [
        *(
            "",
            '<prop type="a">1\r\n2</prop>\r\n',
            "<note>n &amp; m</note>",
            '<prop type="b"></prop>',
        ),
        '<prop type="x-context-pre">&lt;seg>c&lt;/seg></prop>',
    ]

    def variant(language):
        text = "".join(rng.choices(words, k=rng.randrange(1, 5)))
        tag = f'<tuv {rng.choice(["lang", "xml:lang"])}="{language}"{rng.choice(attributes[:3])}>'
        return f"{tag}{rng.choice(annotations)}<seg>{text}</seg></tuv>\r\n"

    def unit():
        languages = rng.choice(
            [("en", "fr")] * 5 + [("fr-CA", "EN"), ("en", "de"), ["en", "fr", "fr"]]
        )
        start = f"<tu{rng.choice(attributes)}>{''.join(rng.choices(annotations, k=2))}"
        return f"{start}{''.join(map(variant, languages))}</tu>\n"

    parsed = []
    read_element = UnitReader.read
    monkeypatch.setattr(UnitReader, "read", lambda *call: parsed.append(1) or read_element(*call))
    for tool in ("OmegaT", "other"):
        content = tmx_of(*(unit() for _ in range(2000)), tool=tool).encode()
        quick, general = read_tmx_both_ways(content, 4000)
        assert quick == general
    assert len(parsed) < 4000 + 3400, "the shortcut was hardly taken"


@pytest.mark.parametrize("encoding", ["windows-1252", "UTF-16LE", "UTF-16"])
def test_the_declared_encoding_holds_to_the_end_of_a_long_file(tmp_path, encoding):
    content = tmx_of(*[tu("Tea <hi>a</hi>", "Thé <hi>€</hi>")] * 1500, encoding=encoding)
    found = pairs(write(tmp_path / "a.tmx", content, encoding))
    assert found == [("Tea <g0>a</g0>", "Thé <g0>€</g0>")] * 1500
