"""Putting the plugin in OmegaT's configuration folder, and telling it where the daemon is."""

import json
import zipfile
from contextlib import suppress
from pathlib import Path

from paramatch.atomic import replacing
from paramatch.errors import FileError, MissingResourceError
from paramatch.system import daemon, omegat_programs
from paramatch.system.home import home
from paramatch.system.omegat_programs import Program, default_folder, flatpak_folder

JAR = "paramatch-omegat.jar"
_PLUGIN_CLASS = "paramatch/omegat/ParamatchPlugin.class"
_NOTE = "paramatch.json"
_FOLDERS = "omegat-folders.json"


def folders() -> list[Path]:
    """The configuration folders that the plugin was installed in."""
    try:
        return [Path(name) for name in json.loads((home() / _FOLDERS).read_bytes())]
    except (FileNotFoundError, ValueError, TypeError):
        return []


def pythons() -> list[Path]:
    """Those that the installed plugins start the daemon with."""
    found = []
    for folder in folders():
        with suppress(OSError, ValueError, LookupError, TypeError):
            found.append(Path(json.loads((folder / _NOTE).read_bytes())["start"][0]))
    return found


def bundled_jar() -> Path:
    """The jar in the wheel or, for an editable install, the one that Maven built."""
    here = Path(__file__).resolve().parent
    built = here.joinpath("../../../omegat-plugin/target", JAR).resolve()
    for jar in (here / JAR, built):
        if jar.is_file():
            return jar
    raise MissingResourceError(
        "this copy of paramatch was built without the OmegaT plugin. Install a download, which "
        "has it. Or, with a JDK and Maven, run `mvn -f omegat-plugin package` in the source "
        f"folder and then `paramatch setup --jar omegat-plugin/target/{JAR}`"
    )


def install(folder: Path, jar: Path) -> Path:
    """Return where the plugin now is. It replaces any other copy, whatever that is named."""
    if not _is_plugin(jar):
        raise FileError(jar, "is not the paramatch plugin" if jar.exists() else "is not there")
    content = jar.read_bytes()
    installed = folder / "plugins" / JAR
    installed.parent.mkdir(parents=True, exist_ok=True)
    if not installed.is_file() or installed.read_bytes() != content:
        # Removed first: a running OmegaT must not see its jar change, and Windows forbids it.
        _remove(installed)
        _write(installed, content)
    for copy in _copies(folder):
        if copy != installed:
            _remove(copy)
    _write(folder / _NOTE, _note(folder))
    _remember([*folders(), folder])
    return installed


def uninstall(folder: Path) -> bool:
    """Say whether there was a plugin."""
    copies = _copies(folder)
    for path in [*copies, folder / _NOTE]:
        _remove(path)
    _remove_pane(folder / "uiLayout.xml")
    _remember([known for known in folders() if known != folder])
    return bool(copies)


def problems() -> list[tuple[str, str]]:
    """What is wrong with the plugin, each with the command that mends it."""
    found = []
    for folder in folders() or [path for path in [default_folder()] if path.is_dir()]:
        installed, note = folder / "plugins" / JAR, folder / _NOTE
        if not _is_plugin(installed):
            found.append(f"the OmegaT plugin is not installed in {folder}")
        elif _is_outdated(installed):
            found.append(f"the OmegaT plugin in {folder} is from another version of paramatch")
        elif not note.is_file() or note.read_bytes() != _note(folder):
            found.append(f"the OmegaT plugin in {folder} looks for paramatch in another place")
    unmended = obstacles(_programs_in_use(), folders())
    return [*((problem, "paramatch setup") for problem in found), *unmended]


def obstacles(programs: list[Program], config_folders: list[Path]) -> list[tuple[str, str]]:
    """What only the user can mend before the plugin can reach the daemon, each with its remedy."""
    found = []
    causes = [program.too_old() for program in programs]
    if all(causes):  # an old copy beside a fit one is no obstacle
        remedy = (
            "install OmegaT 6.0 or later, then install paramatch again or type `paramatch setup`"
        )
        found += [(cause, remedy) for cause in causes if cause]
    if flatpak_folder() in config_folders and (command := omegat_programs.flatpak_permission()):
        found.append((f"Flathub's OmegaT is not allowed to read {home()}", command))
    return found


def _programs_in_use() -> list[Program]:
    """Those that read a folder with the plugin in it, or all of them if there is no such folder."""
    known = set(folders())
    return [p for p in omegat_programs.find() if not known or known & set(p.config_folders)]


def _remove_pane(layout_file: Path) -> None:
    """OmegaT resets a layout that names a pane which is not there."""
    from lxml import etree

    try:
        layout = etree.fromstring(layout_file.read_bytes())
    except (FileNotFoundError, etree.XMLSyntaxError):
        return
    panes = layout.findall(".//Dockable/Key[@dockName='PARAMATCH']/..")
    for pane in panes:
        group = next(pane.iterancestors())
        group.remove(pane)
        if group.tag in ("Split", "TabbedDockable") and len(group) == 1:
            next(group.iterancestors()).replace(group, group[0])
        elif group.tag == "Floating" and len(group) == 0:
            next(group.iterancestors()).remove(group)
    if panes:
        _write(layout_file, etree.tostring(layout))


def _is_outdated(installed: Path) -> bool:
    try:
        return installed.read_bytes() != bundled_jar().read_bytes()
    except MissingResourceError:
        return False


def _note(folder: Path) -> bytes:
    """OmegaT started from an icon has neither our PATH nor our variables."""
    note: dict[str, object] = {"home": str(home())}
    if folder == flatpak_folder():  # it sees none of this computer's programs or processes
        note["sandboxed"] = True
    else:
        paramatch = [daemon.command()[0], "-P", "-m", "paramatch"]
        note |= {"start": [*paramatch, "start"], "doctor": [*paramatch, "doctor"]}
    return json.dumps(note, indent=2).encode()


def _is_plugin(jar: Path) -> bool:
    try:
        with zipfile.ZipFile(jar) as archive:
            return _PLUGIN_CLASS in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return False


def _copies(folder: Path) -> list[Path]:
    return [jar for jar in (folder / "plugins").rglob("*.jar") if _is_plugin(jar)]


def _remember(known: list[Path]) -> None:
    _write(home() / _FOLDERS, json.dumps([str(path) for path in dict.fromkeys(known)]).encode())


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def _remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except PermissionError as error:
        raise FileError(path, "cannot be replaced; close OmegaT and try again") from error
