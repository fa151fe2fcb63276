"""The installer's whole life under Wine, for a user with nothing else installed."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from paramatch import __version__
from tests.downloads import building
from tests.downloads.building import CORPUS, QUERY, REPAIRED, SOURCE, WORK
from tests.downloads.wine import new_windows
from tests.server.running import wait_for

pytestmark = pytest.mark.windows

APP_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\paramatch"
RUN_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run"
HOLD_OPEN = "import sys; file = open(sys.argv[1]); print('held', flush=True); sys.stdin.read()"
TESTED_FOLDERS = ["memory", "server", "formats", "system"]


class Translator:
    def __init__(self, windows, installer):
        self.windows, self.installer = windows, installer
        self.root = windows.user / "AppData" / "Local" / "Programs" / "paramatch"
        self.data = windows.user / "AppData" / "Local" / "paramatch"
        self.jar = windows.user / "AppData/Roaming/OmegaT/plugins/paramatch-omegat.jar"

    def install(self, code=0):
        """Return its report, which pytest also shows if the installer ends otherwise."""
        file = self.windows.temporary_folder() / "paramatch-installer.txt"
        file.unlink(missing_ok=True)
        try:
            self.windows.run(self.installer, "/S", code=code)
        finally:
            report = file.read_text(encoding="utf-16") if file.exists() else "There is no report."
            print(report)
        return report

    def paramatch(self, *arguments):
        return self.windows.run(self.root / "bin" / "paramatch.exe", *arguments)

    def program(self):
        [only] = self.root.glob("version-*")
        return only

    def daemon_pid(self):
        return json.loads((self.data / "daemon.json").read_bytes())["pid"]

    def registry(self, key):
        return self.windows.run("reg", "query", key, code=None)


@pytest.fixture(scope="module")
def installer():
    tools = ("wine", "makensis", "x86_64-w64-mingw32-g++-posix", "micromamba", "javac")
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        pytest.fail(f"these tests need {', '.join(missing)}")
    return building.download("windows", ".exe")


@pytest.fixture(scope="module")
def java():
    folder = WORK / "windows-java"
    program = folder / "Library" / "lib" / "jvm" / "bin" / "java.exe"
    if not program.exists():
        create = ["micromamba", "create", "-q", "-y", "-p", folder, "--platform", "win-64"]
        subprocess.run([*create, "-c", "conda-forge", "--no-deps", "openjdk=17"], check=True)
    return program


@pytest.fixture(scope="module")
def translator(installer, tmp_path_factory):
    """Has installed paramatch, and has a memory that it has learned from."""
    c_library = WORK / "windows" / "python" / "ucrtbase.dll"
    with new_windows(tmp_path_factory.mktemp("wine"), c_library) as windows:
        translator = Translator(windows, installer)
        translator.install()
        file = building.write_corpus(windows.user / "Mémoire été.tsv")
        translator.paramatch("memory", "create", "mine", "--source-lang=en", "--target-lang=fr")
        translator.paramatch("memory", "import", "mine", file)
        translator.paramatch("memory", "learn", "mine")
        yield translator


def test_the_installer_is_small(installer):
    assert installer.stat().st_size < 60_000_000


def test_it_is_an_installed_app_that_starts_at_login_and_is_well(translator):
    assert __version__ in translator.registry(APP_KEY)
    assert rf"{translator.program().name}\pythonw.exe" in translator.registry(RUN_KEY)
    assert r"Programs\paramatch\bin" in translator.registry(r"HKCU\Environment")
    assert "All is well" in translator.paramatch("doctor")


def test_each_library_comes_with_its_licence(translator):
    licences = translator.program() / "licences"
    listed = {folder.name.split()[0] for folder in licences.iterdir() if any(folder.glob("*"))}
    assert listed >= {"paramatch", "python", "openssl", "numpy", "lxml", "pybind11", "GCC", "NSIS"}


def test_the_plugins_client_starts_the_daemon_and_gets_a_repaired_match(translator, java, tmp_path):
    client = Path(__file__).with_name("PluginClient.java")
    javac = ["javac", "--release", "11", "-cp", translator.jar, "-d", tmp_path]
    subprocess.run([*javac, client], check=True)
    translator.paramatch("stop")
    class_path = ";".join(map(translator.windows.path, [tmp_path, translator.jar]))
    said = translator.windows.run(java, "-cp", class_path, client.stem, "mine", QUERY)
    assert said == REPAIRED


def test_an_upgrade_replaces_a_running_daemon(translator):
    translator.paramatch("start")
    old_program, old_daemon = translator.program(), translator.daemon_pid()
    translator.install()
    assert translator.program() != old_program
    assert translator.daemon_pid() != old_daemon
    assert translator.program().name in translator.registry(RUN_KEY)
    assert REPAIRED in translator.paramatch("match", "--memory", "mine", "--json", QUERY)


def test_an_upgrade_that_fails_leaves_the_old_version_working(translator):
    """OmegaT is open, and so its plugin, which is of another version, cannot be replaced."""
    program, plugin = translator.program(), translator.jar.read_bytes()
    with zipfile.ZipFile(translator.jar, "a") as jar:
        jar.writestr("older", "")
    with translator.windows.start(program / "python.exe", "-c", HOLD_OPEN, translator.jar) as held:
        assert held.stdout.readline().strip() == b"held"
        assert translator.jar.name in translator.install(code=1)
    translator.jar.write_bytes(plugin)
    assert translator.program() == program
    assert "All is well" in translator.paramatch("doctor")


def test_the_python_tests_pass(translator, tmp_path):
    program = shutil.copytree(translator.program(), tmp_path / "program")
    install = "import libraries, sys, targets; libraries.install_for(targets.TARGETS['windows'], "
    install += "sys.argv[1], ['pytest', 'hypothesis', 'psutil'])"
    site = program / "Lib" / "site-packages"
    subprocess.run([sys.executable, "-c", install, site], cwd=SOURCE / "packaging", check=True)
    folders = [f"tests/{name}" for name in TESTED_FOLDERS]
    command = [program / "python.exe", "-m", "pytest", "-q", "-p", "no:cacheprovider", *folders]
    print(translator.windows.run(*command, cwd=SOURCE))


def test_uninstalling_keeps_the_memories_whole(translator, tmp_path):
    translator.paramatch("start")
    translator.windows.run(translator.root / "uninstall.exe", "/S")
    wait_for(lambda: not translator.root.exists())  # it goes on as a copy of itself
    wait_for(lambda: "DisplayName" not in translator.registry(APP_KEY))
    assert "paramatch" not in translator.registry(RUN_KEY)
    assert "paramatch" not in translator.registry(r"HKCU\Environment")
    assert not translator.jar.exists()
    assert not (translator.data / "daemon.json").exists()

    exported = tmp_path / "kept.tsv"
    export = [sys.executable, "-m", "paramatch", "memory", "export", "mine", exported]
    subprocess.run(export, env={"PARAMATCH_HOME": str(translator.data)}, check=True)
    assert building.read_corpus(exported) == CORPUS
