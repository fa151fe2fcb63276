"""Floors on real text whose tokens are single letters."""

from itertools import product

import pytest

from paramatch.checking import check
from paramatch.evaluation.faults import new_findings, plant_faults
from paramatch.evaluation.split import divide
from paramatch.memory import Memory
from paramatch.units import Unit
from tests.benchmarks.corpora import last_units


@pytest.fixture(scope="module")
def division(shared_data):
    return divide(last_units("libreoffice-help.en-ja", None, shared_data / "corpora"), "en", 600)


@pytest.fixture(scope="module")
def memory(division):
    with Memory.temporary("en", "ja", paraphrases=()) as memory:
        memory.add(division.kept)
        memory.learn()
        yield memory


@pytest.mark.parametrize(
    ("kind", "least"),
    [
        ("target of another segment", 0.9),
        ("another target appended", 0.9),
        ("sentence dropped", 0.85),
    ],
)
def test_endings_and_particles_do_not_hide_a_wrong_target(memory, division, kind, least):
    planted = [one for one in plant_faults(division, "en", "ja", 100) if one.kind == kind]
    assert sum(bool(new_findings(memory, one)) for one in planted) >= least * len(planted) > 0


@pytest.mark.parametrize(
    ("source", "ending", "is_found"),
    [
        ("You cannot change the color of the pen.", "できません", False),
        ("You cannot change the color of the pen.", "できます", True),
        ("You can change the color of the pen.", "できます", False),
        ("You can change the color of the pen.", "できません", True),
    ],
)
def test_a_negative_ending_must_answer_to_the_source(memory, source, ending, is_found):
    kinds = [one.kind for one in check([memory], source, f"ペンの色は変更{ending}。")]
    assert ("negation" in kinds) == is_found


@pytest.mark.parametrize(
    ("source", "target", "negative", "positive"),
    [
        (
            "If the box is {}checked, the list is sorted.",
            "ボックスがチェックされて{}、リストが並べ替えられます。",
            "いなければ",
            "いれば",
        ),
        (
            "If you do {}click the button, the menu opens.",
            "ボタンをクリック{}、メニューが開きます。",
            "しないと",
            "すると",
        ),
        (
            "The file is {}saved, and the dialog is closed.",
            "ファイルは保存{}、ダイアログが閉じます。",
            "されず",
            "され",
        ),
        (
            "You must {}save the document.",
            "ドキュメントを保存{}。",
            "してはいけません",
            "しなければいけません",
        ),
        ("The table may {}be displayed.", "表が表示{}かもしれません。", "されない", "される"),
        (
            "Do {}select at least one cell.",
            "少なくとも 1 つのセルを選択{}ください。",
            "しないで",
            "して",
        ),
        (
            "This function is {}available since version 3.",
            "この関数はバージョン 3 以降で利用{}。",
            "できません",
            "できます",
        ),
    ],
)
def test_each_form_of_negation_counts_and_no_word_that_only_looks_like_one(
    memory, source, target, negative, positive
):
    for word, ending in product(["not ", ""], [negative, positive]):
        found = check([memory], source.format(word), target.format(ending))
        is_faulty = bool(word) != (ending == negative)
        assert ("negation" in [one.kind for one in found]) == is_faulty, (word, ending)


def test_a_negation_at_the_end_of_a_long_sentence_answers_to_an_early_no(memory):
    source = "The height no longer increases automatically when you enter larger contents."
    target = "新たに入力した内容が大きくなる場合でも高さの自動調整は行われません。"
    assert "negation" not in [one.kind for one in check([memory], source, target)]


@pytest.mark.parametrize(("word", "is_found"), [("非選択", False), ("選択", True)])
def test_a_word_may_hold_the_negation(memory, word, is_found):
    found = check([memory], "The field is not selected.", f"フィールドは{word}状態です。")
    assert ("negation" in [one.kind for one in found]) == is_found


def test_a_restriction_that_is_often_put_in_freely_is_needed_only_by_its_source(memory):
    def kinds(source, target):
        return [one.kind for one in check([memory], source, target)]

    assert kinds("Print the selected text.", "選択したテキストだけを印刷します。") == []
    assert kinds("Print only the selected text.", "選択したテキストだけを印刷します。") == []
    assert kinds("Print only the selected text.", "選択したテキストを印刷します。") == ["meaning"]


@pytest.fixture(scope="module")
def into_english(division):
    with Memory.temporary("ja", "en", paraphrases=()) as memory:
        memory.add(Unit(unit.target, unit.source) for unit in division.kept)
        memory.learn()
        yield memory


@pytest.mark.parametrize(
    "target", ["行の総計を計算して表示します。", "Calculates 行の総計を表示します。"]
)
def test_japanese_that_is_left_in_the_english_is_untranslated(into_english, target):
    found = check([into_english], "行の総計を計算して表示します。", target)
    assert [one.kind for one in found][:1] == ["untranslated"]


@pytest.mark.parametrize(
    ("source", "is_found"),
    [
        ("表に 1 つの行を挿入します。", False),
        ("表に 3 つの行を挿入します。", True),
        ("表 1 に行を挿入します。", True),
    ],
)
def test_one_before_a_counter_may_be_an_article(into_english, source, is_found):
    found = check([into_english], source, "Inserts a row into the table.")
    assert ("value" in [one.kind for one in found]) == is_found


@pytest.mark.parametrize(
    ("source", "target", "right", "opposite"),
    [
        ("Enable the grid.", "グリッド線を{}にします。", "有効", "無効"),
        ("Specifies the maximum height.", "{}の高さを指定します。", "最大", "最小"),
    ],
)
def test_an_opposite_is_found_by_the_one_letter_that_differs(
    memory, source, target, right, opposite
):
    assert check([memory], source, target.format(right)) == []
    assert [one.kind for one in check([memory], source, target.format(opposite))] == ["meaning"]
