import shutil

import pytest

from paramatch import Library, Term, Unit
from paramatch.clients import Former, Projects, attached_memories
from paramatch.clients import TranslatedSegment as Segment
from paramatch.errors import InvalidValueError, StorageError
from tests.clients.folders import names, targets, write_project

DOOR = Segment("Open the door.", "Ouvrez la porte.")


def test_an_empty_project_leaves_nothing_behind(projects, job, library, private_home):
    def everything():
        return [*job.rglob("*"), *private_home.rglob("*")]

    before = everything()
    assert not projects.open(job, Former("0" * 12)).asked
    projects.refresh(job)
    assert projects.confirm(job, [Segment("Untranslated", "")], whole=True).searched == []
    projects.count_keys(job, 0)
    projects.close(job)
    assert everything() == before


def test_a_client_brings_its_last_references_and_no_other_clients(projects, library, tmp_path):
    first, second, third = (write_project(tmp_path / name) for name in "abc")
    library.open("Law", "en", "fr")
    projects.attach(first, "Acme", ["Law"])
    assert projects.open(second).clients == ["Acme"]
    assert projects.attach(second, "acme").searched == ["Acme", "Law"]
    assert projects.attach(third, "Globex").searched == ["Globex"]
    assert projects.attach(second, "Globex").searched == ["Globex"]
    assert projects.labels()["Acme"].kind == "client"


def test_a_client_has_a_memory_for_each_pair_of_languages(projects, job, library, tmp_path):
    projects.attach(job, "Acme")
    for number, (languages, name) in enumerate(
        [
            (("en-US", "fr"), "Acme"),
            (("en-GB", "fr-CA"), "Acme (en-GB to fr-CA)"),
            (("en-GB", "de"), "Acme (en-GB to de)"),
        ]
    ):
        other = write_project(tmp_path / str(number), *languages)
        assert projects.attach(other, "Acme").client == name
    assert projects.open(job).clients == ["Acme"]
    with pytest.raises(InvalidValueError, match="from en-GB to de"):
        projects.attach(job, references=["Acme (en-GB to de)"])


def test_a_renamed_memory_stays_attached_and_a_namesake_does_not(projects, job, library):
    library.open("Law", "en", "fr")
    projects.attach(job, "Acme", ["Law"])
    library.rename("Acme", "Acme Ltd")
    library.rename("Law", "Old law")
    library.open("Law", "en", "fr")
    with Library(library.home, read_only=True) as reader:
        assert attached_memories(reader, job) == ["Acme Ltd", "Old law"]
    assert not any(b"Acme" in file.read_bytes() for file in job.rglob("*") if file.is_file())


@pytest.mark.parametrize("client", ["Globex", ""])
def test_a_project_asks_again_when_its_client_is_deleted(projects, job, library, client):
    projects.attach(job, "Acme")
    projects.confirm(job, [DOOR])
    library.delete("Acme")
    assert (projects.open(job).asked, projects.open(job).searched) == (False, [])
    projects.attach(job, client)
    assert targets(library, projects.confirm(job, [DOOR]).job) == [DOOR.target]
    assert projects.open(job).asked


def test_a_copy_is_offered_the_attachments_and_never_given_them(projects, job, tmp_path):
    projects.attach(job, "Acme")
    projects.block(job, Term("door", "huis"))
    copy = tmp_path / "Copy"
    for client in ("Globex", "Initech"):  # a template, copied to the same place for each job
        shutil.copytree(job, copy)
        assert (projects.open(copy).searched, projects.open(copy).asked) == ([], False)
        offer = projects.confirm(copy, [DOOR]).offer
        assert (offer.client, offer.moved) == ("Acme", False)
        chosen = projects.attach(copy, client)
        assert (chosen.searched, chosen.offer, chosen.blocked) == ([client], None, [])
        shutil.rmtree(copy)
    assert projects.open(write_project(copy)).searched == []
    assert projects.open(job).client == "Acme"


@pytest.mark.parametrize("is_sent_first", [True, False])
def test_a_template_brings_no_translation_to_another_client(
    projects, job, library, tmp_path, is_sent_first
):
    projects.attach(job, "Acme")
    projects.confirm(job, [DOOR])
    held = [DOOR]
    for number, client in enumerate(["Globex", "Globex", "Initech"]):  # each a copy of the last
        job = shutil.copytree(job, tmp_path / str(number))
        held.append(Segment(f"Job {number}", f"Travail {number}"))
        if is_sent_first:
            projects.confirm(job, held, whole=True)
        assert bool(projects.attach(job, client).warnings) == is_sent_first
        projects.confirm(job, held, whole=True)
    assert targets(library, "Globex") == ["Travail 0", "Travail 1"]
    assert targets(library, "Initech") == ["Travail 2"]
    projects.confirm(job, [Segment(DOOR.source, "Ouvre.")])
    assert targets(library, "Initech") == ["Ouvre.", "Travail 2"]
    projects.attach(job, "")
    assert targets(library, "Acme") == [DOOR.target]


