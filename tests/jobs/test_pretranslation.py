import codecs
import re
import shutil
import subprocess

import pytest

from paramatch.errors import FileError
from paramatch.jobs import Fill, find_fills, read_document, write_filled, write_matches
from paramatch.memory import Memory
from paramatch.text.tags import TAG
from paramatch.units import Unit
from tests.formats.helpers import pairs, po_of, write, xliff_1, xliff_2
from tests.jobs.conftest import RULES


@pytest.fixture
def filled(tmp_path, memory):
    def fill(content, suffix=".xlf", memory=memory, **options):
        document = read_document(write(tmp_path / f"job{suffix}", content))
        fills = find_fills(document, [memory], **options)
        write_filled(tmp_path / f"out{suffix}", document, fills, "fr")
        result = (tmp_path / f"out{suffix}").read_bytes()
        return result if isinstance(content, bytes) else result.decode()

    return fill


def unit(source, rest="", attributes=""):
    return f'<trans-unit id="1"{attributes}><source>{source}</source>{rest}</trans-unit>'


EXACT = '<target state="translated" state-qualifier="exact-match">%s</target>'
DOUBTFUL = '<target state="needs-review-translation" state-qualifier="exact-match">%s</target>'
FUZZY = '<target state="needs-review-translation" state-qualifier="fuzzy-match">%s</target>'


@pytest.mark.parametrize(
    ("source", "attributes", "before", "after"),
    [
        ("Cancel", "", "", EXACT % "Annuler"),
        ("Cancel", "", "<target />", EXACT % "Annuler"),
        ("Cancel", "", '<target state="new">Cancel</target>', EXACT % "Annuler"),
        ("Cancel", "", "<target>Mine</target>", "<target>Mine</target>"),
        ("Cancel", ' translate="no"', "", ""),
        ("Unknown", "", "", ""),
        ("save file", "", "", FUZZY % "Enregistrer le fichier"),
        ("Open", ' resname="menu"', "", EXACT % "Ouvrir"),
        ("Open", "", "", DOUBTFUL % "Ouvert"),
        ("Quit", "", "", DOUBTFUL % "Quitter"),
        (
            "Press <g id='7' >Start</g> now<ph id='8'>&lt;br></ph>",
            *("", ""),
            EXACT
            % "Appuyez sur <g id='7' >Démarrer</g> &amp; &lt;allez&gt;<ph id='8'>&lt;br></ph>",
        ),
        ("Press Start now", "", "", FUZZY % "Appuyez sur Démarrer &amp; &lt;allez&gt;"),
        ('<g id="1">Cancel</g><x id="2"/>', "", "", FUZZY % '<g id="1">Annuler</g><x id="2"/>'),
    ],
)
def test_xliff_1(filled, source, attributes, before, after):
    job = xliff_1(unit(source, before, attributes)).replace(' xmlns:mq="MQXliff"', "")
    assert filled(job, repair=False) == job.replace(f"</source>{before}", f"</source>{after}")


