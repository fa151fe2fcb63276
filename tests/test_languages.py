import pytest

from paramatch.errors import InvalidValueError
from paramatch.languages import choose, normalise, primary


@pytest.mark.parametrize(
    ("code", "standard"),
    [
        ("EN_us", "en-US"),
        ("eng-GB", "en-GB"),
        ("fre", "fr"),
        ("zul-ZA", "zu-ZA"),
        ("DA-01", "da"),
        ("sr_RS@latin", "sr-Latn-RS"),
        ("de_DE.UTF-8", "de-DE"),
        ("iw", "he"),
    ],
)
def test_codes_are_spelt_one_way(code, standard):
    assert normalise(code) == standard
    assert primary(code) == standard[:2]


@pytest.mark.parametrize("code", ["", "English", "e", "*all*", "../en"])
def test_what_is_no_code_is_refused(code):
    with pytest.raises(InvalidValueError, match="not a language code"):
        normalise(code)


@pytest.mark.parametrize(
    ("codes", "wanted", "chosen"),
    [
        (("en", "fr-FR", "fr", "fr_ca"), ("en", "fr-CA"), ([0], [3])),
        (("en", "fr-FR", "fr"), ("en", "fr-CA"), ([0], [2])),
        (("fr-FR", "fr-BE", "ENG"), ("en-GB", "fr-CA"), ([2], [0, 1])),
        (("en-GB", "en-US"), ("en-US", "en-GB"), ([1], [0])),
        (("en", "zh-TW", "zh-SG"), ("en", "zh-CN"), ([0], [2])),
        (("en", "no"), ("en", "nb-NO"), ([0], [1])),
        (("en", "fi"), ("en", "et"), ([0], [])),
    ],
)
def test_the_full_code_wins_then_the_bare_language_then_another_region(codes, wanted, chosen):
    assert choose(codes, *wanted) == chosen
