import pytest

from paramatch.errors import FileError
from paramatch.units import Context
from tests.formats.helpers import pairs, po_of, read, write

ENTRY = 'msgid "Tea"\nmsgstr "Thé"\n'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.po"


def test_entries(path):
    body = (
        '#. for a button\n#: a.c:3\n#, fuzzy\nmsgctxt "menu"\nmsgid "Say \\"a\\"\\n"\n'
        'msgstr ""\n"Dire\u2028"\n"a\\n"\n\nmsgid "Go"\nmsgstr ""\n\n#~ msgid "a"\n#~ msgstr "b"\n'
    )
    (unit,), report = read(write(path, po_of(body)))
    assert (unit.source, unit.target) == ('Say "a"\n', "Dire\u2028a\n")
    assert (unit.context, unit.notes) == (Context(key="menu"), ["for a button"])
    assert unit.properties == {"flag": "fuzzy", "reference": "a.c:3", "x-unfinished": "yes"}
    assert report.skipped == 1


@pytest.mark.parametrize("ending", ["", "\n\n", "#.\n", "# the end"])
@pytest.mark.parametrize(
    ("charset", "encoding"),
    [("UTF-8", "utf-8-sig"), ("ISO-8859-1", "latin-1"), ("UTF-8", "utf-16"), ("CHARSET", "utf-8")],
)
def test_however_it_was_saved(path, charset, encoding, ending):
    write(path, (po_of(ENTRY, charset=charset) + ending).replace("\n", "\r\n"), encoding)
    assert pairs(path) == [("Tea", "Thé")]


def test_the_singular_is_not_always_the_first_form(path):
    body = 'msgid "file"\nmsgid_plural "files"\nmsgstr[0] "none"\nmsgstr[1] "one"\nmsgstr[2] "many"'
    write(path, po_of(body, "ar", plurals="nplurals=3; plural=n==0 ? 0 : n==1 ? 1 : 2;"))
    (unit,), _ = read(path, "en", "ar")
    assert (unit.target, unit.properties["msgstr[2]"]) == ("one", "many")


def test_languages(path):
    write(path, po_of(ENTRY, "fr_FR"))
    assert pairs(path, "fr", "en") == [("Thé", "Tea")]
    assert pairs(path, "en", "de") == []
    assert "was taken to be de" in read(path, "de", "fr")[1].warnings[0]


@pytest.mark.parametrize(
    ("body", "line"),
    [
        (b'msgid "Tea"\nmsgstr "Th', 8),
        (b'msgid "Tea"\n', 7),
        (b'msgid "Tea"\nmsgid "Cup"\nmsgstr "a"\n', 8),
        (b'msgid "a "b" c"\nmsgstr "a"\n', 7),
        (b'msgid "Tea"\nmsgstr "Th\xe9"\n', 8),
    ],
)
def test_damage_is_placed(path, body, line):
    with pytest.raises(FileError) as raised:
        read(write(path, po_of("").encode() + body))
    assert raised.value.line == line
