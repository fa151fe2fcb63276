from functools import cache
from itertools import product

import pytest

from paramatch.text.tokens import Tokenizer
from paramatch.text.writing import ValueWriter

NNBSP = "\u202f"
tokenizer = cache(Tokenizer)


def write(languages, *texts, **options):
    return ValueWriter(*map(tokenizer, languages.split())).write(*texts, **options)


@pytest.mark.parametrize(
    ("languages", "stored", "translated", "new", "expected"),
    [
        ("en fr", "12", "12", "340", "340"),
        ("en fr", "2.5", "2,5", "17.25", "17,25"),
        ("en fr", "1,000", "1 000", "2,500,000.75", "2 500 000,75"),
        ("en fr", "1,000", "1 000", "2020", "2020"),
        ("en fr", "10000", "10 000", "250000", "250 000"),
        ("en fr", "12", "12", "1,250.50", f"1{NNBSP}250,50"),
        ("en fr", "5", "5", "0.5", "0,5"),
        ("en fr", "5", "5", ".5", "0,5"),
        ("en fr", "13.2", "13.2", "12,500", f"12{NNBSP}500"),
        ("en fr", "2,5", "2,5", "12,500", "12,500"),
        ("en fr", "4.2", "4.2", "5.1", "5.1"),
        ("en fr", "4.2.1", "4.2.1", "10.3.1", "10.3.1"),
        ("en fr", "5", "5", "-18", "-18"),
        ("en fr", "-5", "\u20135", "18", "18"),
        ("en fr", "-5", "\u22125", "-1.5", "\u22121,5"),
        ("en de", "1,000.50", "1.000,50", "99.95", "99,95"),
        ("en de", "1,000", "1000", "25,000", "25000"),
        ("en de", "5", "05", "7", "07"),
        ("de en", "5", "5", "1.234", "1,234"),
        ("en de-CH", "5", "5", "0.25", "0.25"),
        ("en hi", "5", "5", "1,250,000", "12,50,000"),
        ("en ar", "15", "١٥", "0.5", "٠٫٥"),
        ("ar en", "١٥", "15", "٢٫٥", "2.5"),
        ("en fr", "1st", "1re", "2nd", "2e"),
        ("en fr", "1", "1re", "2", "2e"),
        ("fr en", "2e", "2nd", "23e", "23rd"),
        ("en de", "1st", "1", "12th", "12"),
        ("en pt", "1", "1.º", "7", "7.º"),
        ("en fr", "12 March 2020", "12 mars 2020", "1 August 2021", "1er août 2021"),
        ("en fr", "1 March 2020", "1er mars 2020", "April 3, 2021", "3 avril 2021"),
        ("en fr", "1 March 2020", "1er MARS 2020", "3  april 2021", "3 AVRIL 2021"),
        ("en fr", "12 March 2020", "12 mars 2020", "June 2022", "juin 2022"),
        ("en fr", "12 January 2020", "12 janv. 2020", "3 May 2021", "3 mai 2021"),
        ("en fr", "12 January 2020", "12 janv. 2020", "3 April 2021", "3 avr. 2021"),
        ("en fr", "2020-03-25", "25/03/2020", "2021-11-04", "04/11/2021"),
        ("en fr", "03/25/2020", "25/03/2020", "04/05/2021", "05/04/2021"),
        ("en fr", "25/03/2020", "25 mars 2020", "04/05/2021", "4 mai 2021"),
        ("en fr", "05/05/2020", "05/05/2020", "12/25/2021", "25/12/2021"),
        ("en-US fr", "05/05/2020", "05/05/2020", "03/04/2021", "04/03/2021"),
        ("en-GB fr", "05/05/2020", "05/05/2020", "03/04/2021", "03/04/2021"),
        ("en fr", "01-02-20", "01-02-20", "03-04-21", "03-04-21"),
        ("en fr", "5.5.2020", "5.5.2020", "3.4.2021", "3.4.2021"),
        ("en de", "12 March 2020", "12. März 2020", "3 May 2021", "3. Mai 2021"),
        ("en de", "2 March 2020", "2.3.2020", "13 May 2021", "13.5.2021"),
        ("en de", "31.12.1991", "31.12.1991", "12.1.2008", "12.1.2008"),
        ("en de", "", "", "12/25/2021", "25.12.2021"),
        ("en ca", "2 March 2020", "2 de març de 2020", "3 April 2021", "3 d’abril de 2021"),
        ("en pl", "12 March 2020", "12 marca 2020", "May 2021", "maj 2021"),
        ("en ja", "12 March 2020", "2020年3月12日", "3 November 2021", "2021年11月3日"),
        ("ja en", "2020年3月1日", "March 1st, 2020", "2021年11月22日", "November 22nd, 2021"),
        ("en fr", "2:30 pm", "14 h 30", "9:05 am", "9 h 05"),
        ("en de", "2:30 pm", "14.30", "12:15 a.m.", "0.15"),
        ("fr en", "14h30", "2:30 p.m.", "9h05", "9:05 a.m."),
        ("fr en", "14h30", "2:30 p.m.", "21h05", "9:05 p.m."),
        ("en fr", "", "", "3 pm", "15:00"),
        ("en fr", "%s", "%1$s", "%d", "%1$d"),
        ("en fr", "%1$@", "%1$@", "%1$s", "%1$s"),
        ("en fr", "%@", "%2$@", "{name}", "{name}"),
        ("en fr", "--force", "--force", "--quiet", "--quiet"),
    ],
)
def test_a_value_is_written_like_its_model(languages, stored, translated, new, expected):
    assert write(languages, new, stored, translated) == (expected, True)


