"""An "only" or "except" that one side lacks."""

import pytest

from paramatch.memory import Memory
from paramatch.units import Unit
from tests.checking.test_other_words import meanings


def found_unlearned(languages, source, target):
    with Memory.temporary(*languages.split(), paraphrases=()) as memory:
        return meanings([memory], source, target)


@pytest.mark.parametrize(
    ("languages", "source", "target"),
    [
        ("en fr", "Use [only] cold water.", "Utilisez [uniquement] de l’eau froide."),
        ("en fr", "[Only] adults may enter.", "[Seuls] les adultes peuvent entrer."),
        ("en de", "Open daily, [except] on Sundays.", "Täglich geöffnet, [außer] sonntags."),
        ("en pt", "Use [only] cold water.", "Use [apenas] água fria."),
        ("de it", "[Nur] im Freien verwenden.", "Usare [solo] all’aperto."),
        ("es nl", "[Solo] para uso externo.", "[Uitsluitend] voor uitwendig gebruik."),
        ("pl sv", "[Tylko] do użytku zewnętrznego.", "[Endast] för utvärtes bruk."),
        ("ru en", "[Только] для наружного применения.", "For external use [only]."),
    ],
)
def test_a_lost_or_added_one_is_found_with_nothing_learned(languages, source, target):
    def cut(text):
        before, word, after = text.replace("]", "[").split("[")
        return before + word + after, word, " ".join((before + after).split())

    (source, ours, plain_source), (target, theirs, plain_target) = cut(source), cut(target)
    assert found_unlearned(languages, source, target) == []
    assert found_unlearned(languages, source, plain_target) == [(ours, None)]
    assert found_unlearned(languages, plain_source, target) == [(None, theirs)]


@pytest.mark.parametrize(
    ("languages", "source", "target"),
    [
        ("en fr", "It works only at night.", "Il ne fonctionne que la nuit."),
        ("en fr", "This is the only copy.", "C’est l’unique exemplaire."),
        ("en de", "Pay unless it is free.", "Zahlen Sie, es sei denn, es ist gratis."),
        ("en es", "Pay unless it is free.", "Pague, a menos que sea gratis."),
        ("en fr", "Pay unless it is free.", "Payez, à moins que ce soit gratuit."),
        ("en de", "The file is read-only.", "Die Datei ist schreibgeschützt."),
        ("en de", "It takes just a minute.", "Es dauert nur eine Minute."),
        ("en de", "It has text as well as images.", "Es hat nicht nur Text, sondern auch Bilder."),
        ("en tr", "Use only cold water.", "Yalnızca soğuk su kullanın."),
    ],
)
def test_other_ways_to_say_it_pass(languages, source, target):
    assert found_unlearned(languages, source, target) == []


def test_the_memory_shows_the_words_of_a_language_without_a_list(units):
    def restricted(unit):
        return Unit(
            unit.source.replace(" can ", " can only "), unit.target.replace(" peut ", " peut nura ")
        )

    plain, firm = units[0], restricted(units[0])
    with Memory.temporary("en", "eo", paraphrases=()) as memory:
        memory.add([*units[1:340], *map(restricted, units[340:])])
        memory.learn()
        assert meanings([memory], firm.source, firm.target) == []
        assert meanings([memory], firm.source, plain.target) == [("only", None)]
        assert meanings([memory], plain.source, firm.target) == [(None, "nura")]
