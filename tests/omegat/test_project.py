"""The daemon keeps in step with the project, and with no other."""

import shutil

import pytest

from tests.omegat.projects import write_tmx

pytestmark = pytest.mark.omegat

CONTRACT = ("The buyer signs the contract today.", "L'acheteur signe le contrat aujourd'hui.")
SIMILAR = "The buyer signs the contract tomorrow."


def no_match(seen):
    return "No match" in seen.explanation


def test_a_segment_just_confirmed_matches_the_next(omegat, job):
    job(["Choose the colour of the grey centre.", "Choose the color of the gray center."])
    omegat.type("Choisissez la couleur.")
    omegat.press("Return")
    seen = omegat.until(lambda seen: seen.segment == 2 and "%" in seen.explanation)
    assert seen.targets == ["Choisissez la couleur."]
    assert "grey → gray" in seen.pane
    assert "this project" in seen.pane

    omegat.go(1)
    assert omegat.until(no_match).matches == []  # not its own translation


def test_changes_made_outside_the_editor_arrive(omegat, job):
    project = job([CONTRACT[0], SIMILAR])
    omegat.go(2)
    assert omegat.account.memories(project) == []  # an empty project leaves nothing behind
    assert not (project / "omegat" / "paramatch.id").exists()

    def stored():
        return [
            t for name in omegat.account.memories(project) for t in omegat.account.targets(name)
        ]

    for translation in ["Premier jet.", "Second jet."]:
        omegat.ask("store", 1, translation)
        omegat.until(lambda _, expected=[translation]: stored() == expected)
    omegat.go(1)
    omegat.ask("menu", "Remove Translation")
    omegat.until(lambda _: stored() == [])


def test_an_alternative_translation_arrives_with_its_context(omegat, job):
    project = job(["Open", "Menu", "Open", "Status"])
    omegat.ask("write", "Ouvrir")
    omegat.go(3)
    omegat.ask("menu", "Create Alternative")
    omegat.ask("write", "Ouvert")
    omegat.go(4)
    omegat.until(no_match)
    context = {"previous": "Menu", "next": "Status"}
    memories = omegat.account.memories(project)
    found = omegat.account.call("match", memories=memories, text="Open", context=context)
    assert [(m["target"], m["score"]) for m in found["matches"]] == [
        ("Ouvert", 101),
        ("Ouvrir", 100),
    ]


def test_files_come_and_go_in_tm(omegat, job):
    project = job([SIMILAR])
    omegat.until(no_match)
    write_tmx(project / "tm" / "new.tmx", [CONTRACT])
    assert omegat.until(lambda seen: "new.tmx" in seen.explanation).first == CONTRACT[1]

    (project / "tm" / "broken.csv").write_bytes(b"\xff\xfe\x00\xd8")
    assert omegat.until(lambda seen: "broken.csv" in seen.explanation).first == CONTRACT[1]
    (project / "tm" / "broken.csv").unlink()
    (project / "tm" / "new.tmx").unlink()
    assert "broken.csv" not in omegat.until(no_match).explanation


def test_omegats_folders_variants_and_threshold_hold(omegat, job, tmp_path):
    omegat.ask("prefer", "ext_tmx_fuzzy_match_threshold", "60")
    source = CONTRACT[0]
    tms = {
        "penalty-010/doubtful.tmx": [(source, "Douteux")],
        "penalty-050/bad.tmx": [(source, "Mauvais")],
        "mt/machine.tmx": [(source, "Machine")],
        "tmx2source/DE.tmx": [(source, "Andere")],
        "auto/done.tmx": [("Thank you.", "Merci.")],
    }
    project = job([source, "Thank you."], tms)
    write_tmx(project / "tm/penalty-005/canada.tmx", [(source, "Canadien")], ("en-US", "fr-CA"))
    seen = omegat.until(lambda seen: "Canadien" in seen.targets)
    scores = [(match["target"], match["scores"][0]) for match in seen.matches]
    assert scores == [("Machine", 100), ("Canadien", 95), ("Douteux", 90)]
    assert omegat.go(2).editor == "Merci."


def test_the_glossary_reaches_repair(omegat, job):
    stored = ("Replace the pump every year.", "Remplacez la pompe chaque année.")
    project = job(["Welcome", "Replace the valve every year."], {"old.tmx": [stored]})
    glossary = project / "glossary" / "glossary.txt"
    others = "".join(f"part{number}\tpièce\n" for number in range(1000))
    glossary.write_text(others + "pump\tpompe\nvalve\tvanne\n", encoding="utf-8")

    def repaired(_):
        omegat.go(1)
        omegat.go(2)
        return "glossary" in omegat.until(lambda seen: "%" in seen.explanation).explanation

    omegat.until(repaired, seconds=20)
    assert omegat.see().first == "Remplacez la vanne chaque année."


def test_projects_are_kept_apart(omegat, job, tmp_path):
    first = job([SIMILAR, "The buyer signs it."], {"secret.tmx": [CONTRACT]}, name="acme/job")
    omegat.until(lambda seen: "secret.tmx" in seen.explanation)
    omegat.ask("store", 2, "Secret d'Acme.")
    omegat.press("ctrl+s")
    omegat.until(lambda seen: "Secret d'Acme." in seen.targets)

    job([SIMILAR], name="globex/job")
    assert omegat.until(no_match).matches == []

    shutil.rmtree(first)
    job([SIMILAR], name="acme/job")
    assert omegat.until(no_match).matches == []


def test_a_memory_is_searched_while_it_is_attached_whatever_its_name(omegat, job):
    omegat.account.store("<html>big", [CONTRACT])
    job([SIMILAR, "Goodbye"])
    omegat.until(no_match)

    def tick_the_first():
        omegat.menu("Client of This Project", "Client of this project")
        omegat.press("alt+s")
        omegat.until(lambda seen: seen.focus == "JCheckBox")
        omegat.press("space", "Return")
        omegat.until(lambda seen: not seen.dialogs)
        omegat.focus()

    tick_the_first()
    omegat.until(lambda seen: seen.first == CONTRACT[1])
    omegat.account.call("memory.rename", memory="<html>big", name="<html>bigger")
    omegat.go(2)
    omegat.go(1)
    omegat.until(lambda seen: "<html>bigger" in seen.explanation and seen.first == CONTRACT[1])
    tick_the_first()
    omegat.until(no_match)
