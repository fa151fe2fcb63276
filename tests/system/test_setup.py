"""What `setup` concludes, for each kind of OmegaT that people have."""

import json
import shlex

import pytest

from paramatch.cli import setup as command
from paramatch.cli.main import main
from paramatch.errors import DaemonError
from paramatch.system import omegat, omegat_programs
from tests.system.programs import write_jar, write_omegat


@pytest.fixture
def user(package, tmp_path):
    return (tmp_path / "user").resolve()


@pytest.fixture
def setup(package, monkeypatch, capsys):
    """With no daemon, which the tests of the downloads and of OmegaT start."""
    write_jar(package / omegat.JAR)
    monkeypatch.setattr(command.daemon, "start", lambda: True)
    monkeypatch.setattr(command.autostart, "disable", lambda: False)
    monkeypatch.setattr(command, "_check", lambda: None)

    def run(*arguments, code=0):
        assert main(["setup", "--no-autostart", *map(str, arguments)]) == code
        return "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("folder", "jar", "jre"),
    [
        ("OmegaT_6.0.1_Linux_64", "OmegaT.jar", "jre"),
        ("omegat", "OmegaT_6.0.1/OmegaT.jar", "OmegaT_6.0.1/jre"),
        ("omegat", "lib/app/OmegaT.jar", "lib/runtime"),
        ("OmegaT.app", "Contents/Java/OmegaT.jar", "Contents/PlugIns/jre.bundle/Contents/Home"),
    ],
)
def test_an_omegat_is_found_with_its_own_java(user, folder, jar, jre):
    write_omegat(user / folder, java="17.0.9", jar=jar, jre=jre)
    [found] = omegat_programs.find()
    assert (found.version, found.java) == ((6, 0, 1), 17)
    assert found.config_folders == (omegat.default_folder(),)


def test_a_fit_omegat_is_ready_though_an_old_one_lies_beside_it(setup, user):
    write_omegat(user / "OmegaT")
    write_omegat(user / "OmegaT old", "4.3.3")
    said = setup()
    assert f"Ready, for OmegaT 6.0.1 in {user / 'OmegaT'}." in said
    assert "4.3.3" in said
    assert omegat.problems() == []


@pytest.mark.parametrize(
    ("version", "java", "cause"),
    [("5.7.1", "17.0.9", "is too old"), ("5.8.0", "1.8.0_382", "runs on Java 8")],
)
def test_an_omegat_that_cannot_load_the_plugin_is_not_given_it(setup, user, version, java, cause):
    write_omegat(user / "OmegaT", version, java)
    said = setup(code=command.NEEDS_A_STEP)
    assert cause in said
    assert "Ready" not in said
    assert not omegat.default_folder().exists()
    assert cause in omegat.problems()[0][0]


def test_with_no_omegat_it_is_not_ready_but_the_plugin_awaits_one(setup):
    for _ in range(2):
        said = setup()
        assert "No OmegaT was found" in said
        assert "Ready" not in said
    assert omegat.folders() == [omegat.default_folder()]


def test_an_omegat_known_only_by_its_settings_is_ready_on_condition(setup, tmp_path):
    assert "Ready, if Help > About" in setup("--config-dir", tmp_path / "settings")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("my settings/omegat.prefs", ""),
        ("Start.bat", '@echo off\r\nOmegaT.exe --config-dir="%~dp0my settings"\r\n'),
        ("start.sh", "java -jar OmegaT.jar --config-dir='./my settings' \"$@\"\n"),
    ],
)
def test_a_portable_omegat_gets_the_plugin_in_its_own_settings(setup, tmp_path, name, text):
    stick = write_omegat(tmp_path.resolve() / "stick")
    (stick / name).parent.mkdir(exist_ok=True)
    (stick / name).write_text(text, encoding="utf-8")
    assert "Ready" in setup("--omegat", stick)
    assert omegat.folders() == [stick / "my settings"]


def test_a_folder_with_no_omegat_is_named(setup, tmp_path):
    (tmp_path / "OmegaT.jar").write_text("<html>", encoding="utf-8")
    assert f"{tmp_path}: holds no OmegaT" in setup("--omegat", tmp_path, code=1)


def test_flathubs_omegat_is_ready_once_it_may_read_the_data_folder(
    setup, tmp_path, monkeypatch, private_home
):
    write_omegat(tmp_path / "app" / "files", jar="share/omegat/OmegaT.jar")
    answers = {
        "--show-location": f"{tmp_path / 'app'}\n",
        f"--file-access={private_home}": "hidden\n",
    }
    monkeypatch.setattr(omegat_programs, "run_tool", lambda *words: answers[words[2]])

    said = setup(code=command.NEEDS_A_STEP)
    assert "Ready" not in said
    [(_, remedy)] = omegat.problems()
    assert remedy in said
    assert shlex.split(remedy)[3:] == [f"--filesystem={private_home}:ro", "org.omegat.OmegaT"]
    note = json.loads((omegat_programs.flatpak_folder() / "paramatch.json").read_bytes())
    assert note == {"home": str(private_home), "sandboxed": True}

    answers[f"--file-access={private_home}"] = "read-only\n"
    assert "Ready, for OmegaT 6.0.1 from Flathub" in setup()


def test_it_is_not_ready_if_the_daemon_fails_its_test(setup, user, monkeypatch):
    def fail():
        raise DaemonError("no answer")

    write_omegat(user / "OmegaT")
    monkeypatch.setattr(command, "_check", fail)
    assert "Ready" not in setup(code=3)
