"""A week's jobs for two clients, with no command typed."""

import hashlib
import shutil

import pytest

from tests.omegat.projects import write_project

pytestmark = pytest.mark.omegat

SOURCE = "The tenant pays the deposit on arrival."
DRAFT = "Le locataire verse le depot."
REVISED = "Le locataire verse la caution."
QUESTION = "Whom is this project for?"


def test_a_correction_leads_the_clients_next_job_and_reaches_no_other(omegat, job):
    job([SOURCE, "Goodbye"], name="lease")
    omegat.until(lambda seen: QUESTION in seen.explanation)
    omegat.type(DRAFT + "\n")  # the question holds nothing up
    omegat.until(lambda seen: seen.segment == 2)
    omegat.name_client("Acme")
    omegat.go(1)
    omegat.press("ctrl+a")
    omegat.type(REVISED)
    omegat.until(lambda seen: seen.editor == REVISED)

    second = job([SOURCE], name="renewal")  # the revision was never confirmed with a key
    assert omegat.until(lambda seen: "No match" in seen.explanation).matches == []
    omegat.picture("question")
    omegat.click("Acme")
    seen = omegat.until(lambda seen: "Acme · lease" in seen.explanation)
    assert seen.targets == [REVISED]
    assert QUESTION not in seen.explanation
    assert omegat.account.targets("Acme") == [REVISED]

    job([SOURCE], name="other")
    omegat.name_client("Globex")
    seen = omegat.until(lambda seen: "No match" in seen.explanation)
    assert (seen.matches, seen.prediction) == ([], "")

    files = [path for path in second.rglob("*") if path.is_file()]
    assert not any(b"Acme" in path.read_bytes() for path in files)
    omegat.open(shutil.move(second, second.with_name("moved")))
    seen = omegat.until(
        lambda seen: "was moved" in seen.explanation and "No match" in seen.explanation
    )
    omegat.click("Use the same")
    omegat.until(lambda seen: seen.first == REVISED)


def test_a_copied_project_keeps_its_old_translations_from_the_new_client(omegat, job):
    first = job([SOURCE, "Goodbye"], name="template")
    omegat.name_client("Wayne")
    omegat.type(REVISED)
    omegat.press("ctrl+s")
    omegat.until(lambda _: (first / "omegat" / "project_save.tmx").exists() and omegat.ask("saved"))
    omegat.until(lambda _: omegat.account.targets("Wayne"))
    copy = shutil.copytree(first, first.with_name("copy"))
    (copy / "source" / "job.utf8").write_text("Welcome\n\nGoodbye\n", "utf-8")
    omegat.open(copy)
    omegat.type("Bienvenue\n")
    omegat.until(lambda seen: seen.segment == 2 and "No match" in seen.explanation)
    for client, buttons in [("Mistake", ["OK"]), ("Oscorp", ["Change the Client", "OK"])]:
        omegat.menu("Client of This Project", "Client of this project")
        omegat.press("ctrl+a")
        omegat.type(f"{client}\n")
        for button in buttons:  # a change is asked about, and what stays out is told
            omegat.until(lambda s, b=button: s.window == "paramatch" and b in s.buttons)
            omegat.picture(f"client-{button}")
            omegat.press("Return")
        omegat.until(lambda seen, client=client: seen.title.endswith(client) and not seen.dialogs)
        omegat.focus()
    targets = [omegat.account.targets(name) for name in ("Wayne", "Mistake", "Oscorp")]
    assert targets == [[REVISED], [], ["Bienvenue"]]


def test_a_unit_of_a_file_is_corrected_from_its_match_and_stays_so(omegat, job):
    project = job([SOURCE, "Goodbye"], {"old.tmx": [(SOURCE, DRAFT)]})
    file = project / "tm" / "old.tmx"
    content = file.read_bytes()
    omegat.until(lambda seen: "Edit" in seen.explanation)
    omegat.click("Edit")
    omegat.window("Correct a unit")
    omegat.press("ctrl+a")
    omegat.type(REVISED)
    omegat.picture("unit")
    omegat.press("Return")
    omegat.until(lambda seen: seen.targets == [REVISED] and "was corrected" in seen.explanation)
    assert file.read_bytes() == content

    file.write_bytes(content.replace(b"</body>", b"\n</body>"))
    omegat.account.call("project.refresh", project=str(project))
    omegat.go(2)
    omegat.go(1)
    omegat.until(lambda seen: "%" in seen.explanation and not omegat.ask("searching"))
    assert omegat.see().targets == [REVISED]  # though OmegaT still reads the old one
    omegat.menu("Delete the Selected Match", "paramatch")
    omegat.press("Return")
    assert omegat.until(lambda seen: "was deleted" in seen.explanation and not seen.matches)


def test_what_release_0_1_attached_is_still_searched(omegat, tmp_path):
    project = write_project(tmp_path / "old job", [SOURCE])
    (project / "omegat" / "paramatch.id").write_text("5e1f\n")
    omegat.account.store("handbook", [(SOURCE, REVISED)])
    former = former_id(project, "5e1f")
    omegat.account.store(f"omegat-old-job-{former}", [])
    omegat.ask("prefer", f"paramatch_attached_{former}", "handbook")
    omegat.open(project)
    omegat.until(lambda seen: seen.first == REVISED and "handbook" in seen.explanation)
    assert omegat.account.memories(project) == [f"omegat-old-job-{former}", "handbook"]


def former_id(project, mark):
    """The start of Java's UUID.nameUUIDFromBytes, which is MD5."""
    identity = "\n".join([str(project), mark, "en-GB", "fr-FR"])
    return hashlib.md5(identity.encode(), usedforsecurity=False).hexdigest()[:12]
