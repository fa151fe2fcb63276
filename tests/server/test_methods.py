import pytest

from paramatch import complete
from paramatch.errors import ConflictError, FileError, UnknownMemoryError
from paramatch.learning import LearnedParaphrase
from paramatch.matches import MatchOptions
from paramatch.memory import Memory
from paramatch.units import Context, Unit


def sources(client, memory="m"):
    return [unit["source"] for unit in client.call("memory.units", {"memory": memory})["units"]]


def test_settings_are_taken_flat_or_nested_and_the_rest_are_kept(client):
    names = {"name": "m", "source_lang": "en", "target_lang": "fr"}
    client.call("memory.open", {**names, "penalty": 5, "settings": {"min_rule_score": 0.5}})
    settings = client.call("memory.open", {**names, "penalty": None})["settings"]
    assert (settings["penalty"], settings["min_rule_score"], settings["paraphrases"]) == (
        5,
        0.5,
        [],
    )
    assert client.match(["m"], "Open the file.")[0].score == 95
    assert client.open("m", "en", "fr", min_rule_score=None).settings.min_rule_score is None


def test_a_match_is_what_the_engine_gives(client, service):
    from paramatch.memory import match

    text, options = "😀 Close the <g0>blue</g0> door now.", MatchOptions(min_similarity=0.1)
    found = client.match(["m", "m"], text, options)
    assert len(found) == 2
    assert found == match([service.library.get("m")], text, options)


def test_a_unit_keeps_all_its_fields_and_its_context_scores(client):
    unit = Unit(
        "Save",
        "Enregistrer",
        context=Context(key="menu"),
        created="2020-03-12T10:30:00+01:00",
        created_by="Zoë",
        notes=["verb"],
        properties={"client": "acme", "tag": ["a", "b"]},
    )
    [unit_id] = client.add("m", [unit])
    assert client.add("m", [unit]) == [unit_id]
    [stored] = client.call("memory.units", {"memory": "m", "after": unit_id - 1})["units"]
    assert (stored["id"], stored["created"]) == (unit_id, "2020-03-12T09:30:00Z")
    assert (stored["notes"], stored["properties"]) == (unit.notes, unit.properties)
    for key, score in (("menu", 101), ("status", 100)):
        assert client.match(["m"], "Save", MatchOptions(context=Context(key=key)))[0].score == score
    assert client.remove("m", [unit_id, 999]) == 1
    assert client.match(["m"], "Save") == []


def test_export_import_backup_restore_rename_and_delete(client, tmp_path):
    expected = sources(client)
    assert client.export("m", tmp_path / "é x.tmx") == 2
    client.open("copy", "en", "fr", paraphrases=[])
    assert client.import_file("copy", tmp_path / "é x.tmx").added == 2
    assert client.import_file("copy", tmp_path / "é x.tmx").duplicates == 2
    assert client.call("memory.backup", {"memory": "copy", "path": tmp_path / "b"}) == {"units": 2}
    with pytest.raises(ConflictError):
        client.call("memory.restore", {"name": "m", "path": tmp_path / "b"})
    client.call("memory.restore", {"name": "old", "path": tmp_path / "b"})
    assert client.call("memory.rename", {"memory": "old", "name": "new"})["name"] == "new"
    client.call("memory.delete", {"memory": "copy"})
    assert [info.name for info in client.memories()] == ["m", "new"]
    assert sources(client, "new") == expected
    with pytest.raises(UnknownMemoryError):
        sources(client, "old")
    with pytest.raises(FileError, match="absent"):
        client.export("m", tmp_path / "absent" / "m.tmx")


def test_following_replaces_the_list(client, tmp_path):
    (tmp_path / "a.tsv").write_text("Cat\tChat\n", encoding="utf-8")
    assert client.call("memory.follow", {"memory": "m", "paths": [tmp_path]})["added"] == 1
    assert client.call("memory.follow", {"memory": "m", "paths": []})["removed"] == 1


def test_concordance_and_fragments(client):
    [hit] = client.concordance(["m"], "porte rouge", side="target")
    assert [hit.target[slice(*span)] for span in hit.target_spans] == ["porte rouge"]
    [fragment] = client.fragments(["m"], "First, open the file. Then wait a while.")
    assert (fragment.target, fragment.query_span) == ("Ouvrez le fichier.", (7, 21))


def test_a_paraphrase_is_added_blocked_and_forgotten(client):
    def similarity_after(choice):
        pair = {"memory": "m", "a": "close", "b": "shut"}
        chosen = client.call(f"paraphrases.{choice}", pair)["chosen"]
        best = client.match(["m"], "Shut the red door now.")[0]
        return [each["choice"] for each in chosen], round(best.similarity, 2)

    assert similarity_after("add") == (["add"], 1)
    assert similarity_after("block") == (["block"], 0.83)
    assert similarity_after("forget") == ([], 0.83)


def test_paraphrases_are_listed_and_exported_as_a_table(client, tmp_path, monkeypatch):
    learned = [
        LearnedParaphrase("big", "large", 0.4, (1, 2)),
        LearnedParaphrase("door", "gate", 0.9, (1, 2)),
        LearnedParaphrase("red", "crimson", 0.5, (1, 2)),
    ]
    monkeypatch.setattr(Memory, "learned_paraphrases", lambda _: learned)
    client.call("paraphrases.add", {"memory": "m", "a": "close", "b": "pull\tshut"})
    client.call("paraphrases.block", {"memory": "m", "a": "Large", "b": "big"})
    page = client.call("paraphrases.list", {"memory": "m", "containing": "G", "limit": 1})
    assert ([pair["a"] for pair in page["learned"]], page["total"]) == (["door"], 2)

    table = tmp_path / "table.tsv"
    assert client.call("paraphrases.export", {"memory": "m", "path": table}) == {"paraphrases": 3}
    client.open("other", "en", "fr", paraphrases=[table])
    client.add("other", [Unit("Close the big red door", "Fermez")])
    [found] = client.match(["other"], "Pull shut the large crimson gate")
    assert [found.source[slice(*each.stored_span)] for each in found.differences] == ["big"]


def test_learning_reports_and_is_remembered(client):
    stages = []
    summary = client.call("memory.learn", {"memory": "m"}, lambda stage, *_: stages.append(stage))
    assert summary.keys() >= {"units", "phrase_pairs", "paraphrases"}
    assert stages[0] == "learning"
    assert client.memories()[0].learned_units == 2


def test_a_completion_is_what_the_engine_gives(client, service):
    text, prefix = "Close the red door now.", "Fermez la po"
    found = client.complete(["m"], text, prefix, job="m")
    assert found[0].text.startswith("rte")
    assert found == complete([service.library.get("m")], text, prefix, job="m")


def test_with_no_memory_the_glossary_and_the_callers_own_units_still_help(client):
    query = {"memories": [], "languages": ["en", "fr"], "text": "Open hatch 7 now."}
    glossary = [{"source": "hatch", "target": "écoutille"}]
    completed = client.call("complete", {**query, "prefix": "Ouvrez l'éc", "glossary": glossary})
    assert completed["completions"][0]["text"].startswith("outille")
    others = [{"source": "Open hatch 4 now.", "target": "Ouvrez l'écoutille 4."}]
    [found] = client.call("match", {**query, "others": others, "repair": "safe"})["matches"]
    assert (found["memory"], found["suggestion"]) == ("", "Ouvrez l'écoutille 7.")
