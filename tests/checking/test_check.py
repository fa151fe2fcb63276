import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paramatch.checking import check, check_all, check_memory
from paramatch.errors import InvalidValueError
from paramatch.matches import Term
from paramatch.memory import Memory
from paramatch.units import Unit


def shown(memories, source, target, **options):
    """Each finding's kind, with the words of its spans."""
    return [
        (
            one.kind,
            one.source_span and source[slice(*one.source_span)],
            one.target_span and target[slice(*one.target_span)],
        )
        for one in check(memories, source, target, **options)
    ]


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("Take 0.5 mg on 3 April 2021.", "Prenez 0,5 mg le 3 avril 2021.", []),
        ("A fine of EUR 5 million", "Une amende de 5 000 000 EUR", []),
        ("😀 Take 0.5 mg.", "😀 Prenez 5 mg.", [("value", "0.5", "5")]),
        ("Store at -18 °C.", "Conserver à 18 °C.", [("value", "-18", "18")]),
        ("Add 5 kg.", "Ajoutez 5 g.", [("value", "5 kg", "5 g")]),
        (
            "Add 5 kg and 9 g.",
            "Ajoutez 5 g et 9 kg.",
            [("value", "5 kg", "5 g"), ("value", "9 g", "9 kg")],
        ),
        ("The rate is 5 %.", "Le taux est de 5.", [("value", "5 %", "5")]),
        ("The rate is 5.", "Le taux est de 5 %.", [("value", "5", "5 %")]),
        ("The rate is 5 %.", "Le taux est de 5 pour cent.", []),
        ("From 5 % to 10 %.", "De 5 à 10 %.", []),
        ("Use a + b.", "Prenez a - b.", [("value", "+", "-")]),
        ("Use a + b - c.", "Prenez a+b-c.", []),
        ("Use File - Open", "Prenez Fichier – Ouvrir", []),
        ("See Zone 3", "Voir zone3", []),
        ("See Annexes XI and X.", "Voir les annexes IX et X.", [("value", "XI", "IX")]),
        ("See point (a)(vi).", "Voir le point a) iv).", [("value", "vi", "iv")]),
        ("See points (a) and (b).", "Voir les points b) et a).", []),
        ("Mirror the X axis", "Refléter l’axe Y", [("value", "X", "Y")]),
        ("A mass ≤ 140 kg", "Une masse < 140 kg", [("value", "≤", "<")]),
        ("May I see the name(s)?", "Puis-je voir le(s) nom(s) ?", []),
        ("Mr Rey came, as I said then.", "Je disais que M. Rey est venu.", []),
        ("See annex I to it.", "Voir son annexe V.", [("value", "I", "V")]),
        ("See Part I of it.", "Voir sa partie B.", [("value", "I", "B")]),
        ("We vote at 9.00 a.m. today.", "Nous votons à 9 heures aujourd’hui.", []),
        ("We vote at 3 p.m. today.", "Nous votons à 15 heures aujourd’hui.", []),
        ("We vote at 12.00 today.", "Nous votons à 12 heures aujourd’hui.", []),
        ("We vote at 9.30 a.m. now.", "Nous votons à 9 heures.", [("value", "9.30 a.m.", "9")]),
        ("We vote at 9.00 p.m. now.", "Nous votons à 9 heures.", [("value", "9.00 p.m.", "9")]),
        ("We have 12,000 of them.", "Nous en avons 12.", [("value", "12,000", "12")]),
        ("Use =OCT2BIN(3).", "Prenez =OCTBIN(3).", []),
        ("Use =ISODD_ADD(3).", "Prenez =ESTIMPAIR_ADD(3).", []),
        ("Use =LOG10(3).", "Prenez =LOG2(3).", [("value", "LOG10", "LOG2")]),
        ("An I/O error", "Une erreur E/S", []),
        ("Open %s in %d", "Dans %2$d, ouvrir %1$s", []),
        ("Open %1$s", "Ouvrir %2$s", [("placeholder", "%1$s", "%2$s")]),
        ("Open {name}", "Ouvrir", [("placeholder", "{name}", None)]),
        ("<g0>Open</g0> it", "<g0>Ouvrir le", [("tag", "</g0>", None)]),
        ("<g0>Open</g0> it", "</g0>Ouvrir<g0> le", [("tag", None, "</g0>")]),
        ("Open<x1/>", "Ouvrir<x1/><x1/>", [("tag", None, "<x1/>")]),
        ("Do not open it.", "Ouvrez-le.", [("negation", "not", None)]),
        ("Don’t open it.", "Ne l’ouvrez pas.", []),
        ("Open it.", "Ne l’ouvrez pas.", [("negation", None, "Ne")]),
        ("It only opens.", "Il ne fait qu’ouvrir.", []),
        ("It solely opens.", "Il ne fait qu’ouvrir.", []),
        ("It is invalid.", "Il n’est pas valide.", []),
        ("Open it.", "", [("untranslated", "Open it.", None)]),
        ("Open the door", "Open the door", [("untranslated", None, "Open the door")]),
        ("Microsoft Office Word", "Microsoft Office Word", []),
        (
            "Open the door and then close all of the windows in the house.",
            "Ouvrez la porte.",
            [("omission", None, None)],
        ),
    ],
)
def test_what_needs_no_learning(empty, source, target, expected):
    assert shown([empty], source, target) == expected


