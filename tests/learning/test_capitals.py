"""A heading may be in capitals in the query and not in its match, or the reverse."""

import pytest

SOURCE = "The server can print the green report after 3 days."
TARGET = "Le serveur peut imprimer le rapport vert après 3 jours."


@pytest.fixture
def repaired(advised, learned):
    return lambda *texts, **options: advised(*texts, model=learned.model, **options)


@pytest.mark.parametrize(
    ("old", "new"),
    [(("", ""), ("", "")), (("3", "3"), ("8", "8")), (("print", "imprimer"), ("copy", "copier"))],
)
@pytest.mark.parametrize(("stored", "asked"), [(str, str.upper), (str.upper, str)])
def test_the_whole_target_follows_the_query(repaired, stored, asked, old, new):
    query = asked(SOURCE.replace(old[0], new[0]))
    found = repaired(stored(SOURCE), stored(TARGET), query)
    assert found.suggestion == asked(TARGET.replace(old[1], new[1]))
    assert not found.unrepaired
    assert all(one.sure == query.isupper() for one in found.repairs if one.kind == "form")


def test_capitals_need_no_learning_and_small_letters_do(advised):
    assert advised(SOURCE, TARGET, SOURCE.upper()).suggestion == TARGET.upper()
    found = advised(SOURCE.upper(), TARGET.upper(), SOURCE)
    assert found.suggestion == TARGET.upper()
    assert found.unrepaired


def test_tags_placeholders_and_units_keep_their_letters(repaired):
    found = repaired(
        "Print the <b0>green report</b0> %s in 5 mm",
        "Imprimer le <b0>rapport vert</b0> %s dans 5 mm",
        "PRINT THE <b0>GREEN REPORT</b0> %s IN 5 mm",
    )
    assert found.suggestion == "IMPRIMER LE <b0>RAPPORT VERT</b0> %s DANS 5 mm"


@pytest.mark.parametrize(
    ("end", "translated", "wanted"),
    [
        ("in mW", "en mW", "EN mW"),
        ("in mg", "en mg", "EN mg"),
        ("under (a)", "sous a)", "SOUS a)"),
        ("in KWH", "en kWh", "EN KWH"),
        ("in all", "en tout&nbsp;\\n", "EN TOUT&nbsp;\\n"),
    ],
)
def test_letters_that_carry_a_meaning_are_as_in_the_query(advised, end, translated, wanted):
    first, last = end.split()
    query = f"POWER OF THE ENGINE {first.upper()} {last.replace('all', 'ALL')}"
    found = advised(f"Power of the engine {end}", f"Puissance du moteur {translated}", query)
    assert found.suggestion == f"PUISSANCE DU MOTEUR {wanted}"


def test_a_short_label_is_a_guess_and_another_difference_is_still_shown(repaired):
    assert not repaired("Hidden report", "Rapport masqué", "HIDDEN REPORT").clean
    found = repaired(SOURCE, TARGET, SOURCE.upper().replace("GREEN", "MAUVE"))
    assert [one.kind for one in found.unrepaired] == ["words"]


def test_safe_repair_leaves_the_letters_and_says_so(repaired):
    found = repaired(SOURCE, TARGET, SOURCE.upper(), repair="safe")
    assert found.suggestion == TARGET
    assert {one.kind for one in found.unrepaired} == {"case"}


def test_a_capital_that_goes_with_the_first_place_leaves_nothing_to_edit(repaired):
    found = repaired("Print the green report", "Imprimer le rapport vert", "Green report")
    assert "case" not in [one.kind for one in found.unrepaired]
    found = repaired("Green report", "Rapport vert", "Print the green report")
    assert (found.suggestion, found.unrepaired) == ("Imprimer le rapport vert", [])


def test_a_capital_within_the_segment_is_left_to_the_translator(repaired):
    found = repaired(SOURCE, TARGET, SOURCE.replace("report", "Report"))
    assert [one.kind for one in found.unrepaired] == ["case"]
