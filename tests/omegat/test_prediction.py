"""Typing with real keys, beside the grey prediction."""

import pytest

pytestmark = pytest.mark.omegat

UNITS = [
    ("The supplier shall deliver the goods.", "Le fournisseur livre les marchandises."),
    ("The buyer shall pay the invoice.", "Le client règle la facture."),
    ("The buyer shall inspect the goods.", "Le client inspecte les marchandises."),
    ("The supplier shall send the invoice.", "Le fournisseur envoie la facture."),
]
TMS = {"old.tmx": UNITS}


def predicted(omegat, typed, beginning=""):
    return omegat.until(
        lambda seen: (
            seen.editor == typed and seen.prediction and seen.prediction.startswith(beginning)
        )
    ).prediction


def test_a_word_and_a_phrase_are_taken_and_a_prediction_is_overruled(omegat, job):
    project = job([UNITS[0][0], UNITS[1][0], "Goodbye"], TMS)
    predicted(omegat, "", "Le ")
    omegat.press("Tab")
    predicted(omegat, "Le ", "fournisseur")
    omegat.press("ctrl+z")
    predicted(omegat, "", "Le ")
    omegat.type("Le four")
    rest = predicted(omegat, "Le four", "nisseur livre")
    omegat.picture("prediction")
    omegat.press("Right")
    omegat.until(lambda seen: seen.editor == "Le four" + rest)
    omegat.press(*["Tab"] * 5)  # more than there are words
    omegat.until(lambda seen: seen.editor == UNITS[0][1] and not seen.prediction)
    omegat.press("Return")

    predicted(omegat, "", "Le ")
    omegat.type("Le client paie la f")
    predicted(omegat, "Le client paie la f", "acture")
    omegat.press("Tab")
    predicted(omegat, "Le client paie la facture", ".")
    omegat.press("Return", "ctrl+s")  # the full stop was never taken
    saved = project / "omegat" / "project_save.tmx"
    expected = [f"<seg>{text}</seg>" for text in (UNITS[0][1], "Le client paie la facture")]
    omegat.until(lambda _: saved.exists() and all(e in saved.read_text("utf-8") for e in expected))
    omegat.until(lambda seen: "Predictions have saved" in seen.explanation)


def test_it_keeps_out_of_the_way_and_its_keys_can_be_changed(omegat, job):
    job([UNITS[0][0], "The carrier shall inspect the invoice."], TMS)
    omegat.type("Le ")
    predicted(omegat, "Le ")
    omegat.press("Left", "Right", "Right")  # the arrows only move
    omegat.type("f")
    predicted(omegat, "Le f")
    omegat.press("ctrl+space")
    omegat.until(lambda seen: not seen.prediction)
    omegat.press("Escape", "BackSpace")
    predicted(omegat, "Le ")

    omegat.ask("prefer", "paramatchTakeWord_key", "pressed F9")
    omegat.press("F9")
    predicted(omegat, "Le fournisseur ")

    omegat.ask("prefer", "paramatchTakeWord_key", "")
    omegat.ask("advance_with_tab", "true")
    try:
        omegat.press("Return")
        predicted(omegat, "Le fournisseur livre ")
        omegat.press("Tab")
        omegat.until(lambda seen: seen.segment == 2)
    finally:
        omegat.ask("advance_with_tab", "false")

    omegat.type("Le ")
    # They are listed even when none is likely enough to be shown unasked.
    seen = omegat.until(lambda seen: len(seen.alternatives) > 1 or omegat.press("Down"))
    omegat.picture("alternatives")
    omegat.press("Return")
    chosen = omegat.until(lambda now: now.editor.strip() in {f"Le {a}" for a in seen.alternatives})
    assert (chosen.segment, chosen.alternatives) == (2, [])


def test_a_fragment_is_offered_though_omegat_has_a_history(omegat, job):
    typed = [f"Ficelle {word} pour la fiche." for word in "abcdefghijkl"]
    segments = [f"String {word} for the card." for word in "abcdefghijkl"]
    job(
        [*segments, "Files to skip, one per line."],
        {"old.tmx": [("Files to skip", "Fichiers à ignorer")]},
    )
    for number, translation in enumerate(typed, start=1):
        omegat.go(number)
        omegat.ask("write", translation)
    omegat.go(len(typed) + 1)
    omegat.type("Fich")
    predicted(omegat, "Fich")
    assert not omegat.see().completions
    omegat.type("i")
    predicted(omegat, "Fichi", "ers")


def test_right_to_left_text_is_taken_with_the_arrow_that_points_onwards(omegat, job):
    unit = ("Open the new file now", "افتح الملف الجديد الآن")
    job([unit[0]], {"old.tmx": [unit]}, languages=("en", "ar"))
    predicted(omegat, "", "افتح")
    omegat.press("Tab")
    rest = predicted(omegat, "افتح ", "الملف")
    omegat.picture("prediction-rtl")
    omegat.press("Left")
    omegat.until(lambda seen: seen.editor == "افتح " + rest)