@pytest.mark.parametrize(
    ("language", "source", "target"),
    [
        ("cs", "It is not valid.", "Je neplatný."),
        ("ja", "October", "10月"),
        ("tr", "Exit: %1", "Çıkış: %1"),
        ("tr", "%1 hyphens", "%1 tire"),
    ],
)
def test_what_other_languages_do_otherwise_is_no_fault(language, source, target):
    with Memory.temporary("en", language, paraphrases=()) as memory:
        assert check([memory], source, target) == []


FILE = "The user can open the green file.", "L’utilisateur peut ouvrir le fichier vert."
PAGE = "The user can open the green page.", "L’utilisateur peut ouvrir la page verte."


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        (f"{FILE[0]} {PAGE[0]}", f"{FILE[1]} {PAGE[1]}", []),
        (f"{FILE[0]} {FILE[0]} {PAGE[0]}", f"{FILE[1]} {PAGE[1]}", [("omission", FILE[0], None)]),
        (f"{FILE[0]} {PAGE[0]}", f"{FILE[1]} {PAGE[1]} {PAGE[1]}", [("addition", None, PAGE[1])]),
        (f"{FILE[0]} {PAGE[0]}", f"{FILE[1][:-1]} ; {PAGE[1].lower()}", []),
        (f"{FILE[0][:-1]} (the green file).", FILE[1], [("omission", "(the green file)", None)]),
        (FILE[0], f"{FILE[1][:-1]} (le fichier vert).", []),
    ],
)
def test_a_passage_is_missed_though_its_words_recur(learned, source, target, expected):
    assert shown([learned], source, target) == expected


@pytest.mark.parametrize(
    ("source", "target", "repeated"),
    [
        (FILE[0], "L’utilisateur peut ouvrir le le fichier vert.", "le"),
        (FILE[0][:-1], f"{FILE[1][:-1]} {FILE[1][:-1]}", FILE[1][:-1]),
        (f"{FILE[0][:-1]} {FILE[0][:-1]}", f"{FILE[1][:-1]} {FILE[1][:-1]}", None),
    ],
)
def test_words_typed_twice_are_found(learned, source, target, repeated):
    assert shown([learned], source, target) == ([("addition", None, repeated)] if repeated else [])


@pytest.mark.parametrize(
    ("name", "written", "is_found"),
    [("Henderson", "Henderson", False), ("Henderson", "Walker", True), ("Geneva", "Genève", False)],
)
def test_a_name_is_not_replaced_by_another(learned, name, written, is_found):
    source = f"The user can open the green file in {name}."
    found = shown([learned], source, f"L’utilisateur peut ouvrir le fichier vert dans {written}.")
    assert found == ([("value", name, written)] if is_found else [])


