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


def test_the_selection_is_looked_up_on_either_side(omegat, job):
    job(["Ask the Member States."], {"old.tmx": UNITS})
    search(omegat, "Member States")
    seen = omegat.until(lambda seen: "2 hits" in seen.concordance)
    assert {"Member\u00a0States", "member states"} <= set(seen.concordance_marks)
    assert UNITS[0][1] in seen.concordance

    omegat.press("Escape")
    omegat.until(lambda seen: not seen.dialogs)
    omegat.focus()
    omegat.ask("write", "Demandez au conseil.")
    search(omegat, "conseil")
    seen = omegat.until(lambda seen: "1 hit" in seen.concordance)
    assert "Conseil" in seen.concordance_marks

    job(["Another client's text."], name="other")
    assert omegat.see().dialogs == []
