import csv
import datetime
import io

import openpyxl
import pytest

from paramatch.errors import FileError
from tests.formats.helpers import pairs, read, write

ROWS = [["Yes, please", "Oui ; merci"], ['Say "no"', "Dire « non »"], ["No", "Non"]]
PAIRS = [tuple(row) for row in ROWS]
TOPS = {
    "no header": [],
    "codes": [["EN-us", "fr_FR"]],
    "names": [["English", "Français"]],
    "roles": [["Source text", "Target (fr)"]],
    "title": [["Glossary of 2024", ""], ["", ""], ["en", "fr"]],
}


def spreadsheet_text(rows, separator, newline="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=newline).writerows(rows)
    return text.getvalue()


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("top", TOPS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_as_excel_and_notepad_save_them(tmp_path, top, encoding):
    rows = [*TOPS[top], ROWS[0], ["", ""], *ROWS[1:], []]
    for name, separator in [("a.csv", ","), ("a.csv", ";"), ("a.csv", "\t"), ("a.txt", "\t")]:
        assert pairs(write(tmp_path / name, spreadsheet_text(rows, separator), encoding)) == PAIRS
    for newline in ("\n", "\r\n", "\r"):
        text = newline.join(map("\t".join, rows))
        assert pairs(write(tmp_path / "a.tsv", text, encoding)) == PAIRS


@pytest.mark.parametrize("top", TOPS)
def test_a_workbook(tmp_path, top):
    assert pairs(workbook(tmp_path / "a.xlsx", one=[*TOPS[top], [], *ROWS])) == PAIRS


def test_columns_are_chosen_by_language_and_the_rest_kept(tmp_path):
    path = write(tmp_path / "a.csv", "ID,de,fr,en,Comment\n7,Ja,Oui,Yes,short\n")
    (unit,), _ = read(path)
    assert (unit.source, unit.target, unit.notes) == ("Yes", "Oui", ["short"])
    assert unit.properties == {"ID": "7", "de": "Ja"}


def test_a_header_of_other_languages_gives_nothing(tmp_path):
    units, report = read(write(tmp_path / "a.tsv", "en\tfi\nCat\tKissa\n"), "en", "et")
    assert not units
    assert "en, fi" in report.warnings[-1]


@pytest.mark.parametrize(
    "first", [("Yes", "Oui"), ("No", "Non"), ("it", "il"), ("Source", "Source")]
)
def test_short_words_are_no_header(tmp_path, first):
    path = write(tmp_path / "a.tsv", "\t".join(first) + "\nCat\tChat\n")
    assert pairs(path) == [first, ("Cat", "Chat")]


@pytest.mark.parametrize("row", [("English", "French"), ("Source", "Translation"), ("en", "fr")])
def test_a_later_row_that_looks_like_a_header_costs_no_units(tmp_path, row):
    rows = [("Open", "Ouvrir"), ("Close", "Fermer"), ("Save", "Enregistrer"), row, ("Cat", "Chat")]
    assert pairs(write(tmp_path / "a.tsv", "\n".join(map("\t".join, rows)))) == rows


def test_tsv_has_no_quoting_and_no_escapes(tmp_path):
    path = write(tmp_path / "a.tsv", '"Open\tC:\\new" \n\'=1\t"b"\n')
    assert pairs(path) == [('"Open', 'C:\\new" '), ("'=1", '"b"')]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b'a,b\n"c,d\ne,f\n', "line 2: a quotation mark is never closed"),
        ("a.csv", b"a,b\nTea,Th\xe9\n", "line 2: is not Unicode text.*CSV UTF-8"),
        ("a.tsv", b"a,b\nc,d\n", "line 1: has no tab"),
        ("a.txt", b"Only prose.\n", "only one column"),
        ("a.txt", b'a;b\n"c;";d\n', "must be named .csv"),
        ("a.csv", b"target,note\na,b\n", "names no source column"),
        ("a.xlsx", b"a,b\n", "not an Excel workbook"),
    ],
)
def test_what_cannot_be_read_says_why(tmp_path, name, content, message):
    with pytest.raises(FileError, match=message):
        read(write(tmp_path / name, content))


@pytest.mark.parametrize("text", ['a\tb\n"Say ""no"""\tc', '"en"\t"fr"\n', 'a\tb\n"c\td"\te'])
def test_a_tsv_that_a_spreadsheet_quoted_is_pointed_out(tmp_path, text):
    assert "name it .txt" in read(write(tmp_path / "a.tsv", text))[1].warnings[0]


def test_spaces_after_every_separator_are_not_text(tmp_path):
    assert pairs(write(tmp_path / "a.csv", 'a, "b,c"\nd, e\n')) == [("a", "b,c"), ("d", "e")]
    assert pairs(write(tmp_path / "a.csv", "a,b\n d, e\n")) == [("a", "b"), (" d", " e")]


def test_sheets_and_typed_cells(tmp_path):
    path = workbook(
        tmp_path / "a.xlsx",
        notes=[["Made by", "me"]],
        first=[["en", "fr"], [10, 0.1 + 0.2], ["a_x000D_\nb", datetime.date(2024, 2, 1)], ["c"]],
        second=[["fr", "en"], ["Chat", "Cat"]],
    )
    units, report = read(path)
    assert [(unit.source, unit.target) for unit in units] == [
        ("10", "0.3"),
        ("a\r\nb", "2024-02-01"),
        ("Cat", "Chat"),
    ]
    assert 'sheet "notes": left out' in report.warnings[0]
    assert 'sheet "first", row 4: skipped: no translation' in report.warnings[1]


def test_parallel_files(tmp_path):
    source = write(tmp_path / "a.en", "One\r\n\r\nTwo\u2028more\r\n\r\n", "utf-16")
    target = write(tmp_path / "a.fr", "Un\n\nDeux")
    assert pairs(source, target_path=target) == [("One", "Un"), ("Two\u2028more", "Deux")]
    with pytest.raises(FileError, match=r"a\.en, line 3: goes on after"):
        read(source, target_path=write(target, "Un\n"))


@pytest.mark.parametrize(
    ("row", "pair"),
    [
        ("Tea, Thé", ("Tea", "Thé")),
        ('Tea, "Thé, chaud"', ("Tea", "Thé, chaud")),
        ('Tea," Thé"', ("Tea", " Thé")),
        (" of , de ", (" of ", " de ")),
    ],
)
def test_a_space_after_a_comma_is_layout(tmp_path, row, pair):
    assert pairs(write(tmp_path / "a.csv", f"en,fr\nCup,Tasse\n{row}\n"))[1] == pair
