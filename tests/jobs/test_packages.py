import io
import zipfile

import pytest

from paramatch.cli.main import main
from paramatch.errors import FileError
from paramatch.jobs import analyse, read_document, translated_pairs
from tests.formats.helpers import pairs, po_of, read, tmx_of, tu, write, xliff_1


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def bilingual(source, target="", language="fr-FR"):
    body = f'<trans-unit id="1"><source>{source}</source><target>{target}</target></trans-unit>'
    stated = f' target-language="{language}"' if language else ""
    return xliff_1(body, f'source-language="en-US"{stated}')


TRADOS = {
    "job.sdlproj": "<PackageProject/>",
    "en-US\\a.docx.sdlxliff": bilingual("Cancel", language=None),
    "fr-FR\\a.docx.sdlxliff": bilingual("Cancel"),
    "fr-FR\\b.docx.sdlxliff": bilingual("Tea", "Thé"),
    "fr-FR\\prices.csv": "not,units",
    "Tm\\client.sdltm": "",
}
MEMOQ = {"document.mqxliff": bilingual("Cancel"), "skeleton.xml": "<a/>"}


def test_a_trados_package_is_counted_once_and_imported(tmp_path, memory):
    path = write(tmp_path / "job.sdlppx", zipped(TRADOS))
    files = analyse([read_document(path)], [memory]).files
    assert [(file.name, file.total.words, file.plain["100%"].words) for file in files] == [
        ("job.sdlppx/fr-FR/a.docx.sdlxliff", 1, 1),
        ("job.sdlppx/fr-FR/b.docx.sdlxliff", 1, 0),
    ]
    assert pairs(path) == [("Tea", "Thé")]
    assert "client.sdltm was left out" in read(path)[1].warnings[-1]
    assert translated_pairs(path).pairs == [
        ("Tea", "Thé", f"{path}/fr-FR/b.docx.sdlxliff", "line 4, unit 1")
    ]


def test_one_of_several_languages_must_be_chosen(tmp_path):
    german = {"de-DE/a.sdlxliff": bilingual("Cancel", language="de-DE")}
    path = write(tmp_path / "job.sdlppx", zipped(TRADOS | german))
    with pytest.raises(FileError, match="has files for de-DE, fr-FR; choose one"):
        read_document(path)
    assert read_document(path, target_lang="de").members == {"de-DE/a.sdlxliff": 1}


@pytest.mark.parametrize(
    ("suffix", "files", "changed"),
    [
        (".sdlppx", TRADOS, "fr-FR\\a.docx.sdlxliff"),
        (".mqxlz", MEMOQ, "document.mqxliff"),
        (".mqout", {"project.xml": "<a/>", "docs/a.mqxlz": zipped(MEMOQ)}, "docs/a.mqxlz"),
    ],
    ids=["trados", "memoq document", "memoq handoff"],
)
def test_only_the_filled_file_changes(tmp_path, suffix, files, changed):
    job = write(tmp_path / f"job{suffix}", zipped(files))
    old = write(tmp_path / "old.tmx", tmx_of(tu("Cancel", "Annuler")))
    assert main(["pretranslate", str(job), "--tm", str(old)]) == 0
    filled = tmp_path / f"job.pretranslated{suffix}"
    assert pairs(filled)[0] == ("Cancel", "Annuler")
    with zipfile.ZipFile(job) as before, zipfile.ZipFile(filled) as after:
        assert before.namelist() == after.namelist()
        differing = [name for name in before.namelist() if before.read(name) != after.read(name)]
    assert [name.replace("\\", "/") for name in differing] == [changed.replace("\\", "/")]


@pytest.mark.parametrize("content", [b"no zip", zipped({"a.txt": "b"}), zipped({"a.mqxlz": "b"})])
def test_what_is_no_package(tmp_path, content):
    with pytest.raises(FileError, match=r"job\.mqout"):
        read_document(write(tmp_path / "job.mqout", content))


def test_pairs_of_each_kind_of_file(tmp_path):
    body = 'msgid "a"\nmsgid_plural "as"\nmsgstr[0] "b"\nmsgstr[1] "bs"\n\nmsgid "c"\nmsgstr ""'
    found = translated_pairs(write(tmp_path / "a.po", po_of(body)))
    assert (found.source_lang, found.target_lang) == ("en", "fr")
    assert [(p.source, p.target, p.place) for p in found.pairs] == [
        ("a", "b", "line 7"),
        ("as", "bs", "line 7"),
    ]
    assert translated_pairs(write(tmp_path / "a.tmx", tmx_of(tu("a", "b")))).target_lang == "fr"
    table = write(tmp_path / "a.tsv", "a\tb\n")
    assert translated_pairs(table, "en", "fr").pairs == [("a", "b", str(table), "unit 1")]
    with pytest.raises(FileError, match="give --source-lang"):
        translated_pairs(table)


def test_pairs_of_a_project_are_those_still_in_its_files(tmp_path):
    languages = "<source_lang>en</source_lang><target_lang>fr</target_lang>"
    settings = f"<omegat><project>{languages}<sentence_seg>true</sentence_seg></project></omegat>"
    write(tmp_path / "omegat.project", settings)
    write(tmp_path / "source/a.txt", "One here. Note: two.")
    saved = [tu("Gone.", "Parti."), tu("One here.", "Un."), tu("two.", "deux.")]
    write(tmp_path / "omegat/project_save.tmx", tmx_of(*saved))
    found = translated_pairs(tmp_path)
    assert {pair.target: pair.place for pair in found.pairs} == {
        "Un.": "sentence 1",
        "deux.": "part of a paragraph",
    }
    assert "left out 1" in found.warnings[0]
