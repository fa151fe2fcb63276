"""The plugin's windows, worked by keyboard."""

import pytest

from tests.omegat.projects import write_tmx

pytestmark = pytest.mark.omegat

UNITS = [
    ("Clean the pump weekly.", "Nettoyez la pompe chaque semaine."),
    ("The pump weighs 40 kg.", "La pompe pèse 400 kg."),
    ("Close the door.", "Fermez la porte."),
]
MEMORIES = "paramatch memories"


def column(seen, table, number):
    return [row[number] for row in seen.tables.get(table, [])]


def choose_file(omegat, title, path):
    omegat.window(title)
    omegat.press("ctrl+a")
    omegat.type(f"{path}\n")


def confirm(omegat):
    omegat.until(lambda seen: seen.window == "paramatch")
    omegat.press("Return")


def done(omegat, words):
    omegat.until(lambda seen: words in seen.status and not seen.busy)
    omegat.return_to(MEMORIES)
    return omegat.see()


def test_a_memory_is_imported_corrected_saved_and_deleted(omegat, job, tmp_path):
    write_tmx(tmp_path / "Pumps.tmx", UNITS)
    job([UNITS[0][0]])
    omegat.menu("Memories", MEMORIES)
    omegat.press("alt+i")
    choose_file(omegat, "Import a file", tmp_path / "Pumps.tmx")
    omegat.until(lambda seen: "Import a file" in seen.dialogs and omegat.has_button("Search it"))
    omegat.window("Import a file")
    omegat.press("Return")
    done(omegat, "3 units were added")
    omegat.until(lambda seen: len(seen.tables["units"]) == 3 and seen.first == UNITS[0][1])
    omegat.picture("memories", MEMORIES)

    omegat.press("alt+f")
    omegat.type("pompe\n")
    omegat.until(lambda seen: len(seen.tables["units"]) == 2)
    omegat.press("alt+t")
    omegat.window("Replace a term")
    omegat.press("alt+w")
    omegat.type("turbine\n")
    seen = omegat.until(lambda seen: seen.tables["rewordings"] and not seen.busy)
    assert "Nettoyez la turbine chaque semaine." in column(seen, "rewordings", 3)
    assert "2 units would change. Untick" in seen.status
    assert seen.rewording_marks == ["pompe", "turbine"]
    omegat.picture("term")
    omegat.press("alt+r")
    confirm(omegat)
    done(omegat, "2 units were changed")
    omegat.until(lambda seen: "turbine" in seen.first)
    omegat.press("alt+u")
    done(omegat, "undone")
    assert omegat.account.targets("Pumps") == sorted(target for _, target in UNITS)

    omegat.press("alt+r")
    omegat.window("Rename")
    omegat.type("Pump manuals\n")
    done(omegat, "now named")
    omegat.press("alt+p")
    omegat.window("Pump manuals")
    omegat.press("Up", "Up", "Return")
    omegat.until(lambda seen: seen.matches and seen.matches[0]["scores"][0] == 98)
    done(omegat, "penalty of 2")
    for key, title, name in [("x", "Export", "out.tmx"), ("b", "Back up", "copy.backup")]:
        omegat.press(f"alt+{key}")
        choose_file(omegat, title, tmp_path / name)
        done(omegat, name)
    assert "Fermez la porte." in (tmp_path / "out.tmx").read_text("utf-8")

    omegat.press("alt+s")
    choose_file(omegat, "Restore", tmp_path / "copy.backup")
    omegat.until(lambda seen: seen.window.startswith("Restore") and omegat.has_button("OK"))
    omegat.press("Return")
    done(omegat, "copy was made")
    assert len(omegat.account.targets("copy")) == 3
    omegat.press("alt+w")
    omegat.window("Follow")
    omegat.press("alt+a")
    write_tmx(tmp_path / "more.tmx", [("Open the door.", "Ouvrez la porte.")])
    omegat.until(lambda _: omegat.has_button("Open"))
    choose_file(omegat, "Follow", tmp_path / "more.tmx")
    omegat.until(lambda seen: seen.tables["followed"])
    omegat.click_button("OK")
    done(omegat, "1 unit was added")
    omegat.press("alt+g")
    omegat.window("Merge")
    omegat.type("Pump\n")
    omegat.until(lambda _: len(omegat.account.targets("Pump manuals")) == 4)
    done(omegat, "1 unit was added")
    omegat.press("alt+u")
    done(omegat, "undone")
    assert len(omegat.account.targets("Pump manuals")) == 3
    names = column(omegat.see(), "memories", 0)
    omegat.press("alt+m")
    omegat.until(lambda seen: seen.focus == "paramatch.memories")
    omegat.press(*["Up"] * (names.index("Pump manuals") - names.index("copy")))
    for undone in (True, False):
        omegat.press("alt+y")
        confirm(omegat)
        assert "copy" not in column(done(omegat, "will be deleted"), "memories", 0)
        if undone:
            omegat.press("alt+u")
            assert "copy" in column(done(omegat, "undone"), "memories", 0)
    omegat.close_window()
    omegat.until(lambda _: "copy" not in omegat.account.names())
    assert "Pump manuals" in omegat.account.names()


