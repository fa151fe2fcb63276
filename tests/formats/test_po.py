import gettext
import io
import random
import shutil
import subprocess

import pytest

from paramatch.errors import FileError
from paramatch.formats.po_syntax import parse
from paramatch.units import Context
from tests.formats.helpers import pairs, po_of, read, write

ORACLE_ROUNDS = 60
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
    assert pairs(path, "en", "ar") == [("file", "one"), ("files", "none"), ("files", "many")]


def test_a_fuzzy_copy_is_no_translation(path):
    units, report = read(write(path, po_of('#, fuzzy\nmsgid "Tea"\nmsgstr "Tea"\n')))
    assert (units, report.skipped) == ([], 1)


@pytest.mark.parametrize(
    ("body", "target"),
    [
        (r'msgid "a" msgstr "\033[1m\a\x41\\"', "\x1b[1m\aA\\"),
        (r'msgid "a" msgstr "Gr\303" "\266\303\237e"', "Größe"),
        ('#note\n#,no-wrap\nmsgid"a"\nmsgstr\n"b\\\nc"#end', "bc"),
        ('#, fuzzy\n#~ msgid "x"\n#~ msgstr "y"\ndomain "d"\nmsgid "a"\nmsgstr "b"', "b"),
    ],
)
def test_spellings(path, body, target):
    (unit,), report = read(write(path, po_of(body)))
    assert (unit.source, unit.target, report.warnings) == ("a", target, [])


def random_entry(rng, number):
    gaps = ["", " ", "\n", "\t", "\r\n", "\n\n ", "\\\n"]
    spellings = [
        *("a", "7", "é", " ", "#", "'", "msgid", "\t", "\x0c", "\\\n", r"\"", r"\\", r"\t", r"\a"),
        *(r"\b", r"\v", r"\f", r"\r", r"x\nx", r"\033", r"\1x", r"\x7e.", r"\x141.", r"\0x"),
        r"\303\251",
    ]
    comments = [
        *("#note", "# a \\\nmsgid", "#,fuzzy", "#, no-wrap,fuzzy", "#! fuzzy", "#.x", "#:a:1", "#"),
        *('#| msgid "b"', f'#~ msgid "old{number}"\n#~ msgstr "b"'),
    ]
    faults = [r'"\q"', '"', "msgstr", "msgid", '"a\nb"', "[", "msgstr[3]", "# here\n", "msgtext"]

    def strings(keyword, first="x"):
        more = [
            "".join(rng.choices(spellings, k=rng.randrange(4))) for _ in range(rng.randrange(3))
        ]
        return [keyword, *(f'"{text}"' for text in (first, *more))]

    tokens = [*(strings("msgctxt") if rng.random() < 0.3 else ()), *strings("msgid", f"{number}.")]
    if rng.random() < 0.3:
        tokens += [*strings("msgid_plural"), *strings("msgstr[0]"), *strings("msgstr [ 1 ]")]
    else:
        tokens += strings("msgstr")
    if rng.random() < 0.05:
        tokens.insert(rng.randrange(len(tokens)), f" {rng.choice(faults)} ")
    comment = rng.choice(comments) + "\n" if rng.random() < 0.5 else ""
    return comment + "".join(token + rng.choice(gaps) for token in tokens)


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext's msgfmt")
@pytest.mark.parametrize("charset", ["UTF-8", "ISO-8859-1"])
def test_entries_are_read_as_msgfmt_reads_them(charset):
    rng, refused = random.Random(charset), 0
    for _ in range(ORACLE_ROUNDS):
        body = "".join(random_entry(rng, number) for number in range(6))
        content = po_of(body, charset=charset).encode(charset)
        compiled = subprocess.run(["msgfmt", "-o-", "-"], input=content, capture_output=True)
        if compiled.returncode:
            refused += 1
            with pytest.raises(FileError):
                parse(content, "a.po")
            continue
        found = {}
        for entry in parse(content, "a.po").entries:
            key = entry.msgid if entry.context is None else f"{entry.context}\x04{entry.msgid}"
            for form, text in enumerate([] if entry.fuzzy else entry.msgstr):
                found[key if entry.msgid_plural is None else (key, form)] = text
        expected = gettext.GNUTranslations(io.BytesIO(compiled.stdout))._catalog
        assert found == {key: text for key, text in expected.items() if key}, body
    assert 0 < refused < ORACLE_ROUNDS / 2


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
