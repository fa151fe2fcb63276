"""What the Fuzzy Matches pane shows, and what its keys insert."""

import pytest

pytestmark = pytest.mark.omegat

STORED = ("Analyse the colour of the grey centre.", "Analysez la couleur du centre gris.")
REWORDED = "Analyze the color of the gray center."
# OmegaT alone puts this one first.
LOOKALIKE = ("Analyze the weight of the gray box.", "Analysez le poids de la boîte grise.")
TMS = {"old.tmx": [STORED, LOOKALIKE]}


def ours(seen):
    return "%" in seen.explanation


def test_a_paraphrase_comes_first_and_is_saved(omegat, job):
    project = job(["Welcome", REWORDED], TMS)
    omegat.press("ctrl+n")
    seen = omegat.until(lambda seen: seen.segment == 2 and ours(seen))
    assert seen.targets == [STORED[1], LOOKALIKE[1]]
    score, plain_score, _ = seen.matches[0]["scores"]
    assert (score, plain_score) == (94, 50)
    assert "colour → color" in seen.pane
    assert "old.tmx · 2024-03-12" in seen.explanation

    omegat.press("ctrl+r", "ctrl+s")
    saved = project / "omegat" / "project_save.tmx"
    omegat.until(lambda _: saved.exists() and STORED[1] in saved.read_text(encoding="utf-8"))


def test_keys_select_and_insert(omegat, job):
    job([REWORDED], TMS)
    omegat.until(ours)
    omegat.press("ctrl+2")
    omegat.until(lambda seen: LOOKALIKE[0] in seen.explanation)
    omegat.press("ctrl+i", "ctrl+1", "ctrl+i")
    omegat.until(lambda seen: seen.editor == LOOKALIKE[1] + STORED[1])


@pytest.mark.parametrize("key", ["SCORE", "ADJUSTED_SCORE"])
def test_the_daemons_order_and_scores_are_kept(omegat, job, key):
    omegat.ask("prefer", "ext_tmx_sort_key", key)
    project = job([REWORDED], TMS)
    seen = omegat.until(ours)
    expected = omegat.account.call(
        "match", memories=omegat.account.memories(project), text=REWORDED
    )
    shown = [(match["target"], *match["scores"][:2]) for match in seen.matches]
    assert shown == [(m["suggestion"], m["score"], m["plain_score"]) for m in expected["matches"]]
    assert shown[0][2] < shown[1][2]


def test_a_repair_is_labelled_and_the_stored_target_is_one_key_away(omegat, job):
    stored = ("Print page 4 of <g0>the report</g0>.", "Imprimez la page 4 du <g0>rapport</g0>.")
    job(["Print page 7 of <b1>the report</b1>."], {"old.tmx": [stored]})
    seen = omegat.until(ours)
    assert "[repaired] Imprimez la page 7" in seen.pane
    assert "Repaired: 4 → 7" in seen.explanation
    assert "number −2" in seen.explanation
    omegat.press("ctrl+r")
    omegat.until(lambda seen: seen.editor == "Imprimez la page 7 du <b1>rapport</b1>.")
    omegat.press("F4")
    omegat.until(lambda seen: seen.editor == stored[1])


def test_omegats_number_conversion_does_not_undo_a_repair(omegat, job):
    omegat.ask("prefer", "wf_convertNumbers", "true")
    stored = ("Move the file from slot 1 to slot 2.", "Déplacez le fichier de 1 vers 2.")
    job(["Move the file from slot 2 to slot 1."], {"old.tmx": [stored]})
    omegat.until(ours)
    omegat.press("ctrl+r")
    assert omegat.until(lambda seen: seen.editor).editor == "Déplacez le fichier de 2 vers 1."


def test_automatic_insertion_goes_by_the_plain_score_and_marks_repairs(omegat, job):
    omegat.ask("prefer", "wf_insertBestMatch", "true")
    omegat.ask("prefer", "wf_minimalSimilarity", "80")
    units = [STORED, ("Wait for 5 minutes.", "Attendez 5 minutes."), ("Thank you.", "Merci.")]
    segments = ["Welcome", REWORDED, "Wait for 9 minutes.", "Thank you."]
    job([*segments, "Analyse the colour of the grey kettle."], {"old.tmx": units})
    for segment, inserted in [(2, ""), (3, "[repaired] Attendez 9 minutes."), (4, "Merci.")]:
        omegat.go(segment)
        assert omegat.until(ours).editor == inserted
    omegat.go(5)
    assert omegat.until(ours).editor.startswith(("[to edit] ", "[guessed] "))


def test_one_click_blocks_a_paraphrase_and_one_undoes_that(omegat, job):
    job(["Pick a color from the list."], {"old.tmx": [("Pick a colour from the list.", "Couleur")]})
    omegat.until(lambda seen: "paraphrase" in seen.pane)
    omegat.click("Block")
    seen = omegat.until(lambda seen: "Undo" in seen.explanation and "paraphrase" not in seen.pane)
    assert seen.matches[0]["scores"][0] == 85
    omegat.click("Undo")
    omegat.until(lambda seen: "paraphrase" in seen.pane)


def test_text_is_never_a_template_or_html(omegat, job):
    source = "<html><b>Pay ${diff} to the account of the buyer"
    target = "<html><b>Payez ${id} ${filePath} @{note} @[a][b][c] $1 \\"
    job([source + " now"], {"a$9 @{x}.b.tmx": [(source, target)]})
    seen = omegat.until(ours)
    assert f"1. {source}\n[to edit] {target}\n" in seen.pane
    assert "a$9 @{x}.b.tmx" in seen.pane
    assert source in seen.explanation
    omegat.press("ctrl+r")
    omegat.until(lambda seen: seen.editor == target)