def test_clean_up_lists_a_wrong_figure_which_is_then_deleted(omegat, job):
    omegat.account.store("Waterworks", [*UNITS, ("Close the door.", "Ouvrez la fenêtre.")])
    job(["Goodbye"])
    omegat.name_client("Waterworks")
    omegat.menu("Memories", MEMORIES)
    omegat.until(lambda seen: len(seen.tables["units"]) == 4)
    omegat.press("alt+c")
    seen = omegat.until(
        lambda seen: seen.tables.get("problems") and seen.window.startswith("Clean")
    )
    assert column(seen, "problems", 2)[0] == UNITS[1][1]
    assert column(seen, "problems", 1).count("Close the door.") >= 2
    omegat.picture("clean-up")
    omegat.press("alt+d")
    confirm(omegat)
    omegat.until(lambda _: UNITS[1][1] not in omegat.account.targets("Waterworks"))


def test_a_wrong_number_is_marked_and_is_an_issue_until_dismissed(omegat, job):
    job([UNITS[1][0], "Goodbye"])
    omegat.type("La pompe fait 400 kg.")  # OmegaT offers the 40 in a list, which would take Enter
    omegat.until(lambda seen: seen.editor.endswith("kg.") and not seen.completions)
    omegat.press("Return")
    seen = omegat.until(lambda seen: "Segment 1" in seen.explanation and seen.underlines)
    assert any(kind == "FINDING" and "400" in words for kind, words in seen.underlines)
    omegat.picture("finding")

    omegat.ask("issues")
    seen = omegat.until(lambda seen: "Number or date" in column(seen, "issues", 2) and seen.issue)
    assert "40" in seen.issue
    omegat.picture("issues")
    omegat.click_button("Dismiss for Good")
    omegat.until(lambda seen: not any("400" in words for _, words in seen.underlines))


def test_issues_compare_segments_and_terms(omegat, job):
    omegat.ask("prefer", "paramatch_complete", "false")
    job(["Close the valve.", "Menu", "Close the valve.", "Goodbye"], glossary="valve\tvanne\n")
    omegat.ask("write", "Fermez la vanne.")
    omegat.go(3)
    omegat.menu("Create Alternative")
    omegat.ask("write", "Coupez le robinet.")
    omegat.go(4)
    omegat.ask("issues")
    omegat.until(lambda seen: {"Term", "Inconsistent"} <= set(column(seen, "issues", 2)))


def test_the_preferences_change_a_key_and_the_repairs(omegat, job):
    job(["Goodbye"])
    omegat.menu("Preferences", "Preferences")
    omegat.ask("page", "paramatch")
    omegat.until(lambda _: omegat.has_button("Predict the translation"))
    omegat.click_button("Check each segment")
    omegat.click_button("Check each segment")
    omegat.press("Tab", "o", "Tab", "ctrl+r", "F9")  # Ctrl+R is refused, as OmegaT has it
    omegat.picture("preferences")
    omegat.click_button("OK")
    omegat.until(lambda _: omegat.ask("preference", "paramatchTakeWord_key") == "pressed F9")
    assert omegat.ask("preference", "paramatch_repair") == "safe"


def test_a_quote_counts_what_the_editor_will_find(omegat, job, tmp_path):
    omegat.account.store("Initech", UNITS)
    segments = [UNITS[0][0], "The pump weighs 55 kg.", "A well-known e-mail", "A well-known e-mail"]
    job(segments)
    omegat.name_client("Initech")
    omegat.menu("Quote", "Quote for")
    omegat.until(lambda seen: seen.tables["quote"])
    omegat.press("alt+p", "ctrl+a")
    omegat.type("0.5\t")
    seen = omegat.until(lambda seen: seen.tables["quote"][-1][5] == "2.95")
    words = {row[0]: int(row[2]) for row in seen.tables["quote"] if row[2] != "0"}
    assert words == {"100%": 4, "95-99%": 5, "No match": 3, "Repetitions": 3, "Total": 15}
    omegat.type("EUR")
    omegat.until(lambda seen: seen.status.endswith("2.95 EUR") and not seen.busy)
    omegat.picture("quote", "Quote for")
    omegat.press("Tab", "Tab", "Tab", "End", "Left", "Left")  # to the first band's rate
    omegat.type("5\n")
    omegat.until(lambda seen: seen.tables["quote"][0][3] == "5.0" and not seen.busy)
    omegat.press("alt+s")
    choose_file(omegat, "Save the quote", tmp_path / "offer")
    omegat.until(lambda seen: "offer.html" in seen.status)
    assert "2.95" in (tmp_path / "offer.html").read_text("utf-8")


def test_the_doctor_reports_in_a_window(omegat):
    omegat.menu("Check the Installation", "paramatch doctor")
    report = omegat.until(lambda seen: "Data folder" in seen.doctor).doctor
    assert "ok       Daemon" in report
    assert "ok       Start at login" in report
    assert not omegat.has_button("Repair")


def test_the_projects_come_back_from_their_daily_backup(omegat, job, tmp_path):
    project = job(["Goodbye"])
    omegat.name_client("Stark")
    account, backups = omegat.account, tmp_path / "backups"
    account.call("server.backups", folder=str(backups))
    omegat.until(lambda _: list(backups.glob("*.projects")))
    (account.data / "projects.sqlite").write_bytes(b"damage" * 1000)
    omegat.menu("Check the Installation", "paramatch doctor")
    omegat.until(lambda _: omegat.has_button("Repair"))
    omegat.picture("doctor")
    omegat.press("alt+r")
    omegat.until(lambda seen: "came back" in seen.doctor)
    assert account.memories(project) == ["Stark"]
    omegat.close_window()

    account.call("project.forget", project=str(project))
    omegat.menu("Memories", MEMORIES)
    omegat.press("alt+s")
    choose_file(omegat, "Restore", *backups.glob("*.projects"))
    done(omegat, "1 project came back")
    assert account.memories(project) == ["Stark"]
    account.call("server.backups", folder=None)
