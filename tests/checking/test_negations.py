"""Each negation needs its own counterpart, which may be a word that only implies one."""

import random

import pytest

from paramatch.checking import check
from paramatch.memory import Memory
from paramatch.units import Unit
from tests.learning.conftest import VERBS, noun_phrase, sentence

FRAMES = [
    ("We could not {do} {a}.", "Nous n’avons pas pu {do} {a}."),
    ("We could not {do} {a}.", "Nous n’avons pas pu {do} {a}."),
    ("We could not {do} {a}.", "Impossible de {do} {a}."),
    ("We could {do} {a}.", "Nous avons pu {do} {a}."),
    ("They {do} {a} without {b}.", "Ils vont {do} {a} sans {b}."),
    ("They {do} {a} with {b}.", "Ils vont {do} {a} avec {b}."),
    ("Here {a} is not valid.", "Ici {a} est invalide."),
    *[("Here {a} is invalid.", "Ici {a} est invalide.")] * 3,
    ("Here {a} is valid.", "Ici {a} est valide."),
    ("There {a} is zero.", "Là {a} est nul."),
    ("There {a} is not zero.", "Là {a} est non nul."),
    ("They {do} {a} only in {b}.", "Ils vont {do} {a} seulement dans {b}."),
]


def unit_of(frame, chance):
    words = {
        "do": chance.choice(list(VERBS.items())),
        "a": noun_phrase(chance),
        "b": noun_phrase(chance),
    }
    source, target = (
        text.format_map({name: pair[side] for name, pair in words.items()})
        for side, text in enumerate(frame)
    )
    return Unit(source, target)


@pytest.fixture(scope="module")
def memory():
    chance = random.Random(3)
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.add(unit_of(frame, chance) for frame in FRAMES * 30)
        memory.add(sentence(chance) for _ in range(600))
        memory.learn()
        yield memory


def negations(memory, source, target):
    found = [one for one in check([memory], source, target) if one.kind == "negation"]
    return [
        source[slice(*one.source_span)] if one.source_span else target[slice(*one.target_span)]
        for one in found
    ]


@pytest.mark.parametrize(
    ("source", "target", "lone"),
    [
        ("We could not print the page.", "Nous n’avons pas pu imprimer la page.", []),
        ("We could not print the page.", "Impossible de imprimer la page.", []),
        ("We could not print the page.", "Nous avons pu imprimer la page.", ["not"]),
        ("Here the page is not valid.", "Ici la page est invalide.", []),
        ("Here the page is not valid.", "Ici la page est valide.", ["not"]),
        ("There the page is non-zero.", "Là la page est non nul.", []),
        ("There the page is non-zero.", "Là la page est nul.", ["non"]),
        ("We could not print without it.", "Nous n’avons pas pu imprimer sans cela.", []),
        ("We could not print without it.", "Nous avons pu imprimer sans cela.", ["not"]),
        ("We could not print without it.", "Nous n’avons pas pu imprimer avec cela.", ["without"]),
        ("We could not print with it.", "Nous n’avons pas pu imprimer sans cela.", ["sans"]),
    ],
)
def test_a_negation_needs_its_own_counterpart(memory, source, target, lone):
    assert negations(memory, source, target) == lone


def test_the_parts_of_a_french_source_are_one_negation_though_apart():
    chance = random.Random(3)
    units = [unit_of(frame, chance) for frame in FRAMES * 30]
    source = "Nous n’avons, avec la page, pas pu imprimer."
    with Memory.temporary("fr", "en", paraphrases=()) as memory:
        memory.add(Unit(unit.target, unit.source) for unit in units)
        memory.learn()
        assert negations(memory, source, "We could not, with the page, print.") == []
        assert negations(memory, source, "We could, with the page, print.") == ["n’"]


def test_only_excuses_a_negation_in_french_alone():
    source = "Copy only the table."
    with Memory.temporary("en", "fr", paraphrases=()) as french:
        assert negations(french, source, "Ne copiez que la table.") == []
    with Memory.temporary("en", "de", paraphrases=()) as german:
        assert negations(german, source, "Kopieren Sie nur nicht die Tabelle.") == ["nicht"]


def test_a_negation_is_learned_in_a_language_with_no_list():
    things = {"file": "Dosya", "table": "Tablo", "page": "Sayfa", "list": "Liste"}
    states = {"open": "açık", "empty": "boş", "ready": "hazır", "large": "büyük"}
    units = [
        Unit(f"The {thing} {n} is {no}{state}.", f"{things[thing]} {n} {states[state]}{ending}.")
        for n in range(12)
        for thing in things
        for state in states
        for no, ending in [("not ", " değil"), ("", ""), ("now ", " artık"), ("still ", " hâlâ")]
    ]
    with Memory.temporary("en", "tr", paraphrases=()) as memory:
        memory.add(units)
        memory.learn()
        assert negations(memory, "The table 40 is not empty.", "Tablo 40 boş değil.") == []
        assert negations(memory, "The table 40 is not empty.", "Tablo 40 boş.") == ["not"]
        assert negations(memory, "The table 40 is empty.", "Tablo 40 boş değil.") == ["değil"]
