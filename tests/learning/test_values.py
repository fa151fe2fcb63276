"""What is carried over with no learning."""

import pytest

from paramatch.matches import Term

NNBSP = "\u202f"


@pytest.mark.parametrize(
    ("language", "stored", "translated", "new", "expected"),
    [
        ("fr", "12", "12", "340", "340"),
        ("fr", "2.5", "2,5", "17.25", "17,25"),
        ("fr", "12", "12", "1,250.50", f"1{NNBSP}250,50"),
        ("fr", "4.2", "4.2", "5.1", "5.1"),
        ("de", "1,000", "1000", "2.5", "2,5"),
        ("fr", "5 mg", "5 mg", "0.5 mg", "0,5 mg"),
        ("fr", "13.2", "13.2", "12,500", f"12{NNBSP}500"),
        ("fr", "5 °C", "5 °C", "-18 °C", "-18 °C"),
        ("fr", "-5", "\u20135", "18", "18"),
        ("fr", "5 kg", "5 kg", "11 lb", "11 lb"),
        ("ar", "15", "١٥", "2.5", "٢٫٥"),
        ("tr", "5%", "%5", "12%", "%12"),
        ("fr", "1st", "1re", "2nd", "2e"),
        ("fr", "2:30 pm", "14 h 30", "9:05 am", "9 h 05"),
        ("fr", "12 March 2020", "12 mars 2020", "1 August 2021", "1er août 2021"),
        ("fr", "12 March 2020", "12 mars 2020", "3 april 2021", "3 avril 2021"),
        ("fr", "12 March 2020", "12 mars 2020", "3  April 2021", "3 avril 2021"),
        ("fr", "01-02-20", "01-02-20", "03-04-21", "03-04-21"),
        ("fr", "05/05/2020", "05/05/2020", "12/25/2021", "25/12/2021"),
        ("ja", "12 March 2020", "2020年3月12日", "3 November 2021", "2021年11月3日"),
        (
            "de",
            '=EDATE("2001-03-31";1)',
            '=EDATUM("2001-03-31";1)',
            '=EDATE("2001-03-31";-1)',
            '=EDATUM("2001-03-31";-1)',
        ),
        ("fr", "%@", "%@", "%s", "%s"),
        ("fr", "%1$@", "%1$@", "%1$s", "%1$s"),
        ("fr", "https://a.org/x?y=1", "https://a.org/x?y=1", "http://b.eu/z", "http://b.eu/z"),
        ("fr", "ann@a.org", "ann@a.org", "bo@b.org", "bo@b.org"),
        ("fr", "XK-1 A12b", "XK-1 A12b", "XK-1 Z9", "XK-1 Z9"),
        ("fr", "%s", "%s", "%d", "%d"),
        ("fr", "%s", "%1$s", "%d", "%1$d"),
        ("fr", "{name}", "{name}", "{0}", "{0}"),
        ("fr", "--force", "--force", "--quiet", "--quiet"),
        ("fr", "EUR 1,000", "1 000 EUR", "USD 2,500", "2 500 USD"),
        ("fr", "€5", "5 €", "$7.50", "7,50 $"),
    ],
)
def test_a_value_takes_the_targets_conventions(
    advised, language, stored, translated, new, expected
):
    found = advised(
        f"we saw {stored} on it", f"aaa {translated} bbb", f"we saw {new} on it", ("en", language)
    )
    assert found.suggestion == f"aaa {expected} bbb"
    assert found.clean


def test_a_date_that_could_be_read_in_two_ways_is_a_guess(advised):
    found = advised("Due on 05/05/2020.", "Dû le 05/05/2020.", "Due on 03/04/2021.")
    assert (found.suggestion, found.clean) == ("Dû le 03/04/2021.", False)


@pytest.mark.parametrize(
    ("language", "source", "target", "number", "clean"),
    [
        ("fr", "It costs 100 million now.", "Il coûte 100 millions.", "1", False),
        ("fr", "It costs 100 million now.", "Il coûte 100 millions.", "7", True),
        ("fr", "See point 100 of the annex.", "Voir le point 100 de l’annexe.", "1", True),
        ("pl", "It has 100 files now.", "Ma teraz 100 plików.", "2", False),
        ("pl", "It has 100 files now.", "Ma teraz 100 plików.", "5", True),
    ],
)
def test_a_number_that_its_noun_may_not_agree_with_is_a_guess(
    advised, language, source, target, number, clean
):
    found = advised(source, target, source.replace("100", number), ("en", language))
    assert (found.suggestion, found.clean) == (target.replace("100", number), clean)


def test_a_value_that_cannot_be_written_is_left_and_reported(advised):
    found = advised("Go to 1 now.", "1 へ進む。", "Go to 2nd now.", ("en", "ja"))
    assert found.suggestion == found.target
    assert [difference.suggestion_span for difference in found.unrepaired] == [(0, 1)]


def test_a_reference_keeps_its_point(advised):
    assert (
        advised("See Section 5.", "Voir le point 5.", "See Section 5.1.").suggestion
        == "Voir le point 5.1."
    )


def test_numbers_follow_their_values_and_not_their_order(advised):
    found = advised("Page 3 of 10", "Sur 10 pages, la 3", "Page 10 of 12")
    assert found.suggestion == "Sur 12 pages, la 10"
    assert [(r.kind, r.stored_span, r.query_span) for r in found.repairs] == [
        ("number", (10, 12), (11, 13)),
        ("number", (5, 6), (5, 7)),
    ]


def test_numbered_placeholders_follow_their_numbers(advised):
    found = advised("copy %s to %s", "vers %2$s copier %1$s", "copy %d to %s")
    assert found.suggestion == "vers %2$s copier %1$d"


