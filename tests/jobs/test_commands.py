import re
import sys

import pytest

from paramatch.cli.main import main
from paramatch.clients import Projects
from paramatch.memory import Library
from paramatch.units import Unit
from tests.formats.helpers import pairs, po_of, tmx_of, tu, write

PROJECT = """<omegat><project version="1.0"><source_dir>__DEFAULT__</source_dir>
<tm_dir>old</tm_dir><source_lang>EN-US</source_lang><target_lang>FR</target_lang>
<sentence_seg>true</sentence_seg></project></omegat>"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "tm.tmx", tmx_of(tu("Pay within 30 days.", "Payer sous 30 jours.")))
    write(tmp_path / "job.po", po_of('msgid "Pay within 30 days."\nmsgstr ""\n'))

    def run(line, code=0):
        assert main(line.split()) == code
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    write(folder / "omegat.project", PROJECT)
    write(folder / "source/deep/a.txt", "Saved here. Second best. Shown only.\n")
    write(folder / "source/.DS_Store", "\0")
    write(folder / "omegat/project_save.tmx", tmx_of(tu("Saved here.", "a")))
    write(folder / "old/penalty-010/a.tmx", tmx_of(tu("Second best.", "b")))
    write(folder / "old/tmx2source/a.tmx", tmx_of(tu("Shown only.", "c")))
    return folder


def segments(table):
    return dict(re.findall(r"^(\S+|No match) +([1-9]\d*) ", table, re.MULTILINE))


def test_analyse_with_a_stored_memory(run, tmp_path, private_home):
    with Library(private_home) as library:
        library.open("client", "en", "fr").add([Unit("Pay within 60 days.", "x")])
    table = run("analyse job.po --memory client --csv a.csv --html a.html")
    assert segments(table) == {"95-99%": "1", "Total": "1"}
    assert "client" in (tmp_path / "a.html").read_text("utf-8")
    assert '"95-99%",1,4,16' in (tmp_path / "a.csv").read_text("utf-8")


def test_a_project_brings_its_languages_and_memories(run, project):
    counts = {"100%": "1", "85-94%": "1", "No match": "1", "Total": "3"}
    assert segments(run("analyse project")) == counts
    assert "2 units" in run("pretranslate project --tmx matches.tmx")
    assert "another name" in run("pretranslate project --tmx project/omegat/project_save.tmx", 1)
    write(project / "source/b.pptx", "x")
    assert "b.pptx: only OmegaT reads this format" in run("analyse project", code=1)


def test_a_project_is_counted_as_omegat_counts_it(run, project):
    masks = "<source_dir_excludes><mask>old/</mask><mask>/*.tmp.txt</mask></source_dir_excludes>"
    write(project / "omegat.project", PROJECT.replace("<tm_dir>", f"{masks}<tm_dir>"))
    (project / "source/.DS_Store").unlink()
    for name in ("deep/old/more/a.txt", "b.tmp.txt", "logo.png"):
        write(project / "source" / name, "Not counted.")
    write(project / "source/deep/c.tmp.txt", "A well-known e-mail")
    said = run("analyse project --untranslated")
    assert segments(said) == {"85-94%": "1", "No match": "2", "Total": "3"}
    assert re.search(r"^Total +3 +7 ", said, re.MULTILINE)
    assert "logo.png: left out" in said
    assert "a.txt, c.tmp.txt: OmegaT may end a sentence elsewhere" in said


def test_a_project_is_counted_against_its_attached_memories(run, project, private_home):
    with Library(private_home) as library:
        library.open("law", "en", "fr").add([Unit("Shown only.", "x")])
        library.open("another client", "en", "fr").add([Unit("Second best.", "x")])
        Projects(library).attach(project, references=["law"])
    write(project / "old/broken.tmx", "<tmx")
    said = run("analyse project")
    assert segments(said) == {"100%": "2", "85-94%": "1", "Total": "3"}
    assert "broken.tmx" in said


@pytest.mark.parametrize(("flag", "days"), [("--repair=safe", 60), ("--no-repair", 30)])
def test_a_repaired_fill_is_never_final(run, tmp_path, flag, days):
    write(tmp_path / "job.po", po_of('msgid "Pay within 60 days."\nmsgstr ""\n'))
    said = run(f"pretranslate j*.po --tm tm.tmx --source-lang en {flag}")
    assert "1 marked for review\n  1: the match is under 100%" in said
    assert pairs(tmp_path / "job.pretranslated.po")[0][1] == f"Payer sous {days} jours."


def test_a_penalty_counts_anywhere_in_the_path(run, project, tmp_path):
    project.rename(tmp_path / "penalty-030")
    assert segments(run("analyse penalty-030"))["50-74%"] == "1"


def test_a_quote(run, tmp_path):
    line = "analyse job.po --tm tm.tmx --source-lang en --word-price 0,20 --currency EUR"
    assert "0.40 EUR for 2.00 weighted words" in run(f"{line} --rate 100=50 --quote q.html")
    assert "0.40 EUR" in (tmp_path / "q.html").read_text("utf-8")
    assert "the bands are 101%" in run(f"{line} --rate 90=50", 2)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for Java is a shell script")
@pytest.mark.parametrize(
    ("program", "jar", "java"),
    [
        ("OmegaT/OmegaT.exe", "OmegaT/OmegaT.jar", "OmegaT/jre/bin/java.exe"),
        (
            "OmegaT.app",
            "OmegaT.app/Contents/Java/OmegaT.jar",
            "OmegaT.app/Contents/PlugIns/jre.bundle/Contents/Home/bin/java",
        ),
    ],
)
def test_an_installed_omegat_runs_on_its_own_java(run, project, tmp_path, program, jar, java):
    write(tmp_path / "listed.tmx", tmx_of(tu("Saved here.", ""), tool="OmegaT"))
    write(tmp_path / "OmegaT/OmegaT.exe", "")
    write(tmp_path / jar, "")
    script = f'#!/bin/sh\ntest -f "$2" -a -d "${{7#*=}}" && cp "{tmp_path}/listed.tmx" "${{5#*=}}"'
    write(tmp_path / java, script).chmod(0o700)
    said = run(f"analyse project --omegat {program} --config-dir OmegaT")
    assert segments(said) == {"100%": "1", "Total": "1"}


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for OmegaT is a shell script")
def test_omegat_can_cut_the_segments(run, project, tmp_path):
    write(tmp_path / "listed.tmx", tmx_of(tu("Saved here.", ""), tool="OmegaT"))
    script = f'#!/bin/sh\ntest -f "$1/omegat.project" && cp "{tmp_path}/listed.tmx" "${{3#*=}}"\n'
    write(tmp_path / "omegat", script).chmod(0o700)
    assert segments(run("analyse project --omegat ./omegat")) == {"100%": "1", "Total": "1"}


def test_pretranslate_writes_a_copy(run, tmp_path):
    before = (tmp_path / "job.po").read_bytes()
    said = run("pretranslate job.po --tm tm.tmx --source-lang en --tmx matches.tmx")
    assert "filled 1 of 1 untranslated segment, 0 marked for review" in said
    assert pairs(tmp_path / "job.pretranslated.po") == pairs(tmp_path / "tm.tmx")
    assert str(tmp_path) not in (tmp_path / "matches.tmx").read_text("utf-8")
    assert (tmp_path / "job.po").read_bytes() == before


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("pretranslate job.po -o job.po", 1, "choose another name"),
        ("pretranslate job.po --tmx tm.tmx", 1, "choose another name"),
        ("pretranslate job.po --threshold 0", 2, "from 1 to 101"),
        ("pretranslate tm.tmx", 1, "only XLIFF and PO can be filled"),
        ("analyse job.po --html none/a.html", 1, "folder does not exist"),
        ("analyse none.po", 1, "none.po"),
    ],
)
def test_slips_are_caught(run, line, code, message):
    assert message in run(f"{line} --tm tm.tmx --source-lang en --target-lang fr", code)