def test_the_capital_of_a_first_word_makes_no_name(learned):
    assert shown([learned], "☐ Remittance file", "☐ Transmission fichier") == []


def test_a_learned_memory_shows_what_is_lost_or_added(learned):
    long = "The owner can print the hidden report in the green window slowly."
    assert shown([learned], long, "Le propriétaire peut.") == [
        ("omission", "print the hidden report in the green window slowly", None)
    ]
    target = "Le propriétaire peut imprimer le rapport masqué dans la fenêtre verte lentement."
    assert shown([learned], long, target) == []
    assert [kind for kind, *_ in shown([learned], "The owner can.", target)] == ["addition"]


@pytest.mark.parametrize(
    ("name", "is_found"),
    [("Rapport3", False), ("rapport 3", False), ("Rapport4", True), ("Bouton3", True)],
)
def test_a_numbered_name_may_be_translated(learned, name, is_found):
    found = shown([learned], "The user can open Report3.", f"L’utilisateur peut ouvrir {name}.")
    assert [kind for kind, *_ in found] == ["value"] * is_found


def test_a_mnemonic_does_not_hide_a_term(learned):
    source = "The user can open the hidden report."
    assert shown([learned], source, "L’utilisateur peut ouvrir le ra_pport ma&squé.") == []


@pytest.mark.parametrize(("apart", "expected"), [(0, ["term"]), (60, [])])
def test_words_that_merely_meet_are_no_term(units, apart, expected):
    def about(source, target, count):
        return [Unit(f"{source} {one.source}", f"{target} {one.target}") for one in units[:count]]

    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.add(units + about("Suitable measures:", "Mesures appropriées :", 10))
        memory.add(
            about("Suitable:", "Adaptées :", 5 + apart) + about("Measures:", "Mesures :", 70)
        )
        memory.learn()
        found = check([memory], "Suitable measures: the file.", "Mesures adaptées : le fichier.")
        assert [one.kind for one in found] == expected


@pytest.mark.parametrize(("others", "expected"), [(0, ["term"]), (1, [])])
def test_a_single_word_is_a_term_only_if_it_never_varies(units, others, expected):
    wordings = ["Barème :"] * (24 - others) + ["Tarif :"] * others
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.add(units)
        memory.add(
            Unit(f"Scale: {one.source}", f"{wording} {one.target}")
            for wording, one in zip(wordings, units, strict=False)
        )
        memory.learn()
        found = check(
            [memory],
            "Scale: the user can open the file.",
            "Grille : l’utilisateur peut ouvrir le fichier.",
        )
        assert [one.kind for one in found] == expected


def test_no_term_starts_or_ends_with_a_conjunction(units):
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.add(units)
        memory.add(
            Unit(f"{one.source} and {other.source}", f"{one.target} {joint} {other.target}")
            for one, other, joint in zip(units, units[1:], ["et", ""] * 150, strict=False)
        )
        memory.add(
            Unit(f"Departure and {one.source}", f"Départ et {one.target}") for one in units[:24]
        )
        memory.add(
            Unit(f"{one.source} and arrival", f"{one.target} et arrivée") for one in units[:24]
        )
        memory.learn()
        source = "The user can open the file. and arrival"
        found = shown([memory], source, "L’utilisateur peut ouvrir le fichier. et venue")
        assert found == [("term", "arrival", None)]
        source = "Departure and the user can open the file."
        found = shown([memory], source, "Sortie et l’utilisateur peut ouvrir le fichier.")
        assert found == [("term", "Departure", None)]


