import random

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
    assert found.suggestion == found.target
    assert {difference.kind for difference in found.unrepaired} == {"tag"}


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


def test_a_suggestion_has_the_querys_tags_or_says_that_it_has_not(advised, learned, sentences):
    chance = random.Random(4)

    def tagged(text, first):
        words = text.split(" ")
        start = chance.randrange(len(words))
        end = chance.randrange(start, len(words))
        words[start] = f"<g{first}>" + words[start]
        words[end] += f"</g{first}>"
        words[chance.randrange(len(words))] += f"<x{first + 1}/>"
        return " ".join(words)

    complete = 0
    for stored, new in zip(sentences(60, seed=5), sentences(60, seed=6), strict=True):
        query = tagged(new.source, chance.randrange(3))
        found = advised(
            tagged(stored.source, 0), tagged(stored.target, 0), query, model=learned.model
        )
        tags, wanted = TAG.findall(found.suggestion), TAG.findall(query)
        assert len(set(tags)) == len(tags)
        assert set(tags) <= set(wanted)
        complete += len(tags) == len(wanted)
        assert len(tags) == len(wanted) or "tag" in {d.kind for d in found.unrepaired}
    assert complete > 40
