"""Finding the OmegaTs on this computer: their versions, their Java and their settings' folders."""

import os
import re
import shlex
import shutil
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from paramatch.errors import FileError
from paramatch.system.home import home
from paramatch.system.login.launcher import run_tool

FLATPAK = "org.omegat.OmegaT"
PREFERENCES = "omegat.prefs"
OLDEST_OMEGAT = (5, 8)
OLDEST_JAVA = 11

# From an installation's folder to its jar, and from the jar's folder to the Java that came with it.
_JARS = ["OmegaT.jar", "*/OmegaT.jar", "*/*/OmegaT.jar", "*.app/Contents/Java/OmegaT.jar"]
_JAVAS = ["jre/release", "../runtime/release", "../PlugIns/*/Contents/Home/release"]
_LAUNCHERS = {".bat", ".cmd", ".command", ".sh"}
_CONFIG_OPTION = re.compile(r"""--config-dir=("[^"\n]+"|'[^'\n]+'|[^\s"']+)""")
_LAUNCHER_BYTES = 1 << 16


@dataclass(frozen=True, slots=True)
class Program:
    folder: Path
    version: tuple[int, ...]
    java: int | None
    """None if it has no Java of its own, and the system's does not say its version."""
    config_folders: tuple[Path, ...]
    is_flatpak: bool = False

    def __str__(self) -> str:
        place = "from Flathub" if self.is_flatpak else f"in {self.folder}"
        return f"OmegaT {'.'.join(map(str, self.version))} {place}"

    def too_old(self) -> str | None:
        """Why it cannot load the plugin."""
        if self.version < OLDEST_OMEGAT:
            return f"{self} is too old for the plugin"
        if self.java is not None and self.java < OLDEST_JAVA:
            return f"{self} runs on Java {self.java}, and the plugin needs Java {OLDEST_JAVA}"
        return None


def default_folder() -> Path:
    """Where OmegaT looks. It goes by the home folder, and not by APPDATA or XDG variables."""
    by_system = {"win32": "AppData/Roaming/OmegaT", "darwin": "Library/Preferences/OmegaT"}
    return Path.home() / by_system.get(sys.platform, ".omegat")


def flatpak_folder() -> Path:
    return Path.home() / ".var" / "app" / FLATPAK / "config"


def flatpak_permission() -> str | None:
    """The command that lets Flathub's OmegaT read where the daemon listens, unless it may."""
    access = run_tool("flatpak", "info", f"--file-access={home()}", FLATPAK) or ""
    if access.strip() in ("read-only", "read-write"):
        return None
    return shlex.join(["flatpak", "override", "--user", f"--filesystem={home()}:ro", FLATPAK])


def find() -> list[Program]:
    """Those in the usual places, and in folders named after OmegaT where people unpack things."""
    found: dict[Path, Program] = {}
    for place in _places():
        for folder in _glob(place, "*"):
            if "omegat" in folder.name.casefold() and not folder.name.startswith("."):
                found |= {program.folder: program for program in _within(folder)}
    return [*found.values(), *_flatpak()]


def at(folder: Path) -> list[Program]:
    if programs := list(_within(folder)):
        return programs
    raise FileError(folder, "holds no OmegaT: name the folder that OmegaT.jar is in")


def _places() -> list[Path]:
    user = Path.home()
    if sys.platform == "darwin":  # macOS would ask the user about a look at Documents and the like
        return [Path("/Applications"), user / "Applications", user]
    own = [
        user,
        platformdirs.user_desktop_path(),
        platformdirs.user_documents_path(),
        platformdirs.user_downloads_path(),
    ]
    if sys.platform == "win32":
        programs = (os.environ.get(name) for name in ("PROGRAMFILES", "PROGRAMFILES(X86)"))
        others = [user / "AppData/Local/Programs", Path(user.anchor)]
        return [*map(Path, filter(None, programs)), *others, *own]
    shared = ["/opt", "/usr/lib", "/usr/local", "/usr/share", "/usr/share/java"]
    return [*map(Path, shared), user / "Applications", *own]


def _within(folder: Path) -> Iterator[Program]:
    for pattern in _JARS:
        for jar in _glob(folder, pattern):
            if version := _omegat_version(jar):
                jar_folder = jar.resolve().parent
                javas = [file for name in _JAVAS for file in _glob(jar_folder, name)]
                java = _java_version(javas[0] if javas else _system_java())
                own = _portable_folders(folder) + _portable_folders(jar_folder)
                config_folders = tuple(dict.fromkeys(own)) or (default_folder(),)
                yield Program(jar_folder, version, java, config_folders)


def _flatpak() -> Iterator[Program]:
    if location := run_tool("flatpak", "info", "--show-location", FLATPAK):
        files = Path(location.strip(), "files")
        if version := _omegat_version(files / "share" / "omegat" / "OmegaT.jar"):
            java = _java_version(files / "jre" / "release")
            yield Program(files, version, java, (flatpak_folder(),), is_flatpak=True)


def _portable_folders(folder: Path) -> list[Path]:
    """Settings that are kept beside the program, or that a script beside it names."""
    found = [file.parent for name in (".", "*") for file in _glob(folder, f"{name}/{PREFERENCES}")]
    for script in _glob(folder, "*"):
        if script.suffix.casefold() in _LAUNCHERS or script.name == "OmegaT":
            for value in _CONFIG_OPTION.findall(_beginning(script)):
                named = os.path.expandvars(value.strip("\"'").replace("%~dp0", f"{folder}/"))
                if not re.search("[$%`]", named):  # else only the script can tell
                    found.append(folder / Path(named).expanduser())
    return [path.resolve() for path in found]


def _omegat_version(jar: Path) -> tuple[int, ...]:
    try:
        with zipfile.ZipFile(jar) as archive:
            found = re.search(
                rb"^version=(\d+(\.\d+)*)", archive.read("org/omegat/Version.properties"), re.M
            )
    except (OSError, KeyError, zipfile.BadZipFile):
        return ()
    return tuple(map(int, found[1].split(b"."))) if found else ()


def _system_java() -> Path | None:
    java = shutil.which("java")
    if not java:
        return None
    # Java 8's development kit keeps the program one folder further down.
    releases = (folder / "release" for folder in Path(java).resolve().parents[1:3])
    return next((file for file in releases if file.is_file()), None)


def _java_version(release: Path | None) -> int | None:
    """Java 8 calls itself 1.8."""
    found = re.search(r'^JAVA_VERSION="(?:1\.)?(\d+)', _beginning(release) if release else "", re.M)
    return int(found[1]) if found else None


def _beginning(file: Path) -> str:
    try:
        with file.open(encoding="utf-8", errors="replace") as text:
            return text.read(_LAUNCHER_BYTES)
    except OSError:
        return ""


def _glob(folder: Path, pattern: str) -> list[Path]:
    try:
        return sorted(folder.glob(pattern))
    except OSError:
        return []
