"""Numbers in words are carried and checked with no learning."""

import random

import pytest
from unicode_rbnf import RbnfEngine

from paramatch.checking import check
from paramatch.memory import Memory, match
from paramatch.text.tokens import Tokenizer
from paramatch.text.writing.numerals import Numerals
from paramatch.units import Unit

SOURCE = "The buyer shall pay within {} days of delivery."


def suggested(language, stored, target, new):
    with Memory.temporary("en", language, paraphrases=()) as memory:
        memory.add([Unit(SOURCE.format(stored), target)])
        return match([memory], SOURCE.format(new))[0]


@pytest.mark.parametrize(
    ("language", "stored", "translated", "new", "expected", "is_clean"),
    [
        ("fr", "ten", "dix", "ninety", "quatre-vingt-dix", True),
        ("fr-BE", "ten", "dix", "seventy", "septante", True),
        ("fr", "seventy-two", "soixante-douze", "seventy-three", "soixante-treize", True),
        ("fr", "twenty", "vingt", "twenty-five", "vingt-cinq", True),
        ("fr", "twenty-five", "vingt-cinq", "twenty", "vingt", True),
        ("de", "twenty-two", "zweiundzwanzig", "thirty-three", "dreiunddreißig", True),
        ("fr", "10", "dix", "30", "trente", True),
        ("fr", "ten", "10", "thirty", "30", True),
        ("fr", "ten (10)", "dix (10)", "five (5)", "cinq (5)", True),
        ("fr", "ten", "DIX", "five", "CINQ", True),
        ("tr", "ten", "ON", "two", "İKİ", True),
        ("tr", "ten", "On", "two", "İki", True),
        ("ja", "ten", "１０", "five", "５", True),
        ("ru", "five", "пяти", "seven", "семи", True),
        ("pt", "three", "três", "two", "dois", False),  # or "duas"
        ("pl", "three", "trzy", "five", "pięć", False),  # and its noun changes
    ],
)
def test_a_number_is_written_as_the_target_had_the_old_one(
    language, stored, translated, new, expected, is_clean
):
    target = "Aaa bbb ccc ddd eee {} fff ggg hhh."
    found = suggested(language, stored, target.format(translated), new)
    assert found.suggestion == target.format(expected)
    assert not found.unrepaired
    assert found.clean == is_clean
    assert {repair.kind for repair in found.repairs} == {"number"}


@pytest.mark.parametrize(
    ("stored", "target", "new"),
    [
        ("fourteen", "L’acheteur paie dans les deux semaines de la livraison.", "ten"),
        ("two", "Les deux acheteurs paient dans les deux jours de la livraison.", "ten"),
        ("two", "L’acheteur paie dans les deux jours de la livraison.", "one"),
        ("two", "L’acheteur paie dans les deux jours de la livraison.", "30"),
        ("two", "L’acheteur paie dans les deux jours de la livraison.", "two hundred"),
        ("two", "L’acheteur paie dans les deux jours de la livraison.", "ten working"),
        ("two", "L’acheteur paie dans les _deux jours de la livraison.", "ten"),
    ],
)
def test_a_number_with_no_certain_place_or_form_is_left_to_edit(stored, target, new):
    found = suggested("fr", stored, target, new)
    assert found.suggestion == target
    assert found.unrepaired


