import pytest

pytestmark = pytest.mark.omegat

UNITS = [
    ("The Member\u00a0States shall report.", "Les États membres font rapport."),
    ("Two member states agreed.", "Deux États membres sont d'accord."),
    ("The Council shall report.", "Le Conseil fait rapport."),
]


def search(omegat, words):
    omegat.select(words)
    omegat.press("F3")


def test_the_selection_is_looked_up_on_either_side_and_a_hit_is_used(omegat, job):
    job(["Ask the Member States."], {"old.tmx": UNITS})
    search(omegat, "Member States")
    seen = omegat.until(lambda seen: "2 hits" in seen.concordance)
    assert {"Member\u00a0States", "member states"} <= set(seen.concordance_marks)
    assert UNITS[0][1] in seen.concordance

    assert "old.tmx · 2024-03-12" in seen.concordance
    omegat.window("paramatch concordance")
    omegat.type("memb* state report\n")
    omegat.until(lambda seen: "1 hit" in seen.concordance and "other wording" in seen.concordance)
    omegat.picture("concordance", "paramatch concordance")

    omegat.press("Down", "Down", "Return")  # the first link inserts a translation
    seen = omegat.until(lambda seen: not seen.dialogs and seen.editor)
    assert seen.editor in UNITS[0][1]
    omegat.focus()
    omegat.ask("write", "Demandez au conseil.")
    search(omegat, "conseil")
    seen = omegat.until(lambda seen: "1 hit" in seen.concordance)
    assert "Conseil" in seen.concordance_marks
    omegat.click("Delete", pane="paramatch.concordance")
    omegat.until(lambda seen: seen.window == "paramatch")
    omegat.press("Return")
    omegat.until(lambda seen: "was deleted" in seen.concordance and "No hits" in seen.concordance)
    omegat.click("Undo", pane="paramatch.concordance")
    omegat.until(lambda seen: "1 hit" in seen.concordance)

    job(["Another client's text."], name="other")
    assert omegat.see().dialogs == []
