"""Each negation needs its own counterpart, which may be a word that only implies one."""

import random
from itertools import product

import pytest

from paramatch.checking import check
from paramatch.memory import Memory
from paramatch.units import Unit
from tests.learning.conftest import VERBS, filled, noun_phrase, sentence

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
    return filled(frame, words)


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


def test_a_negation_that_other_words_bring_needs_one_of_them():
    chance = random.Random(3)
    frames = [
        *FRAMES,
        *[("They {do} {a} excluding {b}.", "Ils vont {do} {a} sans {b}.")] * 2,
        *[("They {do} {a} excluding {b}.", "Ils vont {do} {a} hors {b}.")] * 3,
    ]
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.add(unit_of(frame, chance) for frame in frames * 30)
        memory.add(unit_of(FRAMES[5], chance) for _ in range(600))
        memory.learn()
        target = "Ils vont imprimer la page sans la table."
        assert negations(memory, "They print the page excluding the table.", target) == []
        assert negations(memory, "They print the page with the table.", target) == ["sans"]


def test_a_far_negation_of_another_kind_is_no_counterpart(memory):
    between = (" and the page in the table" * 4, " et la page dans la table" * 4)
    source = f"We could not print the list{between[0]} unaided."
    target = f"Nous {{}} pu imprimer la liste{between[1]} sans aide."
    assert "not" in negations(memory, source, target.format("avons"))
    assert "not" not in negations(memory, source, target.format("n’avons pas"))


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
        assert negations(french, source, "Ne copiez pas que la table.") == ["Ne"]
    with Memory.temporary("en", "de", paraphrases=()) as german:
        assert negations(german, source, "Kopieren Sie nur nicht die Tabelle.") == ["nicht"]


@pytest.mark.parametrize(
    ("languages", "source", "target", "lone"),
    [
        ("en fr", "Say whether it is justified.", "Dites si cela est justifié ou non.", []),
        ("en fr", "Say whether or not it is valid.", "Dites si cela est valide.", []),
        ("en fr", "Say whether it pays the fee.", "Dites s’il paie ou non les frais.", []),
        ("en fr", "Neither fee is due.", "Ni l’un ni l’autre des frais est dû.", []),
        ("en fr", "Neither fee is due.", "Chacun des frais est dû.", ["Neither"]),
        ("en fr", "It is signed or valid.", "Il est signé ou non valide.", ["non"]),
        ("en fr", "Pay before it is sent.", "Payez avant qu’il ne soit envoyé.", []),
        ("en fr", "Pay before it is sent.", "Payez avant qu’il ne soit pas envoyé.", ["ne"]),
        ("en fr", "No of accounts", "Nombre de comptes", []),
        ("en fr", "Step size", "Taille du pas", []),
        ("en fr", "Pay not more than 5 euros.", "Payez au maximum 5 euros.", []),
        ("en fr", "Pay not more than 5 euros.", "Payez plus de 5 euros.", ["not"]),
        ("en fr", "Pay not more than 5 euros.", "Payez au moins 5 euros.", ["not"]),
        ("en fr", "Pay not more than 5 or at most 7.", "Payez plus de 5 ou au maximum 7.", ["not"]),
        ("en fr", "Pay without delay.", "Payez immédiatement.", []),
        ("en fr", "Wait until it is paid.", "Attendez tant que ce n’est pas payé.", []),
        ("en fr", "Wait while it is paid.", "Attendez tant que ce n’est pas payé.", ["n’"]),
        ("en fr", "Pay on any day.", "Payez n’importe quel jour.", []),
        ("en fr", "Do not pay on any day.", "Payez n’importe quel jour.", ["not"]),
        ("en fr", "Pay on any day.", "N’importe quel jour, ne payez pas.", ["ne"]),
        ("en fr", "Do not enter the step size.", "Saisissez la taille du pas.", ["not"]),
        ("en fr", "Say whether it is not paid.", "Dites si cela est payé ou non.", ["not"]),
        ("en fr", "Do not pay before it is sent.", "Payez avant qu’il ne soit envoyé.", ["not"]),
        (
            "en fr",
            "Pay unless it is late or lost.",
            "Payez, à moins qu’il ne soit en retard ou qu’il ne soit perdu.",
            [],
        ),
        ("en fr", "Ensure that it is not lost.", "Agissez pour éviter qu’il ne soit perdu.", []),
        ("en de", "It is not saved.", "Es wird ohne Weiteres gespeichert.", ["not"]),
        ("en de", "It has no effect.", "Es hat keinerlei Wirkung.", []),
        ("en de", "It has an effect.", "Es hat keinerlei Wirkung.", ["keinerlei"]),
        ("en fr", "Fees keep rising.", "Les frais ne cessent de monter.", []),
        ("en fr", "Pay without any fee.", "Payez sans aucun frais.", []),
        ("en fr", "Act No 5 does apply.", "L’acte no 5 ne s’applique pas.", ["ne"]),
        ("en fr", "Act No 5 does not apply.", "L’acte no 5 ne s’applique pas.", []),
        ("en fr", "non-equity securities", "titres autres que de capital", []),
        ("en fr", "non-equity securities", "titres de capital", ["non"]),
        ("en fr", "Say so if there is no conflict.", "Dites-le en l’absence de conflit.", []),
        ("en fr", "In the absence of proof, no fee.", "En l’absence de preuve, des frais.", ["no"]),
        ("en fr", "Do not copy or sell.", "Ne copiez pas le texte du livre et ne vendez pas.", []),
        (
            "en fr",
            "Do not copy, sell.",
            "Ne copiez pas le texte du livre et ne vendez pas.",
            ["ne"],
        ),
        ("en fr", "Act to prevent any damage.", "Agissez pour éviter que cela ne nuise.", []),
        ("en es", "Failed to open the file.", "No se pudo abrir el archivo.", []),
        ("en es", "Able to open the file.", "No se pudo abrir el archivo.", ["No"]),
        ("en de", "Say whether it is valid.", "Sagen Sie, ob es gültig ist oder nicht.", []),
        ("fr en", "Le droit de l’Union sans sanctions", "Union law with penalties", ["sans"]),
        ("fr en", "Tous, et pas uniquement ceux-ci", "All, and only these", ["pas"]),
    ],
)
def test_only_a_word_that_negates_needs_or_is_a_counterpart(languages, source, target, lone):
    with Memory.temporary(*languages.split(), paraphrases=()) as memory:
        assert negations(memory, source, target) == lone


