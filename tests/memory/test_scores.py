import pytest
from hypothesis import given
from hypothesis import strategies as st

from paramatch.errors import InvalidValueError
from paramatch.learning import Ensemble, Model
from paramatch.matches import MatchOptions
from paramatch.memory import Memory, match
from paramatch.memory.header import write_choices
from paramatch.memory.results import Choice
from paramatch.units import Context, Unit

STORED = "the period laid down in article 4(3)"
QUERY = "the duration set forth in article 4(3)"
RULES = [("the period", "the duration"), ("laid down in article", "set forth in article")]


def first(memory, text, **options):
    return match([memory], text, MatchOptions(**options))[0]


def spelled(found, text):
    return [
        (one.kind, found.source[slice(*one.stored_span)], text[slice(*one.query_span)])
        for one in found.differences
    ]


@pytest.mark.parametrize("algorithm", ["exact", "greedy"])
def test_the_papers_example_rises_from_57_to_a_full_match(memory_of, algorithm):
    memory = memory_of(STORED, rules=RULES, tokenizer="whitespace")
    found = first(memory, QUERY, algorithm=algorithm)
    assert (found.plain_score, found.similarity) == (57, 1)
    assert (found.score, found.penalties) == (94, {"paraphrase": 6})
    assert [(one.stored, one.query, one.type) for one in found.paraphrases] == [
        ("period", "duration", 2),
        ("laid down", "set forth", 3),
    ]


def test_confirmed_paraphrases_cost_one_point(memory_of, monkeypatch):
    monkeypatch.setattr(Model, "confirms", lambda *_: True)
    found = first(memory_of(STORED, rules=RULES), QUERY)
    assert (found.score, found.penalties) == (99, {"paraphrase": 1})


def test_a_rule_needs_its_context_on_both_sides(memory_of):
    memory = memory_of("rules laid down in article five", rules=RULES)
    assert first(memory, "rules set forth in annex five").paraphrases == []


@pytest.mark.parametrize(
    ("stored", "query", "score", "penalties"),
    [
        ("Cancel", "Cancel", 100, {}),
        ("Save file", "Save file ", 99, {"spacing": 1}),
        ("Save file", "save file", 99, {"case": 1}),
        ("Save file", "Save\u00a0ﬁle", 99, {"spacing": 1}),
        ("Save file", "Save <g0>file</g0>", 99, {"tag": 1}),
        ("<g0>Save</g0> file", "Save <g0>file</g0>", 99, {"tag": 1}),
        ("Pay 30 by 1 May 2020", "Pay 60 by 2021-06-02", 98, {"number": 2}),
        ("Pay 30 now", "pay <x1/>60  now", 95, {"number": 2, "tag": 1, "case": 1, "spacing": 1}),
        ("one two three", "one two four", 66, {}),
    ],
)
def test_each_kind_of_penalty_counts_once(memory_of, stored, query, score, penalties):
    found = first(memory_of(stored), query)
    assert (found.score, found.plain_score, found.penalties) == (score, score, penalties)


@pytest.mark.parametrize(("old", "new", "score"), [("30", "60", 98), ("days", "weeks", 99)])
def test_one_change_in_a_long_paragraph_never_rounds_up(memory_of, old, new, score):
    stored = "The supplier delivers the goods in good order. " * 40 + "Payment is due in 30 days."
    assert first(memory_of(stored), stored.replace(old, new)).score == score


@pytest.fixture(scope="module", params=[{}, {"punctuation": False}, {"tokenizer": "whitespace"}])
def scratch(request):
    with Memory.temporary("en", "fr", paraphrases=[], **request.param) as memory:
        yield memory


PIECES = ["a", "A", "ａ", " ", "\u00a0", "\u200f", "\0", ".", "…", "1", "2", "<g0>", "<g1>", "\n"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=4).map(lambda pieces: "a" + "".join(pieces))


