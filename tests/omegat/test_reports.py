"""Faults that users of other tools have reported, as they would show in OmegaT."""

import pytest

pytestmark = pytest.mark.omegat

TERMS = "The supplier delivers the goods to the place that the buyer has named. " * 8
KEYS = "<k0>fonts;size</k0><k1>fonts;colour</k1>"


def answered(omegat, segment):
    omegat.go(segment)
    return omegat.until(lambda seen: "%" in seen.explanation)


def scores(seen):
    return [(match["target"], match["scores"][0]) for match in seen.matches]


def test_only_identical_text_scores_100_and_penalties_are_named(omegat, job):
    omegat.ask("prefer", "wf_insertBestMatch", "true")
    units = [
        (TERMS + "Pay within 30 days.", "Payez sous 30 jours."),
        ("Save file", "Enregistrer"),
        ("Cancel", "Annuler"),
        (KEYS, "<k0>polices;taille</k0><k1>polices;couleur</k1>"),
    ]
    segments = ["Hello", TERMS + "Pay within 60 days.", "save file", "Save\u00a0file", "Cancel"]
    job([*segments, KEYS + "<k2>fonts</k2>"], {"old.tmx": units})
    for segment, score, penalty in [(2, 98, "number"), (3, 99, "capitals"), (4, 99, "spacing")]:
        seen = answered(omegat, segment)
        assert seen.matches[0]["scores"] == [score] * 3
        assert f"Penalties: {penalty}" in seen.explanation
        assert seen.editor == ""  # OmegaT alone scores these 100, and inserts them
    seen = answered(omegat, 5)
    assert (scores(seen), seen.editor) == ([("Annuler", 100)], "Annuler")
    assert "polices;taille" in answered(omegat, 6).first


def test_the_same_context_scores_101_and_comes_first(omegat, job):
    units = [
        ("Open", "Ouvert", {"prev": "Status", "next": "Closed"}),
        ("Open", "Ouvrir", {"prev": "Menu", "next": "Quit"}),
    ]
    job(["Status", "Open", "Closed"], {"old.tmx": units})
    seen = answered(omegat, 2)
    assert scores(seen) == [("Ouvert", 101), ("Ouvrir", 100)]
    assert "in the same context" in seen.explanation


def test_chinese_differences_are_marked_by_character(omegat, job):
    job(["😀请删除文件"], {"old.tmx": [("😀请保存文件", "Save")]}, languages=("zh-CN", "en"))
    assert set(answered(omegat, 1).explanation_marks) == {"保存", "删除", "“保存” is now “删除”"}


def test_right_to_left_text_is_inserted_untouched(omegat, job):
    target = "افتح ملف PDF\u200f"
    job(["Open the PDF"], {"old.tmx": [("Open the PDF", target)]}, languages=("en", "ar"))
    seen = answered(omegat, 1)
    lines = [line.strip("\u202b\u202c") for line in seen.right_to_left]  # 6.1 wraps them
    assert (scores(seen), lines) == ([(target, 100)], [target])
    omegat.press("ctrl+r")
    omegat.until(lambda seen: seen.editor.strip("\u200f") == target.strip("\u200f"))


def test_a_known_sentence_inside_a_longer_one_is_offered_as_a_fragment(omegat, job):
    units = [("Files to skip", "Fichiers à ignorer")]
    job(["Files to skip, one per line. Patterns are allowed."], {"old.tmx": units})
    seen = omegat.until(lambda seen: "Fragments" in seen.explanation)
    assert "stored segments: Files to skip → Fichiers à ignorer" in seen.explanation
    omegat.click("Fichiers")
    omegat.until(lambda seen: seen.editor == "Fichiers à ignorer")
    omegat.click("à ignorer")
    omegat.until(lambda seen: seen.editor == "Fichiers à ignorer Fichiers à ignorer")
