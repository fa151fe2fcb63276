"""Chinese on either side, on real text: it has no capitals and no spaces."""

import re

import pytest

from paramatch.evaluation.split import divide
from paramatch.memory import Memory, match
from paramatch.units import Unit
from tests.benchmarks.corpora import last_units


@pytest.fixture(scope="module")
def units(shared_data):
    return last_units("libreoffice-help.en-zh", None, shared_data / "corpora")


@pytest.fixture(scope="module")
def model(units):
    with Memory.temporary("zh", "en", paraphrases=()) as memory:
        memory.add(Unit(unit.target, unit.source) for unit in units)
        memory.learn()
        yield memory.model


@pytest.fixture(scope="module")
def into_chinese(units):
    with Memory.temporary("en", "zh", paraphrases=()) as memory:
        memory.add(divide(units, "en", 1, tuning=True).kept)
        memory.learn()
        yield memory.model


@pytest.mark.parametrize(
    ("source", "target", "query", "suggestion"),
    [
        (
            "选择「格式 - 字符 - 位置」选项卡",
            "Choose Format - Character - Position tab",
            "选择「格式 - 图例 - 位置」选项卡",
            "Choose Format - Legend - Position tab",
        ),
        (
            "选择「插入 - 区域 - 背景」选项卡",
            "Choose Insert - Section - Background tab",
            "选择「插入 - 信封 - 背景」选项卡",
            "Choose Insert - Envelope - Background tab",
        ),
        (
            "指定当前图表的名称和位置。",
            "Specifies the name and position of the current chart.",
            "指定当前信封的名称和位置。",
            "Specifies the name and position of the current envelope.",
        ),
        (
            "信函向导 - 名称和位置",
            "Letter Wizard - Name and Location",
            "转到信函向导 - 名称和位置",
            "Go to Letter Wizard - Name and Location",
        ),
    ],
)
def test_a_new_word_takes_its_capital_from_its_place(
    advised, model, source, target, query, suggestion
):
    assert advised(source, target, query, ("zh", "en"), model).suggestion == suggestion


def test_half_of_a_word_is_not_dropped_unmarked(advised, model):
    stored = "指定当前图表的名称和位置。", "Specifies the name and position of the current chart."
    found = advised(*stored, "指定当前图例的名称和位置。", ("zh", "en"), model)
    # The memory has "图例" as either word.
    assert re.search("legend|callout", found.suggestion) or found.unrepaired


def test_a_name_in_capitals_is_no_form_of_another(advised, model):
    stored = "请参阅 AVERAGE 函数的说明。", "See the description of the AVERAGE function."
    found = advised(*stored, "请参阅 SUMIFX 函数的说明。", ("zh", "en"), model)
    assert found.suggestion == "See the description of the SUMIFX function."


def test_a_small_word_with_two_parts_goes_whole_or_is_marked(units):
    two_parts = [one for one in units if re.search("只有.*才", one.target)]
    queries = {
        one.source.replace(" only ", " ") for one in two_parts if one.source.count("only") == 1
    }
    with Memory.temporary("en", "zh", paraphrases=()) as memory:
        memory.add(units)
        memory.learn()
        found = [match([memory], query)[0] for query in queries if "only" not in query]
    assert len(found) > 40
    assert sum(one.clean and "只有" in one.suggestion for one in found) <= 0.05 * len(found)


def test_a_negation_in_another_clause_is_never_clean(advised, into_chinese):
    source = "Click All if you want to show all columns."
    target, query = "如果您想显示所有列，请点击「全部」。", source.replace("Click", "Do not click")
    found = advised(source, target, query, ("en", "zh"), into_chinese)
    assert "不想" not in found.suggestion or not found.clean


@pytest.mark.parametrize("name", ["LibreOffice", "Zorblax"])
def test_a_latin_word_is_spaced_as_the_memory_spaces_them(advised, into_chinese, name):
    source, target = "You can use the keyboard in {}:", "在大纲中，可以使用键盘:"
    stored, query = source.format("Outline"), source.format(name)
    found = advised(stored, target, query, ("en", "zh"), into_chinese)
    assert found.suggestion == f"在 {name} 中，可以使用键盘:"


def test_a_latin_word_has_no_spaces_where_the_memory_has_none(advised, units):
    tight = re.compile(r" (?=[\u4e00-\u9fff])|(?<=[\u4e00-\u9fff]) ")
    with Memory.temporary("en", "zh", paraphrases=()) as memory:
        memory.add(Unit(unit.source, tight.sub("", unit.target)) for unit in units[:6000])
        memory.learn()
        source, target = "You can use the keyboard in {}:", "在大纲中，可以使用键盘:"
        stored, query = source.format("Outline"), source.format("LibreOffice")
        found = advised(stored, target, query, ("en", "zh"), memory.model)
    assert found.suggestion == "在LibreOffice中，可以使用键盘:"
