"""With the plugin a translator gets no less than OmegaT gives alone, on the same project."""

import pytest

from tests.omegat.projects import write_project

pytestmark = pytest.mark.omegat

OTHER_TOOL = """<?xml version="1.0" encoding="UTF-8"?>
<tmx version="1.4"><header creationtool="Other" creationtoolversion="1" o-tmf="x" adminlang="en"
datatype="xml" segtype="sentence" srclang="en"/><body><tu creationid="bo">
<prop type="client">Umbrella $1</prop>
<tuv xml:lang="en">
<seg>Press <bpt i="1">&lt;b&gt;</bpt>Start<ept i="1">&lt;/b&gt;</ept> now.</seg></tuv>
<tuv xml:lang="fr">
<seg>Appuyez sur <bpt i="1">&lt;b&gt;</bpt>Marche<ept i="1">&lt;/b&gt;</ept>.</seg></tuv>
</tu></body></tmx>
"""
SAVED = """<?xml version="1.0" encoding="UTF-8"?>
<tmx version="1.4"><header creationtool="OmegaT" creationtoolversion="1" o-tmf="OmegaT TMX"
adminlang="en" datatype="plaintext" segtype="paragraph" srclang="en-GB"/><body><tu>
<tuv xml:lang="en-GB"><seg>This sentence was cut from the brochure.</seg></tuv>
<tuv xml:lang="fr-FR"><seg>Cette phrase a disparu de la brochure.</seg></tuv>
</tu></body></tmx>
"""
TMS = {
    "old.tmx": [
        ("The engineers inspected the bridges.", "Les ingénieurs ont inspecté les ponts."),
        ("Keep the receipt.", "Gardez le reçu.", {"client": "Hooli"}),
    ],
    "mt/machine.tmx": [("Wait for 5 minutes.", "Attendez 5 minutes.")],
    "penalty-020/doubtful.tmx": [("Shut every window.", "Fermez toutes les fenêtres.")],
}
SEGMENTS = [
    "Welcome",
    "Press Start now.",
    "Keep the receipt.",
    "An engineer inspects a bridge",  # alike only in its stems
    "Wait for 9 minutes.",
    "This sentence was cut from the leaflet.",
    "Shut every window.",
]
TEMPLATE = (
    "${id}. ${sourceText}\n${targetText}\n<${score}% ${filePath} @{client} ${initialCreationId}>"
)


def visit(omegat, folder, settled):
    """Each segment's stored sources, inserted text and pane, once all searches have ended."""
    project = write_project(folder, SEGMENTS, TMS)
    (project / "tm" / "other.tmx").write_text(OTHER_TOOL, encoding="utf-8")
    (project / "omegat" / "project_save.tmx").write_text(SAVED, encoding="utf-8")
    omegat.open(project, state="")
    seen = {}
    for number in range(2, len(SEGMENTS) + 1):
        omegat.go(number)
        seen[number] = omegat.until(lambda now, number=number: settled(number, now))
    return seen


def test_every_match_insertion_and_template_field_is_kept(omegat, tmp_path):
    template = omegat.ask("preference", "ext_tmx_match_template")
    omegat.ask("prefer", "ext_tmx_match_template", TEMPLATE)
    omegat.ask("prefer", "wf_insertBestMatch", "true")
    try:
        omegat.account.paramatch("stop")
        omegat.until(lambda seen: seen.title == "paramatch: off")
        alone = visit(omegat, tmp_path / "alone", lambda _, seen: seen.matches)
        omegat.account.paramatch("start")
        omegat.until(lambda seen: "connected" in seen.title)

        def has_all(number, seen):
            real = {m["source"] for m in alone[number].matches if max(m["scores"][:2]) >= 30}
            return "%" in seen.explanation and real <= {match["source"] for match in seen.matches}

        ours = visit(omegat, tmp_path / "ours", has_all)
    finally:
        omegat.account.paramatch("start")
        omegat.ask("prefer", "ext_tmx_match_template", template)

    for number in (2, 3):
        assert ours[number].editor == alone[number].editor != ""
    for number, fields in [(2, "Umbrella $1 bo>"), (3, "Hooli ann>")]:
        assert fields in ours[number].pane
    assert "orphan" in ours[6].pane
    assert ours[7].matches[0]["scores"][0] == alone[7].matches[0]["scores"][0] == 80

    omegat.go(5)
    omegat.until(lambda seen: seen.first == "Attendez 9 minutes.")
    omegat.press("F4")
    omegat.until(lambda seen: ["WASH", "Attendez 5 minutes."] in seen.underlines)  # tm/mt's mark
