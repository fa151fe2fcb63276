import json

import pytest

from paramatch.cli.main import main
from paramatch.memory import Library
from paramatch.system.home import home
from paramatch.units import Unit

LANGUAGES = ["--source-lang", "en", "--target-lang", "fr"]


@pytest.fixture
def delivery(tmp_path):
    path = tmp_path / "job.tsv"
    path.write_text("Open\tOuvrir\n<b>Page</b> 2 & co\t<b>Page</b> 3 & cie\n", "utf-8")
    return str(path)


def test_a_file_needs_no_memory(delivery, tmp_path, capsys):
    page = tmp_path / "report.html"
    assert main(["check", delivery, *LANGUAGES, "--html", str(page)]) == 0
    text = capsys.readouterr().out
    assert "serious, value: The source has “2” where the translation has “3”." in text
    assert "Segments checked: 2. With findings: 1 (value 1)." in text
    assert "&lt;b&gt;Page&lt;/b&gt; <mark>3</mark> &amp; cie" in page.read_text("utf-8")


def test_findings_fail_a_run_unless_ignored(delivery):
    assert main(["check", delivery, *LANGUAGES, "--fail"]) == 5
    assert main(["check", delivery, *LANGUAGES, "--fail", "--ignore", "value"]) == 0


def test_a_stored_memory_gives_its_units_ids(capsys):
    with Library(home()) as library:
        _, wrong = library.open("m", "en", "fr").add([Unit("Open", "Ouvrir"), Unit("%s", "%d")])
    assert main(["check", "--memory", "m", "--json"]) == 0
    (entry,) = json.loads(capsys.readouterr().out)["segments"]
    assert (entry["place"], entry["findings"][0]["kind"]) == (f"unit {wrong}", "placeholder")


def test_the_page_never_replaces_the_job(delivery, capsys):
    assert main(["check", delivery, *LANGUAGES, "--html", delivery]) == 1
    assert ".html" in capsys.readouterr().err