def test_numbers_that_differ_only_in_a_point_are_told_apart(advised):
    found = advised(
        "Take 1.5 mg for 15 days", "Pendant 15 jours, 1,5 mg", "Take 2.5 mg for 15 days"
    )
    assert found.suggestion == "Pendant 15 jours, 2,5 mg"


def test_a_number_that_the_target_puts_otherwise_is_reported(advised):
    found = advised("Wait 3 months.", "Attendez un trimestre.", "Wait 5 months.")
    assert found.suggestion == found.target
    assert [difference.kind for difference in found.unrepaired] == ["number"]


def test_words_are_left_alone_and_reported(advised):
    found = advised("Open the file 3.", "Ouvrez le fichier 3.", "Close the file 4.")
    assert found.suggestion == "Ouvrez le fichier 4."
    assert [(d.kind, d.stored_span, d.query_span) for d in found.unrepaired] == [
        ("words", (0, 4), (0, 5))
    ]


def test_the_first_capital_follows_the_query(advised):
    found = advised("open the file", "ouvrir le fichier", "Open the file")
    assert (found.suggestion, found.unrepaired) == ("Ouvrir le fichier", [])


def test_a_term_replaces_a_term(advised):
    glossary = (Term("hard disk", "disque dur"), Term("floppy disk", "support amovible"))
    found = advised(
        "Format the hard disk now.",
        "Formatez le disque dur maintenant.",
        "Format the floppy disk now.",
        glossary=glossary,
    )
    assert found.suggestion == "Formatez le support amovible maintenant."
    assert ([repair.kind for repair in found.repairs], found.unrepaired) == (["glossary"], [])


@pytest.mark.parametrize(("listed", "typed"), ["'’", "’'"])
def test_a_term_is_applied_with_either_apostrophe(advised, listed, typed):
    glossary = Term(f"user{listed}s guide", f"mode d{listed}emploi"), Term("FAQ", "forum")
    stored = f"Read the user{typed}s guide.", f"Lisez le mode d{typed}emploi."
    assert advised(*stored, "Read the FAQ.", glossary=glossary).suggestion == "Lisez le forum."


def test_a_term_is_not_put_where_the_old_word_cannot_be_found(advised):
    found = advised(
        "Open the file.",
        "Ouvrez le fichier.",
        "Open the drawer.",
        glossary=(Term("drawer", "tiroir"),),
    )
    assert found.suggestion == found.target


def test_repair_can_be_turned_off(advised):
    found = advised("Wait 3 days.", "Attendez 3 jours.", "Wait 5 days.", repair=False)
    assert (found.suggestion, found.repairs) == (found.target, [])


@pytest.mark.parametrize("words", [300, 3000])
def test_a_long_segment_is_repaired_or_says_that_it_is_not(advised, words):
    filler = "word " * words
    found = advised(f"{filler}7", f"{filler}7", f"{filler}8")
    assert (found.suggestion[-1], len(found.unrepaired)) == (("8", 0) if words < 1000 else ("7", 1))


@pytest.mark.parametrize(
    ("query", "is_clean"),
    [
        ("Don’t use the add-on in room 5 m².", True),
        ("Don't use the add\u2011on in room\u00a05 m².", True),
        ("Don't use the add-on in  room 5 m².", False),
        ("Don't use the add-on in room 5 m2.", False),
    ],
)
def test_another_shape_of_a_mark_leaves_nothing_to_edit(advised, query, is_clean):
    stored = "Don't use the add-on in room 5 m².", "N’utilisez pas le module dans la salle de 5 m²."
    found = advised(*stored, query)
    assert found.score < 100
    assert (found.suggestion == stored[1] and found.clean) == is_clean


@pytest.mark.parametrize(("stored", "asked"), [("-", "–"), ("–", "-"), ("—", "–")])
def test_another_length_of_dash_leaves_the_targets_own(advised, learned, stored, asked):
    source, target = "The user {} the owner {} can wait {} days.", "Il — lui — attend {} jours."
    pair = source.format(stored, stored, 5), target.format(5)
    for model in (None, learned.model):
        found = advised(*pair, source.format(asked, asked, 7), model=model)
        assert (found.suggestion, found.clean) == (target.format(7), True)


@pytest.mark.parametrize(
    ("source", "target", "old", "new"),
    [
        ("See Annex {} below.", "Voir l’annexe {} ci-dessous.", "II", "XIV"),
        ("See Annexes C and {}.", "Voir les annexes C et {}.", "B", "A"),
        ("{}. Rules on reporting", "{}. Règles de déclaration", "X", "Z"),
        ("See point 1({}) of it.", "Voir son point 1 {}).", "a", "iv"),
        ("Plants <g0>{}</g0> 30 kW", "Installations <g0>{}</g0> 30 kW", "<", "≥"),
    ],
)
def test_a_label_is_carried(advised, source, target, old, new):
    found = advised(source.format(old), target.format(old), source.format(new))
    assert (found.suggestion, found.clean) == (target.format(new), True)


@pytest.mark.parametrize(
    ("source", "target", "query"),
    [
        ("A file is open.", "A pasta está aberta.", "B file is open."),
        ("Now option A is open.", "A primeira opção está aberta.", "Now option B is open."),
        ("See the size D here.", "Ver o tamanho Olho D’água.", "See the size M here."),
        ("See part B of Annex B.", "Ver o anexo B, parte B.", "See part C of Annex B."),
        ("Press the key B now.", "Prima agora a tecla N.", "Press the key C now."),
    ],
)
def test_a_label_with_no_certain_place_is_reported(advised, source, target, query):
    found = advised(source, target, query, ("en", "pt"))
    assert found.suggestion == target
    assert found.unrepaired
