import random
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from unicode_segmentation_rs import split_word_bounds

from paramatch import _kernel
from paramatch.text.forms import as_typed
from paramatch.text.locales import conventions_of
from paramatch.text.splitter import Splitter
from paramatch.text.tokens import NUMBER, Tokenizer, fold

ENGLISH = Tokenizer("en")
UNMASKED = Tokenizer("en", mask_numbers=False)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The user's file, saved.", ["the", "user's", "file", ",", "saved", "."]),
        ("Straße ﬁle ＡＢＣ", ["strasse", "file", "abc"]),
        ("<g0>Bold</g0> text<x1/>", ["bold", "text"]),
        ("a <b> c", ["a", "<", "b", ">", "c"]),
        ("请保存文件", ["请", "保", "存", "文", "件"]),
        ("one\u00a0two\u200f\tthree\n", ["one", "two", "three"]),
        ("co\u00adoperate", ["cooperate"]),
        ("e\u0301te\u0301", ["été"]),
        ("", []),
    ],
)
def test_words(text, words):
    assert ENGLISH.words(text) == words


@pytest.mark.parametrize(
    ("mask", "values"),
    [
        (NUMBER, ["7", "1,250.50", "1 250 000", "-18", ".5", "4.2.1"]),
        ("<ordinal>", ["1st", "102nd"]),
        ("<date>", ["2020-03-12", "12/03/2020", "12 March 2020", "March 12, 2020", "03-04-21"]),
        ("<date>", ["3 april 2021", "3  April 2021", "Sep. 3rd, 2021", "May 2020"]),
        ("<time>", ["14:30", "2:30 p.m.", "3pm"]),
    ],
)
def test_a_value_is_one_token_of_its_kind(mask, values):
    for value in values:
        assert ENGLISH.words(f"by {value} at the latest") == ["by", mask, "at", "the", "latest"]


def test_dates_are_known_in_the_source_language():
    assert Tokenizer("fr-CA").words("le 1er mars 2020") == ["le", "<date>"]
    assert Tokenizer("de").words("am 12. März 2020") == ["am", "<date>"]


def test_words_that_only_look_like_numbers_or_months_stay():
    assert ENGLISH.words("Article 5 may apply to A4") == [
        *("article", NUMBER, "may", "apply", "to", "a4")
    ]


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("tr", "Işık açık İzin", "IŞIK AÇIK izin"),
        ("el", "Άνοιγμα αρχείου χρήσης", "ΑΝΟΙΓΜΑ ΑΡΧΕΙΟΥ ΧΡΗΣΗΣ"),
        ("ar", "حفظ الملف", "حفـــظ المَلَفّ"),
        ("fa", "یک", "يك"),
        ("he", "שלום", "שָׁלוֹם"),
        ("ro", "științe", "ştiinţe"),
        ("ru", "ещё", "еще"),
        ("fr", "l’été", "l’e\u0301te\u0301"),
        ("en", "Preferences Save As", "Pre_ferences &Save A~s"),
        ("en", "Don't", "Do&n't"),
    ],
)
def test_other_forms_and_capitals_of_a_word_are_that_word_in_both_views(language, one, other):
    tokenizer = Tokenizer(language)
    assert tokenizer.words(one) == tokenizer.words(other)
    ours, theirs = ([part.key for part in tokenizer.kernel.parts(text)] for text in (one, other))
    assert ours == theirs or language == "el"  # where an accent may tell two words apart


def test_what_only_looks_like_another_form_stays_apart():
    assert Tokenizer("tr").words("sıra") != Tokenizer("tr").words("SİRA")
    assert ENGLISH.words("R&D &amp; a_b_c") == ["r", "&", "d", "&", "amp", ";", "a_b_c"]


def test_a_mnemonic_added_to_a_label_is_no_token():
    assert Tokenizer("ja").words("保存(&S)") == ["保", "存"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("A well-known e-mail", 3),
        ("Hello %1$s", 2),
        ('Read the <a href="https://a.example/b c">terms</a>', 3),
        ("The user's <g0>fi</g0>le, on 3 April 2021 — 1,250.50 €.", 8),
        ("Usage: copy <file>", 3),
        ("and/or", 2),
        ("请保存 PDF 文件", 6),
        ("ฉันกำลังอ่านหนังสือที่ห้องสมุด", 6),
        ("...", 0),
    ],
)
def test_word_counts(text, count):
    assert ENGLISH.count_words(text) == count


def test_settings():
    assert UNMASKED.words("Page 12.") == ["page", "12", "."]
    assert Tokenizer(punctuation=False).words("Yes, (please)!") == ["yes", "please"]
    assert Tokenizer(tokenizer="whitespace").words("Article 4(3) .") == ["article", "4(3)", "."]


def test_spans_count_code_points():
    text = "😀 <g0>Été</g0>  12 March 2020…"
    spelled = [text[token.start : token.end] for token in ENGLISH.tokens(text)]
    assert spelled == ["😀", "Été", "12 March 2020", "…", "", ""]


@given(st.text("abcABCéßİΣ1290 \t\n.,:;'’-/()%请保อ้😀", max_size=40))
def test_cached_runs_give_what_segmenting_the_whole_text_gives(text):
    # A mark that follows a space belongs to the space in UAX 29, and is a word of its own here.
    text = " ".join(run for run in text.split() if not unicodedata.category(run[0]).startswith("M"))
    expected = [as_typed(fold(piece)) for piece in split_word_bounds(text) if piece.strip()]
    assert UNMASKED.words(text) == expected
    assert UNMASKED.words_of_each([text, "", text]) == [expected, [], expected]


@given(st.text(st.characters(codec="utf-8"), max_size=30))
def test_tokens_of_any_text_lie_in_order_inside_it(text):
    places = [place for token in ENGLISH.tokens(text) for place in (token.start, token.end)]
    assert places == sorted(places)
    assert all(0 <= place <= len(text) for place in places)


def test_plain_runs_are_split_as_the_splitter_splits_them():
    parts = [*"()[]{}.,:;!?%&*#/-'\"_<>=‘’“”«»–—\u0301  ", "a", "Zb", "May", "of", "st"]
    parts += ["1", "12", "000", "2020", "123456", " 3 ", " March "]
    rng = random.Random(1)
    texts = ["".join(rng.choices(parts, k=rng.randint(1, 7))) for _ in range(20_000)]
    for masks, punctuation in ((True, True), (True, False), (False, True)):
        slow = _kernel.Tokenizer(
            Splitter("en", "unicode"), masks, punctuation, "", conventions_of("en")
        )
        fast = Tokenizer("en", mask_numbers=masks, punctuation=punctuation).kernel
        assert fast.tokens(texts) == slow.tokens(texts)