def test_ne_and_aucun_are_one_negation_though_the_memory_never_pairs_them(memory):
    target = "Ils ne vont imprimer aucune page."
    assert negations(memory, "They print no page.", target) == []
    assert negations(memory, "They print the page.", target) == ["ne"]


def test_one_free_translation_excuses_no_lost_negation():
    chance = random.Random(3)
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.add(unit_of(frame, chance) for frame in FRAMES * 30)
        memory.add([Unit("There the list is not green.", "Là la liste a une autre couleur.")])
        memory.learn()
        assert negations(memory, "There the page is not green.", "Là la page est verte.") == ["not"]


def test_a_word_spelled_like_its_source_stands_for_no_negation():
    chance = random.Random(3)
    frame = "They never {do} {a} indirectly.", "Ils évitent de {do} {a} indirectement."
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.add(unit_of(one, chance) for one in [*FRAMES * 30, *[frame] * 6])
        memory.learn()
        source = "We could not print the page indirectly."
        target = "Nous avons pu imprimer la page indirectement."
        assert negations(memory, source, target) == ["not"]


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


def test_a_negation_that_seldom_has_a_link_still_needs_its_counterpart():
    chance = random.Random(3)
    frames = [
        *[("We could not {do} {a}.", "No se pudo {do} {a}.")] * 2,
        ("We cannot {do} {a}.", "No se puede {do} {a}."),
        ("We are unable to {do} {a}.", "No se puede {do} {a}."),
        ("Here {a} is invalid.", "Aquí {a} no es válido."),
        ("Here {a} is unknown.", "Aquí {a} no se conoce."),
        ("Here {a} is valid.", "Aquí {a} es válido."),
        ("We could {do} {a}.", "Pudimos {do} {a}."),
    ]
    with Memory.temporary("en", "es", paraphrases=()) as memory:
        memory.add(unit_of(frame, chance) for frame in frames * 80)
        memory.learn()
        target = "Aquí la page no es válido."
        assert negations(memory, "Here the page is invalid.", target) == []
        assert negations(memory, "Here the page is valid.", target) == ["no"]


def test_a_negation_within_a_rare_verb_is_known_by_its_ending():
    verbs = ["".join(letters) for letters in product("bdgkmpst", "aeiou", "lnrz")]
    units = [
        Unit(source.format(n=n, verb=verb), target.format(n=n, verb=verb[::-1]))
        for n, verb in enumerate(verbs)
        for source, target in [
            ("The page {n} does not {verb}ify.", "Sayfa {n} {verb}lanamıyor."),
            ("The page {n} does {verb}ify.", "Sayfa {n} {verb}lanabilir."),
            ("The page {n} is not empty.", "Sayfa {n} boş değil."),
            ("The page {n} is empty.", "Sayfa {n} boş."),
        ]
    ]
    with Memory.temporary("en", "tr", paraphrases=()) as memory:
        memory.add(units)
        memory.learn()
        assert negations(memory, "The page 400 does not wuxify.", "Sayfa 400 xuwlanamıyor.") == []
        assert negations(memory, "The page 400 does not wuxify.", "Sayfa 400 xuwlanabilir.") == [
            "not"
        ]
        assert negations(memory, "The page 400 is not empty.", "Sayfa 400 boş.") == ["not"]


def test_the_first_of_many_lone_negations_stands_for_them_all(memory):
    assert negations(memory, "We could not print. " * 150, "Nous avons pu imprimer. " * 150) == [
        "not"
    ]