@given(stored=TEXTS, query=TEXTS)
def test_100_means_identical_text_and_penalties_add_up(scratch, stored, query):
    ids = scratch.add([Unit(stored, "target")])
    (found,) = scratch.search(query, MatchOptions(min_similarity=0))
    scratch.remove(ids)
    assert (found.score == 100) == (stored == query) == (found.differences == [])
    percent = int(100 * found.similarity + 1e-9)
    assert found.score == max(0, percent - sum(found.penalties.values()))


def test_context_gives_101_and_another_context_costs_nothing(memory_of):
    memory = memory_of(
        Unit("Open", "Öppna", context=Context(key="menu")),
        Unit("Open", "Öppen", context=Context(key="status")),
    )
    matches = match([memory], "Open", MatchOptions(context=Context(key="menu")))
    assert [(one.target, one.score) for one in matches] == [("Öppna", 101), ("Öppen", 100)]
    assert first(memory, "open", context=Context(key="menu")).score == 99


def test_a_memorys_penalty_is_itemised_and_ranks_it_lower(memory_of):
    doubtful = memory_of("one two three four five", penalty=30, name="doubtful")
    trusted = memory_of("one two three four six seven", name="trusted")
    matches = match([doubtful, trusted], "one two three four nine")
    assert [(one.memory, one.score, one.penalties) for one in matches] == [
        ("trusted", 66, {}),
        ("doubtful", 50, {"memory": 30}),
    ]


def test_a_draft_is_flagged_and_comes_after_a_finished_translation(memory_of):
    draft = Unit("Open", "Öppen", properties={"x-unfinished": "yes"})
    matches = match([memory_of(Unit("Open", "Öppna"), draft)], "Open")
    assert [(one.target, one.unfinished) for one in matches] == [("Öppna", False), ("Öppen", True)]


def test_of_matches_with_one_suggestion_the_highest_score_leads(memory_of, monkeypatch):
    def advise(_, matches, options):
        for one in matches:
            one.expected_edits = one.score

    monkeypatch.setattr(Ensemble, "advise", advise)
    memory = memory_of(Unit("a b c d x", "same"), Unit("a b c x x x", "same"), "a b c x x")
    assert [one.score for one in match([memory], "a b c d e")] == [80, 60, 50]


@pytest.mark.parametrize(
    ("language", "stored", "query", "penalties"),
    [
        ("tr", "Işık açık", "IŞIK AÇIK", {"case": 1}),
        ("ar", "حفظ الملف", "حفـــظ المَلَف", {"spacing": 1}),
        ("en", "Don’t save", "Don't save", {"spacing": 1}),
        ("fr", "l'article de l’annexe", "l’article de l'annexe", {"spacing": 1}),
        ("uk", "п\u02bcять", "п’ять", {"spacing": 1}),
        ("en", "non\u2011personal data", "non-personal data", {"spacing": 1}),
        ("en", "Pre_ferences", "Preferences", {"spacing": 1}),
        ("en", "_Save", "&Save", {"spacing": 1}),
        ("ja", "保存(&S)", "保存(&A)", {"spacing": 1}),
        ("en", "5 °C", "-18 °C", {"number": 2}),
    ],
)
def test_another_form_hides_no_match_and_is_no_100(memory_of, language, stored, query, penalties):
    found = first(memory_of(stored, language=language), query)
    assert (found.similarity, found.penalties) == (1, penalties)


def test_a_date_is_not_a_number(memory_of):
    assert match([memory_of("1 January 2027")], "12,500") == []


def test_leader_dots_are_aligned_exactly(memory_of):
    found = first(memory_of("Start " + "." * 19_000 + " here"), "End " + "." * 18_990 + " there")
    assert found.similarity == 1 - 12 / 19_002


def test_markup_hides_no_match(memory_of):
    stored = "<k>fonts;size</k><k>fonts;colour</k>"
    assert first(memory_of(stored), stored + "<k>fonts</k>", min_similarity=0.7).source == stored


def test_chinese_differences_are_single_characters(memory_of):
    found = first(memory_of("请保存文件", language="zh"), "请删除文件")
    assert spelled(found, "请删除文件") == [("words", "保存", "删除")]


