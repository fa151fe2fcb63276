import pytest

from paramatch.evaluation.typist import CommonestWords, following, type_translation


def offering(table):
    return lambda prefix: table.get(prefix, "")


@pytest.mark.parametrize(
    ("table", "keys", "foreseen"),
    [
        ({}, 14, 0),
        ({"": "Les chats, ici", "Les ": "chats, ici", "Les chats": ", ici"}, 6, 3),
        ({"Les ": "chats "}, 11, 1),  # only the space is wrong
        ({"Les c": "hats,"}, 11, 0),
        ({"Les ": "chat "}, 14, 0),
        ({"Les": " chats"}, 9, 1),
    ],
)
def test_keys_are_counted(table, keys, foreseen):
    typed = type_translation("Les chats, ici", offering(table))
    assert (typed.keys, typed.foreseen, typed.words, typed.characters) == (keys, foreseen, 4, 14)


def test_one_key_takes_a_run_of_one_japanese_script():
    text = "ファイルを保存します。"
    assert type_translation(text, lambda prefix: text[len(prefix) :]).keys == 5


def test_the_baselines_offer_the_commonest_word_and_follow_the_match():
    commonest = CommonestWords(["le chat", "le chien", "un chien"])
    assert [commonest(prefix) for prefix in ("un ch", "un cha", "un ", "x")] == [
        "ien ",
        "t ",
        "",
        "",
    ]
    offer = following("Le chat dort ici", commonest)
    assert offer("Le ") == "chat dort ici"
    assert offer("Le chien dort ") == "ici"
    assert offer("Le chi") == "en "
