"""What the manual's examples leave out: mistakes, odd text, and the daemon's being there."""

import io
import json
from pathlib import Path

from paramatch.client import Client
from paramatch.system import autostart, omegat
from tests.server.running import listening

LANGUAGES = "--source-lang en --target-lang fr"


def test_the_demo_shows_a_match_that_only_paraphrases_find(run, monkeypatch):
    shown = run("demo")
    assert "so it is missed" in shown
    assert "With paraphrases: 94%" in shown
    assert "in accordance with → pursuant to" in shown
    assert "to edit  shall → may" in shown
    assert "same as  shall" not in shown
    assert "none" in run("demo xyzzy")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[1;32mpursuant to\x1b[0m" in run("demo")


def test_match_prints_the_methods_result(run, private_home):
    Path("table.tsv").write_text("door\tgate\n", encoding="utf-8")
    search = "--json --min-similarity 0.9 'Open the red gate.'"
    of_file = json.loads(run(f"match --tm a.tsv {LANGUAGES} --paraphrases table.tsv {search}"))
    assert of_file["matches"][0]["similarity"] == 1
    run(f"memory create m {LANGUAGES} --paraphrases table.tsv")
    run("memory import m a.tsv")
    alone = json.loads(run(f"match --memory m {search}"))
    with listening(private_home), Client() as client:
        assert json.loads(run(f"match --memory m {search}")) == alone
        assert client.call("match", {"memories": ["m"], "text": "Open the red gate."}) == alone
    assert "No match" in run(f"match --memory m --no-use-paraphrases {search[7:]}")
    assert "Open the red door." in run(
        "concordance --memory m --fragments 'Go. Open the red door.'"
    )


def test_stored_text_cannot_command_the_terminal(run):
    Path("odd.csv").write_text("[bold]Red\x9b2J \x1b]0;x :smile:,[/red]\n", encoding="utf-8")
    for options in ("", "--json"):
        shown = run(f"match --tm odd.csv {LANGUAGES} {options} --min-similarity 0 '[bold]Red'")
        assert "[/red]" in shown
        assert not {"\x1b", "\x9b", "😄"} & set(shown)


def test_mistakes_are_named(run):
    for line, code, complaint in [
        ("match text", 2, "--tm"),
        ("match --tm a.tsv text", 2, "--source-lang"),
        (f"match --tm absent.tmx {LANGUAGES} --min-similarity 70 text", 2, "min_similarity"),
        (f"match --tm absent.tmx {LANGUAGES} text", 1, "absent.tmx"),
        (f"match --tm broken.tmx {LANGUAGES} text", 1, "broken.tmx, line 3"),
        (f"match --tm a.tsv {LANGUAGES} \udce9", 2, "text"),
        ("match --memory m text", 1, "no memory named 'm'"),
        ("memory import m a.tsv", 2, "--source-lang"),
        ("memory delete \udce9 --yes", 2, ""),
        ("call memory.list", 3, "paramatch start"),
        ("call match {", 2, "JSON"),
        ("call match []", 2, "object"),
        ("status", 3, "not running"),
        ("serve --port 70000", 2, "--port"),
    ]:
        assert complaint in run(line, code), line


def test_a_failed_import_leaves_no_memory_and_keeps_out_no_other_file(run, either_way):
    assert "broken.tmx, line 3" in run(f"memory import m broken.tmx {LANGUAGES}", 1)
    assert "no memories" in run("memory list")
    assert "1 of 2 files" in run(f"memory import m broken.tmx a.tsv {LANGUAGES}", 1)
    assert json.loads(run("memory show m --json"))["units"] == 1


def test_nothing_is_replaced_or_deleted_unasked(run, either_way, monkeypatch):
    run(f"memory import m a.tsv {LANGUAGES}")
    assert "--force" in run("memory export m broken.tmx", 1)
    assert "R&D" in Path("broken.tmx").read_text(encoding="utf-8")
    assert "1 unit" in run("memory export m broken.tmx --force")
    monkeypatch.setattr("sys.stdin", io.StringIO("\ny\n"))
    assert "--yes" in run("memory delete m", 2)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    assert "Nothing was deleted" in run("memory delete m")
    assert "Deleted m" in run("memory delete m")


def test_following_adds_to_the_list_and_settings_change(run, either_way):
    Path("more").mkdir()
    Path("more/b.tsv").write_text("Cat\tChat\n", encoding="utf-8")
    run(f"memory follow m a.tsv {LANGUAGES}")
    assert "2 paths: 1 unit added" in run("memory follow m more ./a.tsv")
    assert "1 path: 0 units added, 1 removed" in run("memory unfollow m more/../a.tsv")
    assert "not among" in run("memory unfollow m a.tsv", 1)
    shown = run("memory set m --penalty 3 --paraphrases none")
    assert "paraphrases: none\n" in shown
    assert "penalty: 3\n" in shown


def test_call_reads_standard_input(run, private_home, monkeypatch):
    params = '{"name": "é", "source_lang": "en", "target_lang": "fr", "paraphrases": ["a.tsv"]}'
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(params.encode("utf-16"))))
    with listening(private_home):
        opened = json.loads(run("call memory.open -"))
        assert "é" in run("status")
        assert "no.such" in run("call no.such", 1)
    assert opened["settings"]["paraphrases"] == [str(Path("a.tsv").absolute())]


def test_doctor_names_each_problem_with_its_remedy(run, private_home, monkeypatch):
    monkeypatch.setattr(omegat, "problems", list)
    monkeypatch.setattr(autostart, "status", lambda: autostart.Entry("kind", "place", True))
    run(f"memory follow followed a.tsv {LANGUAGES}")
    stores = set(private_home.glob("memories/*/*.sqlite"))
    run(f"memory import damaged a.tsv {LANGUAGES}")
    with listening(private_home):
        assert "All is well" in run("doctor")

    [store] = set(private_home.glob("memories/*/*.sqlite")) - stores
    content = store.read_bytes()
    page = content.index(b"Open the red door.") // 4096 * 4096
    store.write_bytes(content[: page - 12288] + b"\xff" * 16384 + content[page + 4096 :])
    Path("a.tsv").unlink()
    (private_home / "settings.toml").write_text("port = high", encoding="utf-8")
    monkeypatch.setattr(autostart, "status", lambda: None)
    report = run("doctor", 1)
    for remedy in ("start", "autostart enable", "memory restore", 'memory unfollow "followed"'):
        assert f"paramatch {remedy}" in report
    assert "settings.toml" in report
    assert "5 problems" in report