def test_right_to_left_text_comes_back_untouched_with_its_language(memory_of):
    target = "افتح ملف PDF\u200f"
    found = first(memory_of(Unit("Open the PDF", target, "en", "ar")), "Open the PDF")
    assert (found.suggestion, found.target_lang, found.score) == (target, "ar", 100)


def test_direction_marks_do_not_lower_the_similarity(memory_of):
    assert (
        first(memory_of("افتح ملف PDF", language="ar"), "افتح ملف \u200ePDF\u200f").similarity == 1
    )


@pytest.mark.parametrize(
    ("a", "b"), [("shall", "may"), ("million", "billion"), ("possible", "impossible")]
)
def test_guards_stop_a_users_table_unless_turned_off(memory_of, a, b):
    memory = memory_of(f"one two {a} three", rules=[(a, b)])
    assert first(memory, f"one two {b} three").similarity == 0.75
    assert first(memory, f"one two {b} three", guards=False).similarity == 1


def test_a_name_in_the_text_is_not_rewritten(memory_of):
    memory = memory_of("we met Baker today", "we met baker today", rules=[("baker", "cook")])
    assert first(memory, "we met Cook today").similarity == 0.75
    assert first(memory, "we met cook today").source == "we met baker today"


def test_a_table_in_a_language_without_guards_is_used_with_a_warning(memory_of):
    memory = memory_of("en liten bil", rules=[("bil", "vagn")], language="fi")
    assert first(memory, "en liten vagn").similarity == 1
    assert "no guard lists for fi" in memory.info().warnings[0]


def test_an_unguarded_learned_rule_counts_only_where_it_is_confirmed(memory_of, monkeypatch):
    monkeypatch.setattr(Model, "rules", lambda _: iter([(("bil",), ("vagn",))]))
    monkeypatch.setattr(Model, "confirms", lambda _, query, source, target, rule: target == "yes")
    units = [Unit("en liten röd bil", "yes"), Unit("en liten röd vagn här", "plain")]
    units += [Unit("en liten röd bil", f"no {number}") for number in range(30)]
    memory = memory_of(*units, language="fi", paraphrases=["learned"])
    matches = memory.search("en liten röd vagn", MatchOptions(limit=3))
    assert [(one.target, one.similarity) for one in matches] == [
        ("yes", 1),
        ("plain", 0.8),
        ("no 29", 0.75),
    ]


def test_choices_add_and_block_pairs(memory_of):
    memory = memory_of(STORED, rules=RULES)
    memory.choose_paraphrase("Set forth", "laid down", "block")
    memory.choose_paraphrase("article", "clause", "add")
    found = first(memory, QUERY.replace("article", "clause"))
    assert [(one.stored, one.table == "own") for one in found.paraphrases] == [
        ("period", False),
        ("article", True),
    ]
    assert first(memory, QUERY).similarity == 0.8
    memory.choose_paraphrase("laid down", "set forth", "forget")
    assert first(memory, QUERY).similarity == 1
    with pytest.raises(InvalidValueError, match="modal"):
        memory.choose_paraphrase("shall", "may", "add")


@pytest.mark.parametrize("choice", ["add", "block"])
def test_a_stored_pair_of_one_phrase_does_no_harm_and_can_be_forgotten(memory_of, choice):
    memory = memory_of("Read the user's guide")
    with memory.store.transaction() as connection:
        write_choices(connection, [Choice("user's", "user’s", choice)])
    memory.choose_paraphrase("guide", "manual", "add")
    assert first(memory, "Read the user’s manual").similarity == 1
    memory.choose_paraphrase("user's", "user’s", "forget")
    assert memory.chosen_paraphrases() == [Choice("guide", "manual", "add")]


@pytest.mark.parametrize("text", ["x" * 20_001, "half \ud83d"])
def test_text_that_cannot_be_matched_is_refused(memory_of, text):
    memory = memory_of("text")
    with pytest.raises(InvalidValueError, match=r"^text: "):
        match([memory], text)
    with pytest.raises(InvalidValueError, match=r"^units\[1\].source: "):
        memory.add([Unit("fine", "fine"), Unit(text, "target")])
    assert memory.info().units == 1