@pytest.mark.parametrize(
    ("language", "source", "target", "wrong"),
    [
        ("fr", "within five years", "dans les six ans", ("five", "six")),
        ("fr", "within 10 days", "dans les cinq jours", ("10", "cinq")),
        ("ja", "between two limits", "4 つの限界の間", ("two", "4")),
        ("de", "in the second row", "in der dritten Zeile", ("second", "dritten")),
        ("fr", "Point 1, second indent", "Point 1, premier tiret", ("second", "premier")),
        ("fr", "within two (2) days", "dans les trois (2) jours", ("two", "trois")),
        ("fr", "within 30 working days", "dans les 30 mois", ("days", "mois")),
        ("de", "after three years", "nach drei Monaten", ("years", "Monaten")),
        ("ja", "after 3 months", "3 年後", ("months", "年後")),
        ("fr", "EUR 1.5 million", "1,5 milliard d’euros", ("million", "milliard")),
        ("es", "two billion", "dos millones", ("billion", "millones")),
        ("es", "two billion", "dos mil millones", None),
        ("fr", "updated each year", "mis à jour annuellement", None),
        ("fr", "for eighty days", "pour quatre-vingts jours", None),
        ("fr", "for twenty-one days", "pour vingt et un jours", None),
        ("fr", "for two hundred days", "pour deux cents jours", None),
        ("fr", "within 10 days", "dans les dix jours", None),
        ("de", "Part Two", "Teil 2", None),
        ("fr", "under Part Three", "selon la troisième partie", None),
        ("fr", "under Part Three", "selon la quatrième partie", ("Three", "quatrième")),
        ("fr", "five years (Article 5c)", "six ans (article 5 quater)", ("five", "six")),
        ("fr", "Article 2: in 2 months", "Article 2 : dans trois mois", ("2", "trois")),
        ("fr", "a third party (point 1)", "un tiers (point 1)", None),
        ("fr", "two a year", "un couple par an", None),
        ("fr", "both third countries", "les deux pays tiers", None),
        ("ja", "the first reference", "最初の参照", None),
    ],
)
def test_a_number_in_words_or_its_measure_is_checked_by_value(language, source, target, wrong):
    with Memory.temporary("en", language) as memory:
        found = [one for one in check([memory], source, target) if one.kind == "value"]
    shown = [(source[slice(*one.source_span)], target[slice(*one.target_span)]) for one in found]
    assert shown == ([wrong] if wrong else [])


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("See an example in Table 1.", "Voir un exemple dans le tableau."),
        ("See two examples in Table 2.", "Voir deux exemples dans le tableau."),
    ],
)
def test_a_word_for_something_else_does_not_hide_a_missing_number(source, target):
    with Memory.temporary("en", "fr") as memory:
        [found] = check([memory], source, target)
    assert source[slice(*found.source_span)].isdecimal()


@pytest.mark.parametrize("language", ["en", "fr", "de", "es", "fi", "ru", "ar", "tr", "zh", "th"])
def test_each_number_is_read_as_it_is_spelled(language):
    numerals, engine = Numerals(Tokenizer(language)), RbnfEngine.for_language(language)
    for value in range(2, 100):
        text = numerals.spell(value, engine.format_number(7).text).text
        assert numerals.find(f"({text})") == [(value, (1, len(text) + 1), "cardinal")]


def test_a_clean_suggestion_has_the_querys_numbers_in_their_places():
    chance = random.Random(1)
    engines = {language: RbnfEngine.for_language(language) for language in ("en", "de")}
    german = Numerals(Tokenizer("de"))

    def written(values, language):
        words = (chance.choice([str(n), engines[language].format_number(n).text]) for n in values)
        return "Aaa {} bbb ccc ddd {} eee fff ggg {} hhh iii jjj kkk lll.".format(*words)

    clean = 0
    for _ in range(150):
        old = chance.choices([2, 3, 20, 22, 23], k=3)
        new = [chance.choice([n, n, chance.randrange(2, 100)]) for n in old]
        with Memory.temporary("en", "de", paraphrases=()) as memory:
            memory.add([Unit(written(old, "en"), written(old[::-1], "de"))])
            for found in match([memory], written(new, "en")):
                read = [one.value for one in german.find(found.suggestion)]
                clean += found.clean
                assert not found.clean or sorted(read) == sorted(new)
                assert not found.clean or len(set(old)) < 3 or read == new[::-1]
    assert clean > 10


def test_a_language_with_no_rules_has_only_digits():
    assert Numerals(Tokenizer("br")).find("daou 2 2021") == [(2, (5, 6), "digits")]
