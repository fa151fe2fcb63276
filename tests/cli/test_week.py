"""What a translator does in OmegaT's windows, done by command."""

import json
import subprocess
import sys
from pathlib import Path

from tests.clients.folders import write_project
from tests.server.running import listening

LANGUAGES = "--source-lang en --target-lang fr"


def targets(run):
    return [unit["target"] for unit in json.loads(run("memory browse m --json"))["units"]]


def test_units_are_corrected_and_removed_only_when_agreed(run, either_way):
    run(f"memory import m a.tsv {LANGUAGES}")
    assert "has no unit 7" in run("memory edit m 7 --target x", 2)
    assert "unit 2" in run("memory edit m 1 --target 'Ouvrir la porte rouge.'")
    assert "Ouvrir la porte verte." in run("memory replace m rouge verte --preview")
    assert "--yes" in run("memory replace m rouge verte", 2) + run("memory remove m 2", 2)
    assert targets(run) == ["Ouvrir la porte rouge."]
    run("memory replace m rouge verte --yes")
    assert "Ouvrir la porte verte." in run("memory browse m --source DOOR")
    run("memory remove m 3 --yes")
    assert targets(run) == []


def test_a_removal_and_a_merge_are_undone_while_the_daemon_runs(run, private_home):
    with listening(private_home):
        run(f"memory import m a.tsv {LANGUAGES}")
        run(run("memory remove m 1 --yes").rpartition("paramatch ")[2])
        assert targets(run) == ["Ouvrez la porte rouge."]
        Path("b.tsv").write_text("Cat\tChat\n", encoding="utf-8")
        run(f"memory import other b.tsv {LANGUAGES}")
        undoing = run("memory merge other m").rpartition("paramatch ")[2]
        assert "Chat" in targets(run)
        run(undoing)
        assert targets(run) == ["Ouvrez la porte rouge."]


def test_a_projects_saved_translations_reach_its_client(run, either_way):
    run(f"memory import m a.tsv {LANGUAGES}")
    write_project(Path("job"))
    run("memory export m job/omegat/project_save.tmx")
    assert "not chosen yet" in run("project show job")
    assert "references: m" in run("project set job --client Acme --references m")
    assert "Stored 1 translation in Acme" in run("project store job")
    assert "job, 20" in run("concordance --memory Acme --loose doors")
    run("project block job door huis")
    Path("job").rename("moved")
    assert "which used Acme, m" in run("project show moved")
    assert "door → huis" in run("project set moved --accept-offer")
    assert [one["name"] for one in json.loads(run("project list --json"))["projects"]] == ["moved"]


def test_a_wildcard_that_the_shell_left_is_expanded(run):
    Path("b [1].tsv").write_text("Cat\tChat\n", encoding="utf-8")
    assert run(f"memory import m *.tsv {LANGUAGES}").count("1 unit added") == 2
    assert "no file has such a name" in run("memory import m *.xlf", 1)


def test_no_command_writes_into_a_followed_folder(run):
    Path("tm").mkdir()
    Path("job.txt").write_text("Open the door.\n", encoding="utf-8")
    run(f"memory follow m tm {LANGUAGES}")
    assert "followed by" in run(f"analyse job.txt --tm a.tsv {LANGUAGES} --csv tm/counts.csv", 1)
    assert not any(Path("tm").iterdir())


def test_no_command_writes_over_a_store(run, private_home):
    Path("job.txt").write_text("Open the door.\n", encoding="utf-8")
    run(f"memory import m a.tsv {LANGUAGES}")
    (store,) = private_home.glob("memories/*/units.sqlite")
    assert "own store" in run(f"analyse job.txt --memory m --csv '{store}'", 1)


def test_listing_the_memories_imports_only_what_it_needs():
    code = "import sys; from paramatch.cli.main import main; main(['memory']); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "paramatch.memory" in loaded
    assert not loaded & {"websockets", "snowballstemmer", "paramatch.jobs.pretranslation"}


def test_the_backup_folder_is_chosen(run, either_way):
    assert str(Path("safe").absolute()) in run("backups --folder safe --generations 2")
    assert "are off" in run("backups --no-enabled")
    assert json.loads(run("backups --folder '' --json"))["folder"] is None


def test_a_wrong_figure_is_found_and_dismissed(run):
    Path("b.tsv").write_text("Pay 30 euros.\tPayez 80 euros.\n", encoding="utf-8")
    run(f"memory import m b.tsv {LANGUAGES}")
    assert "Payez 80 euros." in run("memory clean-up m")
    write_project(Path("job"))
    run("memory export m job/omegat/project_save.tmx")
    assert "Payez 80 euros." in run("project check job")
    for finding in json.loads(run("project check job --json"))["findings"]:
        run(f"project dismiss job {finding['key']}")
    assert "0 findings in 1 segment" in run("project check job")


def test_safe_repair_is_asked_for_either_way(run):
    Path("b.tsv").write_text("Open door 4 now.\tOuvrez la porte 4.\n", encoding="utf-8")
    for flag in ("--repair safe", "--repair=safe", "--repair"):
        assert "la porte [7]." in run(f"match --tm b.tsv {LANGUAGES} {flag} 'Open door 7 now.'")
