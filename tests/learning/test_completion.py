import gc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paramatch.completion import complete, sessions
from paramatch.errors import InvalidValueError
from paramatch.evaluation.typist import Keys, predicted
from paramatch.matches import Term
from paramatch.memory import Memory
from paramatch.units import Unit

SOURCE = "The server can close the hidden window in the screen."


def first(memories, text, prefix, **options):
    found = complete(memories, text, prefix, **options)
    return found[0].text if found else ""


@pytest.fixture
def empty():
    with Memory.temporary("en", "fr", name="job", paraphrases=()) as memory:
        yield memory


@pytest.mark.parametrize(
    ("prefix", "expected"),
    [
        ("", "Le serveur peut "),
        ("Le ser", "veur "),
        ("LE SER", "VEUR"),
        ("Le serveur", " peut "),
        ("Le serveur peut fermer la ", "fenêtre masquée "),
        ("Le serveur peut fermer la fenêtre masquée dans ", "l’écran"),
        ("Le serveur peut fermer la fenêtre masquée dans l'", "écran"),
        ("Le serveur pourra fe", "rmer "),
    ],
)
def test_it_gives_exactly_what_to_append(learned, prefix, expected):
    assert first([learned], SOURCE, prefix).startswith(expected)


def test_new_sentences_take_few_keys(learned, sentences):
    keys = sum((predicted([learned], unit) for unit in sentences(20, seed=7)), Keys())
    assert keys.per_character < 0.25
    assert keys.next_word > 0.9


def test_alternatives_differ_and_the_likeliest_is_first(empty):
    verbs = {"file": "Fermez", "page": "Quittez", "list": "Refermez"}
    empty.add([Unit(f"Close the {noun}.", f"{verb} le {noun}.") for noun, verb in verbs.items()])
    found = complete([empty], "Close the window.", "", limit=4)
    assert len({one.text.split()[0] for one in found}) == len(found) > 1
    assert [one.confidence for one in found] == sorted((o.confidence for o in found), reverse=True)
    assert sum(one.confidence for one in found) <= 1.001


def test_a_finished_translation_gets_nothing_worth_showing(learned):
    done = "Le serveur peut fermer la fenêtre masquée dans l’écran."
    assert all(one.confidence < 0.2 for one in complete([learned], SOURCE, done))


def test_the_job_counts_at_once_and_a_removed_unit_no_longer(learned, empty):
    asked = [learned, empty], "The owner can print the directory in the list."
    prefix = "Le propriétaire peut imprimer le "
    assert first(*asked, prefix, job="job").startswith("dossier")
    ids = empty.add(
        [Unit("The user can print the directory.", "L’utilisateur peut imprimer le classeur.")]
    )
    assert first(*asked, prefix, job="job").startswith("classeur")
    empty.remove(ids)
    assert not any("asseur" in one.text for one in complete(*asked, prefix + "c", 20, job="job"))


@pytest.mark.parametrize(
    ("prefix", "expected"),
    [("Payez 1", "\u202f250,5"), ("Payez avant le 3 a", "vril 2021"), ("Payez à Ac", "me")],
)
def test_an_empty_memory_offers_the_sources_values_and_names(empty, prefix, expected):
    text = "Pay 1,250.5 euros to Acme before 3 April 2021."
    assert first([empty], text, prefix).startswith(expected)


def test_an_empty_memory_offers_the_glossary(empty):
    glossary = [Term("safety valve", "soupape de sûreté")]
    text = "Open the safety valves."
    assert first([empty], text, "Ouvrez la s", glossary=glossary).startswith("oupape de sûreté")


def test_a_stored_segment_inside_the_source_is_offered_before_any_learning(empty):
    empty.add([Unit("Save all open files", "Enregistrer tous les fichiers ouverts")])
    text = "Before you leave the office in the evening, choose Save all open files from the menu."
    assert first([empty], text, "Avant de partir, choisissez Enr").startswith("egistrer tous les")


def test_a_stored_segment_comes_before_a_word_that_the_source_does_not_call_for(empty):
    empty.add([Unit(f"String {x} for the card.", f"Ficelle {x} pour la fiche.") for x in "abcdef"])
    with Memory.temporary("en", "fr", paraphrases=()) as other:
        other.add([Unit("Files to skip", "Fichiers à ignorer")])
        found = first([empty, other], "Files to skip, one per line.", "Fich", job="job")
    assert found.startswith("iers à ignorer")


def test_a_script_without_spaces_gets_none():
    with Memory.temporary("en", "ja", paraphrases=()) as memory:
        memory.add([Unit("Open the file.", "ファイルを開きます。")])
        assert first([memory], "Open the file.", "ファ") == "イルを開きます。"


def test_a_begun_tag_is_finished(learned):
    assert first([learned], "Open <g0>the file</g0>.", "Ouvrir <g0>le fichier</") == "g0>"


def test_a_session_goes_with_its_memory():
    memory = Memory.temporary("en", "fr", paraphrases=())
    complete([memory], "Confidential", "")
    assert any("Confidential" in key for key in sessions._sessions)
    memory.close()
    gc.collect()
    assert not any("Confidential" in key for key in sessions._sessions)


def test_bad_arguments_are_named(learned):
    with pytest.raises(InvalidValueError, match="prefix"):
        complete([learned], SOURCE, "\ud800")
    with pytest.raises(InvalidValueError, match="limit"):
        complete([learned], SOURCE, "", limit=0)
    assert complete([learned], SOURCE, "mot " * 2000) == []


PIECES = [
    "the file",
    "Le ",
    "l’",
    "'",
    '"',
    " ",
    "\n",
    "<g0>",
    "</g0>",
    "<",
    "1,5",
    "ß",
    "日",
    "_a",
    ".",
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8).map("".join)


@settings(max_examples=150)
@given(texts, texts, texts)
def test_any_text_gets_a_well_formed_reply(learned, text, prefix, term):
    for one in complete([learned], text, prefix, glossary=[Term(text[:8], term)]):
        assert one.text
        assert 0 < one.confidence <= 1
