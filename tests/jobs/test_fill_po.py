import codecs
import gettext
import io
import random
import re
import shutil
import subprocess

import pytest

from paramatch.formats.po_syntax import parse, quoted
from paramatch.jobs import find_fills, read_document, write_filled
from paramatch.jobs.format_strings import breaks_format
from paramatch.memory import Memory
from tests.formats.helpers import po_of, write

needs_msgfmt = pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext's msgfmt")

TWO = "nplurals=2; plural=(n > 1);"
FRENCH = "nplurals=3; plural=(n==0 || n==1) ? 0 : n%1000000==0 ? 1 : 2;"
LATVIAN = "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2);"
LATVIAN_ZERO_FIRST = "nplurals=3; plural=(n==0 ? 0 : n%10==1 && n%100!=11 ? 1 : 2);"
LATVIAN_OF_CLDR = (
    "nplurals=3; plural=(n%10==0 || (n%100>=11 && n%100<=19) ? 0 : n%10==1 && n%100!=11 ? 1 : 2);"
)
TEMPLATE = (
    '#, fuzzy\nmsgid ""\nmsgstr ""\n"Language: \\n"\n'
    '"Content-Type: text/plain; charset=CHARSET\\n"\n'
    '"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"\n\n'
)


def entry(msgid, msgstr="", flags=""):
    return f"{flags and f'#, {flags}'}\nmsgid {quoted(msgid)}\nmsgstr {quoted(msgstr)}\n"


def plural(*forms, noun="file"):
    texts = "".join(f'msgstr[{at}] "{text}"\n' for at, text in enumerate(forms))
    return f'\n#, c-format\nmsgid "%d {noun}"\nmsgid_plural "%d {noun}s"\n{texts}'


