import random
from xml.etree import ElementTree

import pytest

from paramatch.text.tags import TAG

SOURCE = "Press <g0>Save</g0> to finish<x1/>."
TARGET = "Pour finir<x1/>, appuyez sur <g0>Enregistrer</g0>."


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (
            "Press <b3>Save</b3> to finish<x4/>.",
            "Pour finir<x4/>, appuyez sur <b3>Enregistrer</b3>.",
        ),
        ("Press Save to finish<x0/>.", "Pour finir<x0/>, appuyez sur Enregistrer."),
        ("Press Save to finish.", "Pour finir, appuyez sur Enregistrer."),
        (
            "<g0>Press <g1>Save</g1> to finish<x2/>.</g0>",
            "<g0>Pour finir<x2/>, appuyez sur <g1>Enregistrer</g1>.</g0>",
        ),
    ],
)
def test_tags_take_the_querys_numbers(advised, query, expected):
    found = advised(SOURCE, TARGET, query)
    assert (found.suggestion, found.unrepaired) == (expected, [])


def test_a_new_pair_goes_round_a_number(advised):
    found = advised("Wait 3 days.", "Attendez 3 jours.", "Wait <g0>5</g0> days.")
    assert found.suggestion == "Attendez <g0>5</g0> jours."


def test_a_tag_with_no_known_place_is_reported(advised):
    found = advised("Open the file now.", "Ouvrez le fichier.", "Open the <g0>file</g0> now.")
    assert TAG.findall(found.suggestion) == ["<g0>", "</g0>"]
    assert [found.suggestion[slice(*one.suggestion_span)] for one in found.unrepaired] == [
        *("<g0>", "</g0>")
    ]
    assert not any(repair.sure for repair in found.repairs)


def test_a_pair_that_moved_to_another_word_is_not_taken_to_have_stayed(advised):
    found = advised("<g0>Open</g0> now", "<g0>Ouvrir</g0> maintenant", "Open <g0>now</g0>")
    assert not found.clean


def test_a_tag_that_stands_for_a_word_goes_with_its_space(advised):
    found = advised("Click <x0/> here.", "Cliquez <x0/> ici.", "Click here.")
    assert found.suggestion == "Cliquez ici."


def test_a_tag_that_the_stored_target_doubles_or_adds_comes_out_once(advised):
    found = advised("Go<x0/>.", "<g1>Va</g1><x0/><x0/>.", "Go<x1/>.")
    assert found.suggestion == "Va<x1/>."


@pytest.mark.parametrize("stored_tags", [("", ""), ("<t3/>", "<t4/>")])
def test_words_run_tags_go_round_the_whole_translation(advised, learned, stored_tags):
    found = advised(
        "The user can {}open{} the green window today.".format(*stored_tags),
        "L’utilisateur peut {}ouvrir{} la fenêtre verte aujourd’hui.".format(*stored_tags),
        "The user can open the <t0/>green window<t1/> today.",
        model=learned.model,
    )
    assert found.suggestion == "L’utilisateur peut ouvrir la <t0/>fenêtre verte<t1/> aujourd’hui."
    assert found.clean


def test_a_pair_whose_words_part_in_translation_is_a_guess(advised, learned):
    found = advised(
        "The user can open the green window today.",
        "L’utilisateur peut ouvrir la fenêtre verte aujourd’hui.",
        "The user can <g0>open the green</g0> window today.",
        model=learned.model,
    )
    assert (TAG.findall(found.suggestion), found.clean) == (["<g0>", "</g0>"], False)


def test_a_thousand_new_tags_all_come_out(advised):
    words = [f"w{number}" for number in range(1200)]
    query = " ".join(f"<x{number}/>{word}" for number, word in enumerate(words))
    assert advised(" ".join(words), " ".join(words), query).suggestion == query


def test_new_tags_are_placed_through_the_alignment(advised, learned):
    found = advised(
        "The user can open the file in the green window.",
        "L’utilisateur peut ouvrir le fichier dans la fenêtre verte.",
        "The user can <g0>print</g0> the file in the <g1>green</g1> window.",
        model=learned.model,
    )
    assert found.suggestion == (
        "L’utilisateur peut <g0>imprimer</g0> le fichier dans la fenêtre <g1>verte</g1>."
    )


def test_elision_works_across_a_tag(advised, learned):
    found = advised(
        "The user can open the <g0>file</g0> in the window.",
        "L’utilisateur peut ouvrir le <g0>fichier</g0> dans la fenêtre.",
        "The user can open the <g2>screen</g2> in the window.",
        model=learned.model,
    )
    assert found.suggestion == "L’utilisateur peut ouvrir l’<g2>écran</g2> dans la fenêtre."


def test_a_suggestion_has_the_querys_tags_once_and_well_nested(advised, learned, sentences):
    chance = random.Random(4)

    def tagged(text, first):
        words = text.split(" ")
        start = chance.randrange(len(words))
        end = chance.randrange(start, len(words))
        words[start] = f"<g{first}>" + words[start]
        words[end] += f"</g{first}>"
        words[start] = f"<b{first}>" + words[start]
        words[chance.randrange(end, len(words))] += f"</b{first}>"
        words[chance.randrange(len(words))] += f"<x{first + 1}/>"
        return " ".join(words)

    for stored, new in zip(sentences(60, seed=5), sentences(60, seed=6), strict=True):
        query = tagged(new.source, chance.randrange(3))
        found = advised(
            tagged(stored.source, 0), tagged(stored.target, 0), query, model=learned.model
        )
        assert sorted(TAG.findall(found.suggestion)) == sorted(TAG.findall(query))
        ElementTree.fromstring(f"<segment>{found.suggestion}</segment>")
