"""Repairs that are sure, guesses and what is left: in the panes and in the editor."""

import pytest

pytestmark = pytest.mark.omegat

STORED = (
    "Replace the pump in hall 4 every year, before the winter comes.",
    "Remplacez la pompe du hall 4 chaque année, avant l'arrivée de l'hiver.",
)
QUERY = "Replace the valve in hall 7 every year, before the monsoon comes."
GLOSSARY = "pump\tpompe\nvalve\tvanne\n"


def kinds(seen, *wanted):
    return [words for kind, words in seen.underlines if kind in wanted]


def test_doubtful_places_are_underlined_until_touched_and_a_repair_can_be_taken_back(omegat, job):
    job(["Welcome", QUERY], {"old.tmx": [STORED]}, glossary=GLOSSARY)
    omegat.go(2)
    seen = omegat.until(
        lambda seen: "vanne" in (seen.first or "") and "monsoon" in seen.explanation
    )
    assert "(nothing) → (nothing)" not in seen.explanation
    assert "[to edit]" in seen.pane or "[guessed]" in seen.pane
    omegat.press("ctrl+r")
    marked = kinds(omegat.until(lambda seen: seen.underlines), "GUESS", "TO_EDIT")
    omegat.picture("repairs")

    omegat.press("F7")
    omegat.until(lambda seen: seen.selection and seen.selection in marked)
    omegat.click("Never")
    seen = omegat.until(lambda seen: "Blocked: valve → vanne" in seen.explanation)
    assert "pompe du hall 7" in seen.editor
    assert "vanne" not in omegat.until(lambda seen: "vanne" not in seen.first).editor
    omegat.click("Undo")
    omegat.until(lambda seen: "vanne" in seen.first)

    omegat.press("ctrl+r")
    omegat.until(lambda seen: "vanne" in seen.editor and seen.underlines)
    omegat.press("F7")
    omegat.type("X")
    omegat.until(lambda seen: "X" in seen.editor and len(seen.underlines) < len(marked))


def test_a_guess_that_is_never_touched_is_an_issue(omegat, job):
    stored = ("Put 2 screws into hole 2.", "Dans le trou 2, mettez 2 vis.")
    job(["Put 6 screws into hole 9.", "Goodbye"], {"old.tmx": [stored]})
    omegat.until(lambda seen: "[guessed]" in seen.pane and "Guessed" in seen.explanation)
    omegat.press("ctrl+r")
    omegat.until(lambda seen: sorted(kinds(seen, "GUESS")) == ["6", "9"])
    omegat.press("F7")
    first = omegat.until(lambda seen: seen.selection).selection
    omegat.press("F7")
    omegat.until(lambda seen: seen.selection not in ("", first))
    omegat.type("six")
    omegat.until(lambda seen: kinds(seen, "GUESS") == [first])
    omegat.go(2)
    omegat.ask("issues")
    rows = omegat.until(lambda seen: seen.tables.get("issues")).tables["issues"]
    guesses = [row[3] for row in rows if row[2] == "Untouched guess"]
    assert len(guesses) == 1
    assert first in guesses[0]


def test_safe_repair_changes_only_values_and_one_click_undoes_that(omegat, job):
    omegat.ask("prefer", "paramatch_repair", "safe")
    job([QUERY], {"old.tmx": [STORED]}, glossary=GLOSSARY)
    repaired = STORED[1].replace("4", "7")
    seen = omegat.until(lambda seen: seen.first == repaired and "Repaired" in seen.explanation)
    assert "“pump” is now “valve”" in seen.explanation
    omegat.press("ctrl+r")
    omegat.until(lambda seen: seen.editor == repaired and seen.underlines)
    omegat.click("Undo")
    seen = omegat.until(lambda seen: seen.first == STORED[1] and "4" in kinds(seen, "TO_EDIT"))
    assert seen.editor == STORED[1]


def test_the_panes_links_are_followed_by_keyboard(omegat, job):
    omegat.ask("prefer", "paramatch_repair", "safe")
    job([STORED[0].replace("4", "7")], {"old.tmx": [STORED]})
    omegat.name_client("Cyberdyne")
    omegat.until(lambda seen: "Repaired" in seen.explanation and not omegat.ask("searching"))
    omegat.press("ctrl+r", "F8")
    omegat.until(lambda seen: seen.focus == "paramatch.pane" and "hall 7" in seen.editor)
    omegat.press("Escape")
    omegat.until(lambda seen: seen.focused)

    omegat.press("F8")
    omegat.until(lambda seen: seen.focus == "paramatch.pane")
    omegat.press("Down", "Down")  # past Edit and Delete, to Undo
    omegat.picture("pane-keyboard")
    omegat.press("Return")
    omegat.until(lambda seen: seen.editor == STORED[1] and seen.focused)
