import json
import sys
from pathlib import Path

import pytest
from lxml import etree

from paramatch import __version__
from paramatch.cli.main import main
from paramatch.errors import FileError
from paramatch.system import omegat
from tests.system.programs import write_jar


def test_installing_again_replaces_every_copy_and_no_other_plugin(tmp_path, private_home):
    config = tmp_path / "Réglages OmegaT"
    write_jar(config / "plugins" / "old" / "paramatch (1).jar")
    other = write_jar(config / "plugins" / "okapi.jar", entry="Okapi.class")
    omegat.install(config, write_jar(tmp_path / "1.jar"))
    installed = omegat.install(config, write_jar(tmp_path / "2.jar", b"2"))

    assert set(config.rglob("*.jar")) == {installed, other}
    assert installed.read_bytes() == (tmp_path / "2.jar").read_bytes()
    assert json.loads((config / "paramatch.json").read_bytes())["home"] == str(private_home)
    assert omegat.folders() == [config]

    assert omegat.uninstall(config)
    assert [path for path in config.rglob("*") if path.is_file()] == [other]
    assert (omegat.folders(), omegat.uninstall(config)) == ([], False)


def test_a_wrong_jar_changes_nothing(tmp_path):
    (tmp_path / "page.jar").write_text("<html>", encoding="utf-8")
    with pytest.raises(FileError, match=r"page\.jar: is not the paramatch plugin"):
        omegat.install(tmp_path / "config", tmp_path / "page.jar")
    assert not (tmp_path / "config").exists()


def test_problems_are_a_missing_an_outdated_and_a_misdirected_plugin(package):
    assert omegat.problems() == []  # no OmegaT
    config = omegat.default_folder()
    config.mkdir(parents=True)
    assert "not installed" in omegat.problems()[0][0]
    omegat.install(config, write_jar(package / omegat.JAR))
    assert omegat.problems() == []
    (config / "paramatch.json").write_bytes(b"{}")
    assert "another place" in omegat.problems()[0][0]
    write_jar(package / omegat.JAR, b"2")
    assert "another version" in omegat.problems()[0][0]


@pytest.mark.parametrize(
    ("system", "folder"),
    [
        ("win32", "AppData/Roaming/OmegaT"),
        ("darwin", "Library/Preferences/OmegaT"),
        ("linux", ".omegat"),
    ],
)
def test_the_default_folder_is_omegats(package, tmp_path, monkeypatch, system, folder):
    monkeypatch.setattr(sys, "platform", system)
    assert omegat.default_folder() == tmp_path / "user" / folder


def test_without_the_jar_setup_says_how_to_get_it(package, capsys):
    assert main(["setup"]) == 1
    assert "mvn -f omegat-plugin package" in capsys.readouterr().err
    assert not omegat.default_folder().exists()


def test_a_project_is_not_taken_for_the_configuration(package, tmp_path, capsys):
    write_jar(package / omegat.JAR)
    (tmp_path / "omegat.project").touch()
    assert main(["setup", "--config-dir", str(tmp_path)]) == 1
    assert "is a project" in capsys.readouterr().err


def test_uninstalling_takes_only_our_pane_out_of_the_layout(tmp_path):
    editor, ours = (f'<Dockable><Key dockName="{key}"/></Dockable>' for key in ("A", "PARAMATCH"))
    layout = tmp_path / "uiLayout.xml"
    for before in (f"<Split>{editor}{ours}</Split>", f"{editor}<Floating>{ours}</Floating>"):
        layout.write_text(f"<DockingDesktop>{before}</DockingDesktop>", encoding="utf-8")
        omegat.uninstall(tmp_path)
        assert layout.read_text(encoding="utf-8") == f"<DockingDesktop>{editor}</DockingDesktop>"


def test_the_plugin_has_the_packages_version():
    pom = etree.parse(Path(__file__).parents[2] / "omegat-plugin" / "pom.xml")
    assert pom.findtext("{*}version") == __version__
