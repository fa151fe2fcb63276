"""The daemon stops, crashes or stalls in the middle of a job."""

import psutil
import pytest

from tests.omegat.test_matches import LOOKALIKE, REWORDED, STORED, TMS

pytestmark = pytest.mark.omegat


def test_omegat_works_alone_until_the_daemon_is_back(omegat, job):
    job([REWORDED, "Pick a colour from the list.", "Pick a color from the list."], TMS)
    omegat.until(lambda seen: seen.first == STORED[1])
    omegat.account.paramatch("stop")
    try:
        omegat.until(
            lambda seen: seen.title == "paramatch: off" and "not running" in seen.explanation
        )
        omegat.go(2)
        omegat.ask("write", "Choisissez une couleur.")
        omegat.go(1)
        seen = omegat.until(lambda seen: len(seen.matches) > 1)
        assert seen.first == LOOKALIKE[1]
        assert all(
            match["scores"][0] < 50 for match in seen.matches if match["target"] == STORED[1]
        )
        assert seen.dialogs == []
        omegat.go(3)
        omegat.click("Start it")
        seen = omegat.until(lambda seen: "colour → color" in seen.pane)
        assert seen.first == "Choisissez une couleur."
    finally:
        omegat.account.paramatch("start")


def test_a_daemon_that_crashed_is_started_again(omegat, job):
    job(["Welcome", REWORDED], TMS)
    psutil.Process(omegat.account.daemon_pid()).kill()
    omegat.go(2)
    omegat.until(lambda seen: "colour → color" in seen.pane)


def test_a_slow_reply_overwrites_nothing_and_a_stale_one_is_dropped(omegat, job):
    omegat.ask("prefer", "wf_insertBestMatch", "true")
    omegat.ask("prefer", "wf_minimalSimilarity", "45")
    project = job(["Welcome", "Thank you.", REWORDED], {"old.tmx": [STORED]})
    # OmegaT does not read this format, so only the daemon can offer its unit.
    (project / "tm" / "more.tsv").write_text("Thank you.\tMerci.\nWelcome\tBienvenue\n", "utf-8")
    omegat.until(lambda seen: seen.editor == "Bienvenue")
    daemon = psutil.Process(omegat.account.daemon_pid())
    daemon.suspend()
    try:
        omegat.go(2)
        omegat.go(3)
        omegat.type("Mon texte")
        seen = omegat.until(lambda seen: seen.editor == "Mon texte" and seen.matches)
        assert "paraphrase" not in seen.pane
    finally:
        daemon.resume()
    seen = omegat.until(lambda seen: "paraphrase" in seen.pane)
    assert seen.editor == "Mon texte"
    assert "Merci." not in seen.targets
    assert omegat.ask("preference", "wf_insertBestMatch") == "true"
