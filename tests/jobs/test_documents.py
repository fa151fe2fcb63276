import zipfile

import pytest

from paramatch.errors import FileError
from paramatch.jobs import read_document
from paramatch.units import Context
from tests.formats.helpers import tmx_of, tu, write, xliff_1


def texts(path, *arguments):
    return [segment.text for segment in read_document(path, *arguments).segments]


def zipped(path, name, content):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(name, content)
    return path


def test_text_is_split_into_sentences(tmp_path):
    path = write(
        tmp_path / "a.txt", "Title\r\n\r\nMr. Smith left. <g0>Go.</g0> Stay.\r\n", "utf-16"
    )
    assert texts(path) == ["Title", "Mr. Smith left.", "<g0>Go.</g0>", "Stay."]
    assert read_document(path).segments[1].context == Context("Title", "<g0>Go.</g0>")


@pytest.mark.parametrize("name", ["a.txt", "a.utf8"])
def test_wrapped_text_is_joined_as_omegat_joins_it(tmp_path, name):
    path = write(tmp_path / name, "One.\r\nTwo\r\nlines.\r\n\r\nThree")
    segments = read_document(path, wrapped_text=True).segments
    assert [segment.text for segment in segments] == ["One.", "Two\nlines.", "Three"]


def test_no_break_spaces_are_kept(tmp_path):
    text = "?? “1.. 1.B\xa0. 。ß\xa0x"
    assert "".join(texts(write(tmp_path / "a.txt", text), "ja")).replace(" ", "") == text.replace(
        " ", ""
    )


def test_html(tmp_path):
    page = "<title>Thé</title><style>p{}</style><p>A <b>bold</b>\n word<br>Next<!-- no --></p>End"
    assert texts(write(tmp_path / "a.html", page)) == ["Thé", "A bold word", "Next", "End"]


def test_word_and_writer_documents(tmp_path):
    word = (
        '<w:document xmlns:w="w"><w:p><w:pPr><w:tab/></w:pPr><w:r><w:t>On</w:t></w:r>'
        "<w:del><w:r><w:delText>no</w:delText></w:r></w:del><w:r><w:t>e</w:t><w:tab/>"
        "<w:instrText>PAGE</w:instrText><w:t>two</w:t></w:r></w:p></w:document>"
    )
    assert texts(zipped(tmp_path / "a.docx", "word/document.xml", word)) == ["One\ttwo"]
    writer = "<d><h>Title</h><p>A<s/>b<note><note-citation>1</note-citation><p>C</p></note></p></d>"
    assert texts(zipped(tmp_path / "a.odt", "content.xml", writer)) == ["Title", "A b", "C"]


def test_tmx_needs_no_translations(tmp_path):
    alone = '<tu><tuv xml:lang="en-GB"><seg>Dog<ph>x</ph></seg></tuv></tu>'
    path = write(tmp_path / "a.tmx", tmx_of(alone, tu("Cat", "Chat")))
    document = read_document(path)
    assert [(s.text, s.translated) for s in document.segments] == [
        ("Dog<x0/>", False),
        ("Cat", True),
    ]
    assert (document.source_lang, document.target_lang) == ("en", "fr")
    with pytest.raises(FileError, match="no text in de, only in en-GB, en, fr"):
        read_document(path, "de")


def test_locked_and_empty_segments_are_no_work(tmp_path):
    body = (
        '<group translate="no"><trans-unit id="1"><source>A</source></trans-unit></group>'
        '<trans-unit id="2" mq:locked="locked"><source>B</source></trans-unit>'
        '<trans-unit id="3"><source><x id="1"/> </source></trans-unit>'
        '<trans-unit id="4"><source>C</source></trans-unit>'
    )
    assert texts(write(tmp_path / "a.xlf", xliff_1(body))) == ["C"]
