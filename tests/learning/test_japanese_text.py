"""Japanese on either side, on real text: its words are a letter or two, and its endings negate."""

import pytest

from paramatch.checking import check
from paramatch.evaluation.split import divide
from paramatch.matches import MatchOptions
from paramatch.memory import Memory, match
from paramatch.units import Unit
from tests.benchmarks.corpora import last_units

PEN = "You can change the color of the pen.", "ペンの色は変更できます。"
NO_PEN = "You cannot change the color of the pen.", "ペンの色は変更できません。"


@pytest.fixture(scope="module")
def units(shared_data):
    every = last_units("libreoffice-help.en-ja", None, shared_data / "corpora")
    return divide(every, "en", 1, tuning=True).kept


@pytest.fixture(scope="module")
def into_japanese(units):
    with Memory.temporary("en", "ja", paraphrases=()) as memory:
        memory.add(units)
        memory.learn()
        yield memory


@pytest.fixture(scope="module")
def into_english(units):
    with Memory.temporary("ja", "en", paraphrases=()) as memory:
        memory.add(Unit(unit.target, unit.source) for unit in units)
        memory.learn()
        yield memory


@pytest.mark.parametrize(("stored", "wanted"), [(PEN, NO_PEN), (NO_PEN, PEN)])
def test_a_negative_ending_is_carried_whole(advised, into_japanese, into_english, stored, wanted):
    found = advised(*stored, wanted[0], ("en", "ja"), into_japanese.model)
    assert found.suggestion in (wanted[1], wanted[1].replace("変更", "変更することは"))
    back = advised(*stored[::-1], wanted[1], ("ja", "en"), into_english.model)
    assert back.suggestion == wanted[0]


@pytest.mark.parametrize(
    ("source", "target", "query", "word"),
    [
        (
            "適用する列の幅を入力します。",
            "Enter the column width that you want to use.",
            "適用する行の高さを入力します。",
            "row",
        ),
        (
            "シート → セルの挿入 を選択します。",
            "Choose Sheet - Insert Cells.",
            "表 → セルの結合 を選択します。",
            "merge",
        ),
    ],
)
def test_a_short_word_is_translated_or_left_to_edit(
    advised, into_english, source, target, query, word
):
    found = advised(source, target, query, ("ja", "en"), into_english.model)
    assert word in found.suggestion.lower() or found.unrepaired


def test_a_job_that_has_learned_nothing_still_supplies_its_wording(into_english):
    with Memory.temporary("ja", "en", name="job", paraphrases=()) as job:
        job.add([Unit("ワイバーンの名前を入力します。", "Enter the name of the wyvern.")])
        job.add(
            [Unit("図を挿入するドキュメントを開きます。", "Open the document for the graphic.")]
        )
        query = "ワイバーンを挿入するドキュメントを開きます。"
        first = match([into_english, job], query, MatchOptions(job="job"))[0]
        assert "wyvern" in first.suggestion


@pytest.mark.parametrize(
    ("source", "target", "kinds"),
    [
        ("Inserts a frame into the document.", "1 つの枠をドキュメントに挿入します。", []),
        ("Inserts a frame into the document.", "7 つの枠をドキュメントに挿入します。", ["value"]),
        ('Enter the value "-1".', "値「-1」を入力します。", []),
        ('Enter the value "1".', "値「-1」を入力します。", ["value"]),
        ("If a value is not entered, 2 is used.", "値を入力しなかった場合は 2 を使用します。", []),
    ],
)
def test_a_counter_a_sign_and_a_past_negation_are_checked(into_japanese, source, target, kinds):
    assert [finding.kind for finding in check([into_japanese], source, target)] == kinds