@pytest.mark.parametrize(
    ("mark", "encoding", "declared"),
    [
        (codecs.BOM_UTF8, "utf-8", "UTF-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "UTF-16"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "UTF-16"),
        (b"", "cp1252", "windows-1252"),
    ],
)
def test_every_other_byte_stays(filled, mark, encoding, declared):
    def content(target):
        body = (
            f"<!-- é {unit('Cancel')} -->\n<trans-unit  id = '1' extra='>'\n>\n"
            f"\t<source><![CDATA[Cancel]]></source>{target}\n"
            "\t<note>&#233;&quot;</note></trans-unit >"
        )
        text = xliff_1(body).replace("UTF-8", declared).replace(' xmlns:mq="MQXliff"', "")
        return mark + text.replace("\n", "\r\n").encode(encoding)

    assert filled(content("")) == content("\n\t" + EXACT % "Annuler")


def test_trados_sentences_and_their_statuses(filled):
    def job(first, second, statuses):
        marks = '<g id="1"><mrk mtype="seg" mid="1">%s</mrk> <mrk mtype="seg" mid="2">%s</mrk></g>'
        target = "" if first is None else f"<target>{marks % (first, second)}</target>"
        segs = '<sdl:seg-defs><sdl:seg id="1"%s/><sdl:seg id="2"%s /></sdl:seg-defs>' % statuses  # noqa: UP031
        rest = f"<seg-source>{marks % ('Cancel', 'Save file ')}</seg-source>{target}{segs}"
        return xliff_1(unit("Cancel Save file", rest)).replace(' xmlns:mq="MQXliff"', "")

    status = ' conf="%s" origin="tm" origin-system="paramatch" percent="%d"'
    exact, draft = status % ("Translated", 100), status % ("Draft", 99)
    both = job("Annuler", "Enregistrer le fichier", (exact, draft))
    assert filled(job(None, None, ("", "")), repair=False) == both
    assert filled(job("", "", ("", "")), repair=False) == both
    assert filled(job("", "Mine", ("", ""))) == job("Annuler", "Mine", (exact, ""))


def test_control_characters_stay_in_text_and_are_refused_in_tags(filled):
    job = xliff_1(unit("Cancel", "<note>&#x1F;</note>"))
    assert "Annuler</target><note>&#x1F;</note>" in filled(job)
    with pytest.raises(FileError, match="inside a tag"):
        filled(job.replace("<note>", "<&#x1F;note>"))


def test_memoq_statuses(filled):
    result = filled(xliff_1(unit("save file", "<target/>", ' mq:status="NotStarted"')))
    assert '<trans-unit id="1" mq:status="Pretranslated" mq:percent="99">' in result


def test_xliff_2(filled):
    body = '<unit id="1"><segment%s><source>Cancel</source>%s</segment><segment%s>'
    body += "<source>save file</source>%s</segment></unit>"
    assert filled(xliff_2(body % (("",) * 4), 'srcLang="en"'), repair=False) == xliff_2(
        body
        % (
            *(' state="translated"', "<target>Annuler</target>"),
            ' state="initial" subState="paramatch:needs-review"',
            "<target>Enregistrer le fichier</target>",
        )
    )


def test_paraphrases_count_only_when_asked_for(filled):
    job = xliff_1(unit(RULES.replace("laid down", "set out")))
    assert filled(job, threshold=85) == job
    assert FUZZY % "Les règles fixées s'appliquent" in filled(job, threshold=85, paraphrases=True)


@pytest.mark.parametrize(
    "translation", ["</g0>a<g0>", "<g0><g1>a</g0></g1>", "<g0>a<g0>", "a<x5/>"]
)
def test_tags_that_do_not_fit_never_break_the_file(tmp_path, translation):
    job = write(tmp_path / "a.xlf", xliff_1(unit('<g id="1">A <g id="2">b</g></g>')))
    fill = Fill(translation, 100, False, None, Unit("a", "b"))
    write_filled(tmp_path / "b.xlf", read_document(job), [fill], "fr")
    ((source, target),) = pairs(tmp_path / "b.xlf")
    assert (TAG.findall(target), TAG.sub("", target)) == (TAG.findall(source), "a")
    assert fill.review


PO = (
    '# é\n#: a.c:1\n%smsgid "save file"\nmsgstr "%s"\n\n'
    '#, %sno-wrap\n#| msgid "x"\nmsgid "Save file\\n"\nmsgstr "%s"\n\n'
    'msgctxt "menu"\nmsgid ""\n  "Open"\nmsgstr "%s\n\n'
    '#, fuzzy\nmsgid "Cancel"\nmsgstr "Mine"\n\n#~ msgid "Quit"\n#~ msgstr ""\n'
)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_po(filled, tmp_path, newline):
    saved = "Enregistrer le fichier"
    before = po_of(PO % ("", "", "", "", '"\n""')).replace("\n", newline)
    after = po_of(PO % ("#, fuzzy\n", saved, "fuzzy, ", saved + "\\n", 'Ouvrir"'))
    assert filled(before, ".po", repair=False) == after.replace("\n", newline)
    if msgfmt := shutil.which("msgfmt"):
        command = [msgfmt, "--use-fuzzy", "-o", tmp_path / "a.mo", tmp_path / "out.po"]
        subprocess.run(command, check=True)


def test_po_plurals(filled, tmp_path):
    entry = 'msgid "One file"\nmsgid_plural "%s"\nmsgstr[0] "%s"\nmsgstr[1] "%s"\n'
    translated = po_of(entry % ("Many", "Un", "Des"))
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.import_file(write(tmp_path / "old.po", translated))
        assert filled(po_of(entry % ("Many", "", "")), ".po", memory) == translated
        other = filled(po_of(entry % ("Lots", "", "")), ".po", memory)
    assert other == po_of("#, fuzzy\n" + entry % ("Lots", "Un", "Des"))


def test_a_charset_that_cannot_hold_the_translation(filled, tmp_path):
    with pytest.raises(FileError, match="cannot hold 'è'"):
        filled(po_of(f'msgid "{RULES}"\nmsgstr ""\n', charset="ASCII"), ".po")
    assert not (tmp_path / "out.po").exists()


def test_matches_as_tmx_are_the_stored_units_once_each(tmp_path, memory):
    document = read_document(write(tmp_path / "a.txt", "save file\nSave file\nUnknown\n"))
    assert write_matches(tmp_path / "a.tmx", find_fills(document, [memory]), "en", "fr") == 1
    assert pairs(tmp_path / "a.tmx") == [("Save file", "Enregistrer le fichier")]


@pytest.mark.parametrize(
    "name",
    [
        *("trados-language-support.sdlxliff", "wordfast-pro.txlf", "okapi-xliff20.xlf"),
        *("memoq-tracked-changes.mqxliff", "matecat-notes.xliff", "omegat-xliff20.xlf"),
        *("okapi-control-characters.xlf", "gettext-be-legacy.po", "virtaal-ar.po"),
    ],
)
def test_real_files_emptied_and_filled_from_themselves(shared_data, tmp_path, name):
    sample, job, out = shared_data / "samples" / name, tmp_path / name, tmp_path / f"b{name}"
    if name.endswith(".po"):
        header, rest = re.split(rb"\r?\n\r?\n", sample.read_bytes(), maxsplit=1)
        emptied = re.sub(rb'(?m)^(msgstr\S*) ".*(\n".*)*', rb'\1 ""', rest)
        write(job, header + b"\n\n" + emptied)
    else:
        write(job, re.sub(rb"(?s)<target\b[^>]*/>|<target\b.*?</target>", b"", sample.read_bytes()))
    document = read_document(job)
    assert not any(segment.translated for segment in document.segments)
    languages = document.source_lang or "en", document.target_lang or "fr"
    with Memory.temporary(*languages, paraphrases=()) as memory:
        memory.import_file(sample)
        fills = find_fills(document, [memory], threshold=100)
    write_filled(out, document, fills, languages[1])
    # A copy of the source comes back for review, so it is not read as a translation.
    before, after = ([(s, t) for s, t in pairs(p, *languages) if s != t] for p in (sample, out))
    assert after == before
    assert sum(map(bool, fills)) >= len(before)
