from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paramatch.text.tokens import MASKS, Tokenizer

tokenizer = cache(Tokenizer)


@pytest.mark.parametrize(
    ("language", "text", "kind", "value", "other"),
    [
        ("en", "12,500.50", "number", "12500.50", ""),
        ("en", "1,234", "number", "1234", "1.234"),
        ("de", "1,234", "number", "1.234", "1234"),
        ("en", "0,125", "number", "0.125", ""),
        ("de-CH", "1’234.5", "number", "1234.5", ""),
        ("hi", "१२,५०,०००", "number", "1250000", ""),
        ("ar", "٢٫٥", "number", "2.5", ""),
        ("fr", "\u221212\u202f500", "number", "-12500", ""),
        ("en", "4.2.1", "number", "4.2.1", ""),
        ("en", "1½", "number", "1½", ""),
        ("fr", "1ʳᵉ", "ordinal", "1", ""),
        ("pt", "2.º", "ordinal", "2", ""),
        ("en", "03/04/21", "date", "2021-03-04", "2021-04-03"),
        ("en-GB", "03/04/21", "date", "2021-04-03", "2021-03-04"),
        ("en", "3rd of April", "date", "--04-03", ""),
        ("es", "abril de 2021", "date", "2021-04", ""),
        ("cs", "3. 4. 2021", "date", "2021-04-03", ""),
        ("hu", "2021. április 3", "date", "2021-04-03", ""),
        ("zh", "2021 年 4 月 3 日", "date", "2021-04-03", ""),
        ("he", "3 באפריל 2021", "date", "2021-04-03", ""),
        ("en", "12:05 a.m.", "time", "00:05", ""),
        ("fr", "14h30", "time", "14:30", "14.30"),
        ("en", "%2$-5.2lf", "placeholder", "%-5.2lf", ""),
        ("en", "%1$@", "placeholder", "%@", ""),
        ("en", "%I64x", "placeholder", "%I64x", ""),
        ("en", "%wd", "placeholder", "%wd", ""),
        ("en", "%'d", "placeholder", "%'d", ""),
        ("en", "{{ user.name }}", "placeholder", "{{ user.name }}", ""),
        ("en", "{0:>8.2f}", "placeholder", "{0:>8.2f}", ""),
        ("en", "--dry-run", "code", "--dry-run", ""),
        ("en", "3DES", "code", "3DES", "3des"),
    ],
)
def test_a_value_is_read_whole(language, text, kind, value, other):
    [found] = tokenizer(language).values(f"x {text} y")
    assert (found.kind, found.value, found.other_value) == (kind, value, other)
    assert found.span == (2, 2 + len(text))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ('=EDATE("2001-03-31";-1)', ["2001-03-31", "-1"]),
        ("3-4, 5%-6%, <g0>7</g0>-8, A-9", ["3", "4", "5", "6", "7", "8", "9"]),
        ("\x1b[1;31mDone\x1b[0m", ["\x1b[1;31m", "\x1b[0m"]),
        ('5"-6", 7”-8”, 3+-4', ["5", "6", "7", "8", "3", "4"]),
        ("Article 5 may apply", ["5"]),
        ("31 April 2021", ["31", "2021-04"]),
        ("version 1.2.10", ["1.2.10"]),
        ("Directive 2003/10/EC", ["2003", "10"]),
        ("a scale of 1:100", ["1", "100"]),
        ("Schriftarten und -größen", []),
        ("mit -aオプション", ["-a"]),
    ],
)
def test_what_only_looks_like_a_sign_a_date_or_a_time(text, values):
    assert [found.value for found in tokenizer("en").values(text)] == values


@pytest.mark.parametrize("marks", ["「」", "【】", "（）", "””", "»«", "„“", "‚‘", "‹›", '""'])
@pytest.mark.parametrize(("text", "value"), [("-18", "-18"), (".5", "0.5"), ("--all", "--all")])
def test_a_value_is_whole_in_any_brackets_or_quotation_marks(marks, text, value):
    found = tokenizer("en").values(f"x {marks[0]}{text} {marks[1]} y")
    assert [one.value for one in found] == [value]


@pytest.mark.parametrize("operator", "×÷≠→＝")
def test_a_sign_may_follow_any_operator(operator):
    assert [one.value for one in tokenizer("en").values(f"5{operator}-3")] == ["5", "-3"]


@pytest.mark.parametrize(
    ("language", "text", "units"),
    [
        ("en", "-18 °C, 5kg, 3GB, 2 mW, 2 MW", "celsius kilogram gigabyte milliwatt megawatt"),
        ("en", "EUR 5 USD <g0>6</g0> or €7", "EUR USD EUR"),
        ("en", "Article 5g, 2 t-shirts, 3 in all", "None None None"),
        ("fr", "5\u00a0Mo, 6 $US, 7 l’an", "megabyte USD None"),
        ("ru", "5 кг", "kilogram"),
        ("tr", "%5", "percent"),
    ],
)
def test_a_number_knows_its_unit(language, text, units):
    assert [str(found.unit) for found in tokenizer(language).values(text)] == units.split()


@given(st.lists(st.sampled_from([*" -.,:/1٣", "20", "2020", "000", "May", "st", "pm", "年", "月"])))
def test_search_masks_no_date_or_time_that_repair_does_not_read(bits):
    text = "".join(bits)
    english = tokenizer("en")
    values = english.values(text)
    for token in english.tokens(text):
        assert token.word in MASKS or not token.word.isdecimal()
        if token.word in ("<date>", "<time>"):
            assert any(one.span[0] < token.end and token.start < one.span[1] for one in values)
