from pathlib import Path

import pytest

from paramatch.jobs import Document, Segment, analyse, find_fills
from paramatch.memory import Memory
from paramatch.scripts import other_script
from paramatch.units import Unit
from tests.formats.helpers import po_of, read, write


@pytest.mark.parametrize(
    ("wanted", "stated", "text", "script"),
    [
        ("zh-CN", "zh-TW", "文件", "Traditional Chinese"),
        ("zh-CN", "zh", "開啟檔案", "Traditional Chinese"),
        ("zh-HK", None, "打开文件", "Simplified Chinese"),
        ("zh-HK", "zh-TW", "開啟 PDF", None),
        ("sr-Latn", "sr", "Отвори PDF", "Cyrillic"),
        ("sr-Latn", "sr", "Otvori", None),
        ("sr", "sr@latin", "Otvori", "Latin"),
        ("sr-Cyrl", "sr", "PDF", None),
        ("sr", "sr", "Otvori", None),
        ("uz-Latn", "uz-Cyrl", "", "Cyrillic"),
        ("be@latin", "be", "Адкрыць", "Cyrillic"),
        ("hi-Latn", "hi", "खोलें", "Devanagari"),
        ("hi-Latn", "hi", "Kholen", None),
        ("el-Latn", "el", "Άνοιγμα", "another"),
        ("ks_IN@devanagari", "ks", "کھولِو", "Arabic"),
        ("tt", "tt@iqtelif", "Açu", "Latin"),
        ("en@shaw", "en", "𐑴𐑐𐑩𐑯", None),
        ("fr-CA", "fr-FR", "Открыть", None),
    ],
)
def test_by_label_and_by_letters(wanted, stated, text, script):
    assert other_script(wanted, stated, text, "Open PDF") == script


def test_an_import_warns_whatever_the_file_says(tmp_path):
    for path in (
        write(tmp_path / "a.tsv", "Open\tОтвори\n"),
        write(tmp_path / "a.po", po_of('msgid "Open"\nmsgstr "Отвори"', "sr")),
        write(tmp_path / "b.po", po_of('msgid "Open"\nmsgstr "Отвори"', "sr_RS")),
    ):
        (warning,) = read(path, "en", "sr-Latn")[1].warnings
        assert "script" in warning


@pytest.mark.parametrize(("stored", "wanted"), [("zh-TW", "zh-CN"), ("zh", "zh-CN")])
def test_another_script_is_neither_exact_nor_final(stored, wanted):
    job = Document(Path("job"), [Segment("Open file")], "en", wanted)
    with Memory.temporary("en", stored, paraphrases=()) as memory:
        memory.add([Unit("Open file", "開啟檔案")])
        (fill,) = find_fills(job, [memory])
        assert (fill.review, "another script" in fill.notes[0]) == (True, True)
        assert analyse([job], [memory]).job.plain["85-94%"].segments == 1


def test_the_right_script_wins_over_a_newer_unit():
    with Memory.temporary("en", "zh-CN", paraphrases=()) as memory:
        memory.add([Unit("Open file", "打开文件"), Unit("Open file", "開啟檔案")])
        (fill,) = find_fills(Document(Path("job"), [Segment("Open file")]), [memory])
    assert (fill.text, fill.review) == ("打开文件", False)