@pytest.mark.parametrize(
    ("languages", "stored", "translated", "new", "guess"),
    [
        ("en fr", "05/05/2020", "05/05/2020", "03/04/2021", "03/04/2021"),
        ("en fr", "1,000", "1,000", "2,500", "2,500"),
        ("fr en", "5", "5", "1.234", "1,234"),
        ("en de", "4.2", "4.2", "1.250", "1.250"),
        ("en fr", "5", "5", "5.1", "5,1"),
        ("en fr", "2nd", "2e", "1st", "1er"),
        ("en fr", "1", "1er", "2", "2"),
        ("en fr", "1 May 2020", "1er mai 2020", "12", "12"),
    ],
)
def test_what_could_be_meant_in_two_ways_is_a_guess(languages, stored, translated, new, guess):
    assert write(languages, new, stored, translated) == (guess, False)


def test_the_caller_tells_an_amount_from_a_reference():
    assert write("en fr", "5.1", amount=True) == ("5,1", True)
    assert write("en fr", "5.1", amount=False) == ("5.1", True)
    assert write("en de", "1.250", "4.2", "4.2", amount=True) == ("1,250", True)


def test_a_date_follows_the_memorys_example():
    assert write("fr en", "3 mai 2021", example="12 March 2020").text == "3 May 2021"
    assert write("fr en", "3 mai 2021").text == "May 3, 2021"


def test_what_cannot_be_carried_whole_is_not_carried():
    assert write("en fr", "3 apples") is None
    assert write("en ja", "2nd") is None
    assert write("en tlh", "3 May 2021") is None


LANGUAGES = """ar bg bn ca cs da de el es et eu fa fi fr ga he hi hr hu hy id it ja ka ko lt lv mt
    my nb nl pl pt ro ru sk sl sr-Latn sv sw ta th tr uk vi zh-TW"""


@pytest.mark.parametrize("language", LANGUAGES.split())
def test_what_is_written_in_a_language_is_read_back_as_the_same_value(language):
    dates = [f"{day} {month} 2021" for day, month in ((1, "May"), (23, "October"), (9, "April"))]
    for text in (*dates, "June 2022", "30 November", "25/12/2021", "-1,234,567.5", "2:30 pm"):
        written = write(f"en-GB {language}", text).text
        [ours], theirs = tokenizer("en-GB").values(text), tokenizer(language).values(written)
        assert [(one.value, one.span) for one in theirs] == [(ours.value, (0, len(written)))], (
            written
        )


@pytest.mark.parametrize("languages", ["en fr", "de en", "en ar", "en ja", "fr hi"])
def test_a_small_whole_number_is_written_as_any_number_would_be(languages):
    writer = ValueWriter(*map(tokenizer, languages.split()))
    numbers = ["0", "7", "07", "15", "340", "1000", "2024", "0042"]
    for new, stored, amount in product(numbers, ["", *numbers], [None, True, False]):
        quick = writer.write(new, stored, stored, amount=amount)
        assert quick == writer._write(new, stored, stored, "", amount)
