import random
from dataclasses import replace

import pytest

from paramatch.errors import CancelledError, ConflictError, InvalidValueError
from paramatch.memory import Library, TermChange, match
from paramatch.memory.terms import TermReplacer
from paramatch.units import Unit
from tests.memory.test_library import FULL_UNIT


@pytest.fixture
def memory(library):
    return library.open("m", "en", "fr", paraphrases=[])


def targets(memory):
    """Those of the store, after seeing that the index agrees."""
    units = dict(memory.units())
    assert sorted(memory.state().index.kernel.ids()) == list(units)
    return sorted(unit.target for unit in units.values())


def test_a_correction_keeps_what_it_does_not_give_and_is_dated_now(memory):
    draft = replace(FULL_UNIT, properties={"x-unfinished": "fuzzy", "client": "one"})
    (old,) = memory.add([draft])
    new = memory.replace(old, Unit(draft.source, "Validez"))
    unit = memory.unit(new)
    assert (memory.unit(old), unit.changed > "2025", unit.changed_by) == (None, True, None)
    kept = replace(draft, target="Validez", properties={"client": "one"}, changed_by=None)
    assert unit == replace(kept, changed=unit.changed)
    assert [one.target for one in match([memory], draft.source)] == ["Validez"]
    assert memory.replace(new, Unit(draft.source, "Validez", notes=["checked"])) == new
    assert memory.unit(new).notes == ["checked"]


def test_a_correction_that_is_refused_changes_nothing(memory):
    (unit_id,) = memory.add([Unit("a", "b")])
    with pytest.raises(InvalidValueError, match="no unit 9"):
        memory.replace(9, Unit("a", "c"))
    with pytest.raises(InvalidValueError, match="target"):
        memory.replace(unit_id, Unit("a", " "))
    assert targets(memory) == ["b"]


def test_a_correction_to_a_unit_that_is_there_leaves_one(memory):
    wrong, right = memory.add([Unit("a", "wrong"), Unit("a", "right", changed="2001-01-01")])
    assert memory.replace(wrong, Unit("a", "right")) == right
    assert (targets(memory), memory.unit(right).changed > "2025") == (["right"], True)


def test_units_of_a_followed_file_stay_corrected_and_deleted(private_home, table):
    rows = ("one", "faux"), ("two", "secret"), ("three", "trois")
    path = table("a.tsv", *rows)
    content = path.read_bytes()
    with Library(private_home) as library:
        memory = library.open("m", "en", "fr", paraphrases=[])
        memory.follow([path])
        memory.replace(1, Unit("one", "un"))
        memory.remove([2])
    assert path.read_bytes() == content
    table("a.tsv", *rows, ("four", "quatre"))
    with Library(private_home) as library:
        library.get("m").refresh()
        assert targets(library.get("m")) == ["quatre", "trois", "un"]
        library.get("m").follow([])
        assert targets(library.get("m")) == ["un"]


def test_a_revision_replaces_only_its_own_wording(memory):
    memory.add([Unit("imported", "importé")])
    memory.add([Unit("a", "first"), Unit("a", "first")], keys=["job 1/1", "job 2/1"])
    memory.add([Unit("a", "second")], keys=["job 1/1"])
    assert targets(memory) == ["first", "importé", "second"]
    memory.add([Unit("a", "third"), Unit("a", "fourth")], keys=["job 2/1", "job 2/1"])
    memory.add([Unit("imported", "importé"), Unit("imported", "revu")], keys=["job 1/2"] * 2)
    assert targets(memory) == ["fourth", "importé", "revu", "second"]
    assert memory.remove_keyed(["job 1/2", "unknown"]) == 1
    with pytest.raises(InvalidValueError, match="keys"):
        memory.add([Unit("a", "b")], keys=[])


def test_a_wording_that_is_confirmed_again_is_the_newest(memory):
    for year, target in enumerate(["old", "other", "old"], 2020):
        memory.add([Unit("a", target, changed=f"{year}-01-01T00:00:00Z")], keys=[str(year)])
    assert [unit.target for unit in memory.conflicts()[0].units] == ["old", "other"]


def test_keys_do_as_a_dictionary_would(memory):
    rng, wordings = random.Random(0), {}
    for _ in range(80):
        pairs = [(rng.choice("abcde"), rng.choice("uvwxyz")) for _ in range(rng.randint(1, 3))]
        if rng.random() < 0.2:
            memory.remove_keyed([pairs[0][0]])
            wordings.pop(pairs[0][0], None)
        else:
            memory.add([Unit("s", target) for _, target in pairs], [key for key, _ in pairs])
            wordings.update(pairs)
        assert targets(memory) == sorted(set(wordings.values()))


def test_a_key_follows_its_unit_through_a_correction_and_a_merge(library, memory):
    memory.replace(*memory.add([Unit("a", "first")], keys=["k"]), Unit("a", "corrected"))
    client = library.open("client", "en", "fr")
    library.merge("m", "client")
    client.add([Unit("a", "revised")], keys=["k"])
    assert targets(client) == ["revised"]


