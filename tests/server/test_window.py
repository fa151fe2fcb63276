"""What the plugin's windows ask of the daemon."""

import pytest

from paramatch import Unit
from paramatch.errors import FileError, InvalidValueError
from paramatch.service.settings import read_settings
from tests.clients.folders import write_project


def targets(client, **wanted):
    page = client.call("memory.browse", {"memory": "m", **wanted})
    return [unit["target"] for unit in page["units"]]


def test_units_are_browsed_corrected_removed_and_put_back(client):
    assert targets(client, source="RED") == ["Fermez la porte rouge."]
    assert client.call("memory.count", {"memory": "m", "text": "the"}) == {"units": 2}
    new_id = client.replace("m", 1, Unit("Open the file.", "Ouvrir le fichier."))
    assert client.match(["m"], "Open the file.")[0].target == "Ouvrir le fichier."
    removed = client.call("memory.remove", {"memory": "m", "ids": [new_id], "undoable": True})
    assert targets(client, target="fichier") == []
    assert client.call("memory.undo", {"memory": "m", "undo": removed["undo"]}) == {"units": 1}
    assert targets(client, target="fichier") == ["Ouvrir le fichier."]


def test_a_term_is_previewed_and_replaced(client):
    change = {"memory": "m", "old": "fichier", "new": "document"}
    preview = client.call("memory.preview_term", change)
    assert [one["reworded"] for one in preview["changes"]] == ["Ouvrez le document."]
    assert targets(client, target="document") == []
    edit = client.call("memory.replace_term", {**change, "up_to": preview["up_to"]})
    assert targets(client, target="document") == ["Ouvrez le document."]
    client.call("memory.forget_undo", {"memory": "m"})
    with pytest.raises(InvalidValueError, match="no longer"):
        client.call("memory.undo", {"memory": "m", "undo": edit["undo"]})


def test_a_project_from_its_first_question_to_its_clients_deletion(client, service, tmp_path):
    job = {"project": write_project(tmp_path / "Brochure")}
    assert not client.call("project.open", job)["asked"]
    units = [{"source": "Cat", "target": "Chat"}, {"source": "x" * 20_001, "target": "y"}]
    assert len(client.call("project.confirm", {**job, "units": units})["warnings"]) == 1
    project = client.call("project.set", {**job, "client": "Acme", "references": ["m"]})
    assert client.match(project["searched"], "Cat")[0].memory == project["job"] == "Acme"
    listed = client.call("memory.list")["memories"]
    assert [(one["title"], one["kind"]) for one in listed] == [
        ("Acme", "client"),
        ("m", "reference"),
    ]
    assert client.call("memory.merge", {"memory": "m", "into": "Acme"})["added"] == 2
    client.call("project.block", {**job, "source": "cat", "target": "matou"})
    client.call("memory.delete", {"memory": "Acme"})
    assert client.call("project.list")["projects"][0]["client"] is None
    assert b"matou" not in (service.home / "projects.sqlite").read_bytes()


def test_a_quote_is_priced_again_and_saved(client, tmp_path):
    segments = [{"text": "Open the file.", "words": 3}, {"text": "Quite new", "words": 10}]
    job = {"memories": ["m"], "files": [{"name": "a.docx", "segments": segments}]}
    quote = client.call("quote", job)
    assert quote["job"]["total"]["weighted_words"] == 10.6
    rates = {"word_price": 1, "currency": "EUR", "percents": {"100%": 0}}
    params = {"quote": quote, "rates": rates, "path": tmp_path / "quote.html"}
    assert client.call("quote.price", params)["job"]["total"]["price"] == 10
    assert "10.00 EUR" in (tmp_path / "quote.html").read_text("utf-8")


def test_no_method_writes_into_a_followed_folder(client, tmp_path):
    (tmp_path / "a.tsv").write_text("Cat\tChat\n", "utf-8")
    client.open("follower", "en", "fr", paraphrases=[])
    client.call("memory.follow", {"memory": "follower", "paths": [tmp_path]})
    job = {"memories": ["m"], "files": [{"name": "a", "segments": [{"text": "Cat"}]}]}
    for method, params in [
        ("paraphrases.export", {"memory": "m", "path": tmp_path / "a.tsv"}),
        ("memory.export", {"memory": "m", "path": tmp_path / "b.tmx"}),
        ("memory.backup", {"memory": "m", "path": tmp_path / "b"}),
        ("quote.price", {"quote": client.call("quote", job), "path": tmp_path / "b.csv"}),
        ("server.backups", {"folder": tmp_path / "backups"}),
    ]:
        with pytest.raises(FileError, match="follower"):
            client.call(method, params)
    assert [file.read_text("utf-8") for file in tmp_path.iterdir()] == ["Cat\tChat\n"]


def test_the_backup_settings_are_saved_among_the_users_own(client, service, tmp_path):
    path = service.home / "settings.toml"
    path.write_text("# mine\nlearn = false\n", "utf-16")
    client.call("server.backups", {"folder": tmp_path, "generations": 3})
    assert read_settings(service.home).backups.folder == str(tmp_path)
    with pytest.raises(InvalidValueError, match="generations"):
        client.call("server.backups", {"generations": 0})
    policy = client.call("server.backups", {"folder": None})
    assert (policy["folder"], policy["generations"]) == (None, 3)
    assert path.read_text("utf-8").startswith("# mine\nlearn = false\n")


def test_a_project_with_no_memory_is_quoted_by_its_languages(client):
    job = {"memories": [], "files": [{"name": "a", "segments": [{"text": "Two words"}]}]}
    quote = client.call("quote", {**job, "languages": ["en", "de"]})
    assert (quote["target_lang"], quote["job"]["total"]["weighted_words"]) == ("de", 2)


def test_a_projects_findings_outlast_a_session_and_are_dismissed_for_its_client(client, tmp_path):
    first, second, other = ({"project": write_project(tmp_path / name)} for name in "abc")
    wrong = {"source": "Pay 30 euros.", "target": "Payez 80 euros."}
    guessed = {"source": "A red door", "target": "Une porte rouge"}

    def findings(project, *segments):
        found = client.call("project.check", {**project, "segments": segments})["findings"]
        return {(one["segment"], one["kind"]): one["key"] for one in found}

    assert findings(first, {"source": "New", "target": ""}, wrong).keys() == {(1, "value")}
    for project, name in ((first, "Acme"), (second, "Acme"), (other, "Globex")):
        client.call("project.set", {**project, "client": name})
    client.call("project.confirm", {**first, "units": [wrong, {**guessed, "guesses": [[10, 15]]}]})
    client.call("project.confirm", {**first, "units": [wrong, guessed], "whole": True})
    found = findings(first, wrong, guessed)
    assert found.keys() == {(0, "value"), (1, "guess")}
    client.call("project.dismiss", {**first, "key": found[0, "value"]})
    assert findings(second, wrong) == {}
    assert findings(other, wrong).keys() == {(0, "value")}
    assert findings(second, {**guessed, "target": "Une porte écarlate"}).keys() == {
        (0, "inconsistent")
    }


def test_a_memorys_faults_and_conflicts_are_listed(client):
    client.add("m", [Unit("Pay 30 euros.", "Payez 80 euros."), Unit("Open the file.", "Ouvrir.")])
    assert [one.kind for one in client.check(["m"], "Pay 3.", "Payez 4.")][:1] == ["value"]
    result = client.call("memory.clean_up", {"memory": "m"})
    assert result["faults"][0]["unit"]["target"] == "Payez 80 euros."
    assert [one["source"] for one in result["conflicts"]] == ["Open the file."]