def test_a_term_is_held_to_the_memory_unless_the_glossary_has_it(learned):
    source, target = "The user can open the report.", "L’utilisateur peut ouvrir le bilan."
    (finding,) = check([learned], source, target)
    assert (finding.kind, "rapport" in finding.message) == ("term", True)
    assert check([learned], source, target, [Term("report", "bilan")]) == []


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("Two data subjects", "Deux personnes concernées", []),
        ("Two data subjects", "Deux sujets", [("term", "data subjects", None)]),
        ("The Policies", "Les règles", [("term", "Policies", None)]),
        ("The data", "Les informations", []),
        ("The database", "La base", []),
    ],
)
def test_the_glossary_allows_inflection_and_its_longest_term_counts(
    empty, source, target, expected
):
    terms = [("data subject", "personne concernée"), ("data", "donnée"), ("data", "information")]
    glossary = [Term(*pair) for pair in [*terms, ("policy", "politique")]]
    assert shown([empty], source, target, glossary=glossary) == expected


@pytest.mark.parametrize(("listed", "typed"), ["'’", "’'"])
def test_a_term_is_found_with_either_apostrophe(empty, listed, typed):
    glossary = [Term(f"user{listed}s guide", f"mode d{listed}emploi")]
    source = f"Read the user{typed}s guide."
    assert check([empty], source, f"Lisez le mode d{typed}emploi.", glossary) == []
    assert [one.kind for one in check([empty], source, "Lisez la notice.", glossary)] == ["term"]


def test_a_wrong_number_is_worse_than_one_that_may_be_in_words(empty):
    [in_words] = check([empty], "Wait 3 months.", "Attendez un trimestre.")
    [wrong] = check([empty], "Wait 40 days.", "Attendez 400 jours.")
    assert in_words.severity < wrong.severity


@pytest.mark.parametrize(("ordinal", "count"), [("deuxième", 0), ("troisième", 1)])
def test_an_ordinal_in_digits_may_be_spelled_out(empty, ordinal, count):
    assert len(check([empty], "Press the 2nd key.", f"Pressez la {ordinal} touche.")) == count


def test_a_copy_is_untranslated_though_it_has_a_date_and_capitals(learned):
    source = "The Hidden Report, 18 May 2017"
    assert [one.kind for one in check([learned], source, source)][:1] == ["untranslated"]


def test_one_source_translated_two_ways(empty):
    empty.add([Unit("Open", "Ouvrir")])
    assert check([empty], "Open", "ouvrir.") == []
    assert "Ouvrir" in check([empty], "Open", "Ouvert")[0].message
    empty.add([Unit("Open", "Ouvert")])
    assert check([empty], "Open", "Ouvert") == []
    assert shown([empty], "Open", "Ouvert", job="client") == [("inconsistent", None, None)]


def test_a_delivery_is_compared_with_itself_and_sorted_worst_first(empty):
    pairs = [("Open", "Ouvrir"), ("Open", "Ouvert"), ("Open", "Ouvrir"), ("Page 2", "Page 3")]
    found = [(one.id, one.findings[0].kind) for one in check_all([empty], pairs)]
    assert found == [(3, "value"), (1, "inconsistent")]


def test_a_wrong_unit_is_found_in_the_memory_that_learned_it(empty, units):
    wrong = Unit(
        "The owner can print the hidden report in the green window slowly.",
        "Le serveur doit fermer la table actuelle sous la liste endommagée.",
    )
    *_, wrong_id = empty.add([*units, wrong])
    empty.learn()
    assert [one.id for one in check_memory(empty)] == [wrong_id]


def test_a_memory_is_needed_for_its_languages():
    with pytest.raises(InvalidValueError, match="memories"):
        check([], "a", "b")


texts = st.lists(
    st.sampled_from([*"ab1%{}<>/.’ 😀中\u0301", "<g0>", "not ", "the file ", "le fichier "]),
    max_size=20,
).map("".join)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(texts, texts)
def test_spans_lie_within_any_texts(learned, source, target):
    for one in check([learned], source, target, [Term("a", "b 1"), Term("", "")]):
        assert 0 <= one.severity <= 1
        for span, text in ((one.source_span, source), (one.target_span, target)):
            assert span is None or 0 <= span[0] < span[1] <= len(text)