@pytest.mark.parametrize(
    ("text", "change", "expected"),
    [
        ("Le bail, BAIL, Bail", ("bail", "contrat"), "Le contrat, CONTRAT, Contrat"),
        ("bailleur rebail bail", ("bail", "x"), "bailleur rebail x"),
        ("bailleur", ("bail", "x", "target", False), "xleur"),
        ("Bail bail", ("bail", "x", "target", True, True), "Bail x"),
        ("<g0>g0</g0> g0", ("g0", "\\1"), "<g0>\\1</g0> \\1"),
        ("l\u2019ÉTAT\xa0membre", ("l'état membre", "le pays"), "le pays"),
        ("e\u0301te\u0301 été e\u0301te", ("été", "x"), "x x e\u0301te"),
        ("请打开文件夹", ("文件", "文档"), "请打开文档夹"),
        ("C++ (a) [b]", ("c++ (a) [", "x"), "Xb]"),
    ],
)
def test_how_a_term_is_replaced(text, change, expected):
    assert TermReplacer(TermChange(*change)).apply(text) == expected


def test_a_term_is_replaced_as_previewed_and_undone(memory):
    pairs = [("lease", "Bail"), ("the lease", "le bail"), ("bail", "un bail"), ("lease", "bailli")]
    ids = memory.add(Unit(*pair, changed="2020-01-01T00:00:00Z") for pair in pairs)
    before = sorted(repr(unit) for _, unit in memory.units())
    change = TermChange("bail", "contrat", where_source="LEASE")
    preview = memory.editor.preview(change, limit=1)
    assert (preview.total, [one.reworded for one in preview.changes]) == (2, ["Contrat"])
    (later,) = memory.add([Unit("a lease", "ce bail")])
    edit = memory.editor.replace_term(change, preview.up_to, skip=[ids[1]])
    assert targets(memory) == ["Contrat", "bailli", "ce bail", "le bail", "un bail"]
    assert (edit.units, memory.browse().units[0].changed) == (1, "2020-01-01T00:00:00Z")
    memory.remove([later])
    assert memory.editor.undo(edit.undo) == 1
    assert sorted(repr(unit) for _, unit in memory.units()) == before
    with pytest.raises(InvalidValueError, match="no longer"):
        memory.editor.undo(edit.undo)


def test_a_cancelled_replacement_changes_nothing(memory):
    def cancel(stage, done, total):
        if stage == "replacing":
            raise CancelledError

    memory.add([Unit("a", "bail")])
    with pytest.raises(CancelledError):
        memory.editor.replace_term(TermChange("bail", "x"), progress=cancel)
    assert targets(memory) == ["bail"]


def test_edits_are_undone_one_after_another(memory):
    rng = random.Random(1)
    memory.add(Unit("s", " ".join(rng.choices("abc", k=2))) for _ in range(30))
    history = []
    for _ in range(12):
        before = targets(memory)
        if rng.random() < 0.3:
            edit = memory.editor.delete([unit_id for unit_id, _ in memory.units()][:1])
        else:
            edit = memory.editor.replace_term(
                TermChange(rng.choice("abc"), rng.choice(["a", "b c"]))
            )
        history.append((edit.undo, before))
    for token, before in reversed(history):
        memory.editor.undo(token)
        assert targets(memory) == before


def test_undoing_leaves_a_later_correction_alone(memory):
    memory.add([Unit("a", "bail")])
    edit = memory.editor.replace_term(TermChange("bail", "contrat"))
    memory.replace(memory.browse().units[0].id, Unit("a", "location"))
    assert (memory.editor.undo(edit.undo), targets(memory)) == (0, ["location"])


def test_an_undone_deletion_belongs_to_its_file_and_its_key_again(memory, table):
    memory.follow([table("a.tsv", ("one", "un"))])
    memory.add([Unit("two", "deux")], keys=["k"])
    assert memory.editor.undo(memory.editor.delete([1, 2, 99]).undo) == 2
    assert (memory.follow([]).removed, memory.remove_keyed(["k"])) == (1, 1)


def test_a_merge_brings_units_dates_and_choices(library, memory, table):
    memory.add([FULL_UNIT, Unit("we begin", "both")])
    memory.follow([table("a.tsv", ("one", "followed"))])
    memory.choose_paraphrase("begin", "commence", "add")
    client = library.open("client", "en", "fr-CA", paraphrases=[])
    client.add([Unit("we begin", "both")])
    result = library.merge("m", "client")
    assert (result.added, result.duplicates) == (2, 1)
    followed, full, _ = client.browse().units
    assert (followed.date, followed.target_lang, client.unit(full.id)) == (None, "fr", FULL_UNIT)
    assert match([client], "we commence")[0].similarity == 1
    assert (memory.count(), client.refresh().removed) == (3, 0)
    assert client.editor.undo(result.undo) == 2
    assert (targets(client), client.chosen_paraphrases()) == (["both"], [])


@pytest.mark.parametrize("languages", [("zh-CN", "zh-TW"), ("fr", "de"), ("sr", "sr-Latn")])
def test_other_languages_and_scripts_are_not_merged(library, languages):
    for language in languages:
        library.open(language, "en", language)
    with pytest.raises(ConflictError, match="from en to"):
        library.merge(*languages)


def test_a_renamed_memory_is_found_by_its_id_and_its_former_name(private_home):
    with Library(private_home) as library:
        key = library.open("first", "en", "fr").info().id
        library.rename("first", "second")
        library.rename(key, "third")
    with Library(private_home) as library:
        assert library.get(key) is library.find("first") is library.find("third")
        assert library.list()[0].former_names == ["second", "first"]
        assert library.open("first", "en", "de") is library.find("first")