def test_a_moved_project_goes_on_where_it_was(projects, job, library, tmp_path):
    (job / "tm" / "old.tsv").write_text("Cat\tChat\n", "utf-8")
    projects.attach(job, "Acme")
    projects.refresh(job)
    projects.confirm(job, [DOOR])
    projects.count_keys(job, 40)
    moved = job.rename(tmp_path / "Done")
    projects.refresh(moved)
    projects.confirm(moved, [Segment(DOOR.source, "Ouvrir la porte.")], whole=True)
    assert projects.open(moved).offer.moved
    assert targets(library, "Acme") == [DOOR.target]
    taken = projects.attach(moved, accept_offer=True)
    assert (taken.searched, taken.keys_saved) == (["Acme", "Done (tm)"], 40)
    assert targets(library, "Acme") == ["Ouvrir la porte."]
    assert names(library) == ["Acme", "Done (tm)"]


def test_the_tm_folder_has_a_memory_for_each_penalty(projects, job, library):
    (job / "tm" / "penalty-030").mkdir()
    (job / "tm" / "penalty-030" / "mt.tsv").write_text("Dog\tChien\n", "utf-8")
    (job / "tm" / "old.tsv").write_text("Cat\tChat\n", "utf-8")
    (job / "tm" / "broken.tmx").write_text("<tmx><body><tu>R&D", "utf-8")
    project = projects.refresh(job)
    assert [library.get(name).settings.penalty for name in project.searched] == [0, 30]
    assert [targets(library, name) for name in project.tm] == [["Chat"], ["Chien"]]
    assert "broken.tmx" in project.warnings[0]
    changed = []
    library.on_change = changed.append
    assert (projects.refresh(job).warnings, changed) == (project.warnings, [])
    shutil.rmtree(job / "tm" / "penalty-030")
    assert targets(library, projects.refresh(job).tm[1]) == []
    assert projects.forget(job) == 1
    assert names(library) == []


def test_the_memories_of_the_first_release_are_taken_over(projects, job, library):
    own = "omegat-Brochure-0123456789ab"
    library.open(own, "en-GB", "fr-FR").add([Unit(DOOR.source, DOOR.target), Unit("Gone", "Parti")])
    library.open(f"{own}-tm-penalty-30", "en-GB", "fr-FR", penalty=30)
    library.open("Law", "en", "fr")
    assert projects.labels()[own] == ("Brochure (project)", "project")
    (job / "omegat" / "paramatch.id").write_text("f3a1\n", "utf-8")
    former = Former("0123456789ab", ("Law", "Lost"))
    project = projects.open(job, former)
    assert project.searched == [own, f"{own}-tm-penalty-30", "Law"]
    assert "Lost" in project.warnings[0]

    projects.confirm(job, [DOOR], whole=True)
    projects.confirm(job, [Segment(DOOR.source, "Ouvrir.")])
    assert targets(library, own) == ["Ouvrir."]
    assert projects.attach(job, "Acme").references == ["Law"]
    assert targets(library, "Acme") == targets(library, own) == ["Ouvrir."]
    projects.attach(job, references=[])
    assert projects.open(job, former).references == []
    assert (job / "omegat" / "paramatch.id").read_text("utf-8") == "f3a1\n"


def test_a_blocked_wording_holds_for_the_client_alone(projects, job, next_job, library):
    wording = Term("door", "huis")
    projects.block(job, wording)
    assert projects.attach(job, "Acme").blocked == [wording]
    assert projects.attach(next_job, "Globex").blocked == []
    assert Projects(library).attach(next_job, "Acme").blocked == [wording]
    assert projects.block(next_job, wording, blocked=False).blocked == []
    assert b"huis" not in (library.home / "projects.sqlite").read_bytes()


def test_a_damaged_register_is_named_and_hides_no_memory(projects, job, library):
    projects.attach(job, "Acme")
    (library.home / "projects.sqlite").write_bytes(b"damage" * 1000)
    with pytest.raises(StorageError, match=r"projects\.sqlite: is damaged"):
        projects.open(job)
    assert list(projects.labels()) == ["Acme"]