def compiled(content):
    ran = subprocess.run(["msgfmt", "-c", "-o-", "-"], input=content, capture_output=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.fixture
def filled(tmp_path):
    def fill(job, *stored, language="fr"):
        with Memory.temporary("en", language, paraphrases=()) as memory:
            for content in stored:
                memory.import_file(write(tmp_path / "old.po", content))
            document = read_document(write(tmp_path / "job.po", job))
            fills = find_fills(document, [memory], threshold=50, repair=False)
        write_filled(tmp_path / "out.po", document, fills, language)
        content = (tmp_path / "out.po").read_bytes()
        if shutil.which("msgfmt"):
            compiled(content)
        return parse(content, "out.po")

    return fill


def results(catalogue):
    return [(one.msgstr, one.fuzzy) for one in catalogue.entries]


@pytest.mark.parametrize(
    ("stored_rule", "stored", "rule", "forms", "fuzzy"),
    [
        (FRENCH, "abc", TWO, "ac", False),
        (TWO, "ab", FRENCH, "abb", False),
        (LATVIAN, "abc", LATVIAN_ZERO_FIRST, "cab", False),
        (LATVIAN, "abc", LATVIAN_OF_CLDR, "bab", True),
        ("nplurals=2; plural=(n != 1);", "ab", TWO, "bb", True),
        ("nplurals=1; plural=0;", "a", "nplurals=1; plural=0;", "a", False),
    ],
)
def test_plural_forms_are_mapped_by_the_rules(filled, stored_rule, stored, rule, forms, fuzzy):
    old = po_of(plural(*(f"%d {form}" for form in stored)), plurals=stored_rule)
    job = po_of(plural(*[""] * len(forms)), plurals=rule)
    assert results(filled(job, old)) == [([f"%d {form}" for form in forms], fuzzy)]


def test_a_plural_form_is_found_alone_and_a_near_match_fills_every_form(filled):
    job = po_of(entry("%d files") + plural("", "", noun="new file"))
    assert results(filled(job, po_of(plural("%d fichier", "%d fichiers")))) == [
        (["%d fichiers"], False),
        (["%d fichier", "%d fichiers"], True),
    ]


def test_another_translation_of_one_form_is_a_doubt(filled):
    stored = [po_of(plural("%d fichier", many)) for many in ("%d fichiers", "%d dossiers")]
    assert filled(po_of(plural("", "")), *stored).entries[0].fuzzy


def test_a_rival_is_seen_behind_any_number_of_copies(filled):
    copies = "".join(f'msgctxt "{n}"' + entry("Open", "Ouvrir") for n in range(30))
    old = po_of('msgctxt "state"' + entry("Open", "Ouvert") + copies)
    job = po_of(entry("Open") + 'msgctxt "state"' + entry("Open"))
    assert results(filled(job, old)) == [(["Ouvrir"], True), (["Ouvert"], False)]


def test_an_entry_without_a_context_gets_the_usual_sense(filled):
    old = po_of(entry("May", "mai") + 'msgctxt "verb"' + entry("May", "peut"))
    assert results(filled(po_of(entry("May")), old)) == [(["mai"], True)]


def test_an_exact_match_with_a_wrong_figure_is_not_final(filled):
    old = po_of(entry("Pay within 30 days.", "Payer sous 60 jours."))
    (one,) = filled(po_of(entry("Pay within 30 days."), charset="ISO-8859-1"), old).entries
    assert (one.fuzzy, "30" in one.translator_comments[0]) == (True, True)


def test_each_plural_form_is_checked(filled):
    old = plural("%d fichier", "%d fichiers sur 8", "%d fichiers", noun="of 9 file")
    old = old.replace('fichier"', 'fichier sur 9"').replace('fichiers"', 'fichiers sur 9"')
    job = po_of(plural("", "", "", noun="of 9 file"), plurals=FRENCH)
    assert filled(job, po_of(old, plurals=FRENCH)).entries[0].fuzzy
    assert not filled(job, po_of(old.replace("8", "9"), plurals=FRENCH)).entries[0].fuzzy


def test_other_directives_are_fuzzy_with_the_reason(filled):
    job = po_of(entry("Open %s", flags="c-format"))
    (one,) = filled(job, po_of(entry("Open %s", "Ouvrir %d"))).entries
    assert one.flags == ["fuzzy", "c-format"]
    assert "paramatch: its format directives differ from the source's" in one.translator_comments


def test_a_fuzzy_copy_is_filled_and_loses_its_flag(filled):
    job = po_of('#, fuzzy, no-wrap\n#| msgid "Tee"' + entry("Tea", "Tea"))
    result = filled(job, po_of(entry("Tea", "Thé")))
    assert result.text == po_of(entry("Tea", "Thé", "no-wrap"))


def test_escapes_come_back(filled):
    old = po_of('\nmsgid "\\033[1mDone\\a"\nmsgstr "\\033[1mFini\\a"\n')
    assert filled(po_of(entry("\x1b[1mDone\a")), old).text == old


@needs_msgfmt
@pytest.mark.parametrize("header", [TEMPLATE, "", "\ufeff" + TEMPLATE])
def test_a_template_gets_a_header_and_loads(filled, header):
    old = po_of(entry("Tea", "Čaj") + plural("%d a", "%d b", "%d c"), "lv", plurals=LATVIAN)
    job = header + entry("Tea") + plural("", "") + plural("", "", noun="very old tall tree")
    result = filled(job, old, language="lv")
    loaded = gettext.GNUTranslations(io.BytesIO(compiled(result.text.encode())))
    assert (loaded.gettext("Tea"), loaded.ngettext("%d file", "%d files", 0)) == ("Čaj", "%d c")
    assert (result.target_lang, result.entries[-1].msgstr) == ("lv", ["", "", ""])
    assert not result.header_entry.fuzzy


@pytest.mark.parametrize(
    ("language", "name"), [("pt-BR", "pt_BR"), ("sr-Latn", "sr@latin"), ("zh-Hant", "zh_TW")]
)
def test_the_language_is_named_as_gettext_names_it(filled, language, name):
    job = codecs.BOM_UTF16_LE + (TEMPLATE + entry("Tea")).encode("utf-16-le")
    assert filled(job, language=language).stated("Language") == name


DIRECTIVES = {
    "c": "%s %d %i %ld %u %x %% % %1$s %2$d %2$s %.*s %5.2f %m %<PRIu64> %c %hs",
    "python": "%s %d %(a)s %(b)d %(a)d %% % %r %1$s %*d",
    "python-brace": "{a} {b} {0} {a:>3} {{ }} { }",
    "java": "{0} {1} {0,number} ' '' { }",
    "csharp": "{0} {1} {0:D} {{ }} { }",
    "sh": "$a ${a} $b $ $1",
    "qt": "%1 %2 %L1 %",
    "kde": "%1 %2 %3 %",
    "perl-brace": "{a} {b} {",
    **dict.fromkeys(
        ("php", "perl", "awk", "lua", "javascript", "ruby", "tcl", "boost", "java-printf"),
        "%s %d %1$s %2$d %% % %5s",
    ),
    "scheme": "~a ~s ~d ~% ~",
}


@needs_msgfmt
@pytest.mark.parametrize("language", DIRECTIVES)
def test_what_passes_for_final_passes_msgfmt(language):
    rng, flag, body = random.Random(language), f"{language}-format", ""
    choices = DIRECTIVES[language].split()
    for number in range(1500):
        source = rng.choices(choices, k=rng.randrange(4))
        target = rng.sample(source, rng.randrange(len(source) + 1))
        target += rng.choices(choices, k=rng.randrange(2))
        source, target = (f"n{number} {' '.join(side)}" for side in (source, target))
        is_singular = rng.random() < 0.5
        if not breaks_format([flag], source, target, may_omit=is_singular):
            one, many = (target, source) if is_singular else (source, target)
            body += f'#, {flag}\nmsgid "{number}"\nmsgid_plural "{source}"\n'
            body += f'msgstr[0] "{one}"\nmsgstr[1] "{many}"\n\n'
    content = po_of(body).encode()
    said = subprocess.run(["msgfmt", "-c", "-o-", "-"], input=content, capture_output=True).stderr
    lines = content.decode().split("\n")
    faults = [lines[int(n) - 2 : int(n) + 1] for n in re.findall(rb":(\d+): (?!warning)", said)]
    assert (faults, body.count("msgid ") > 200) == ([], True)


@pytest.mark.parametrize(
    ("flag", "source", "translation"),
    [
        ("c-format", "%s has %d", "%2$i chez %1$s, 100 %%"),
        ("python-format", "%(a)s %(b)d", "%(b)d %(a)s"),
        ("java-format", "the {0}", "l''{0}"),
        ("no-c-format", "100%", "100 % de"),
    ],
)
def test_right_translations_are_not_held_back(flag, source, translation):
    assert not breaks_format([flag], source, translation, may_omit=False)
