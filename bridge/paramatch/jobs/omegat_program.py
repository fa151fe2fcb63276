"""Has an installed OmegaT cut a project into segments."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from lxml import etree

from paramatch.errors import FileError
from paramatch.formats.streams import file_errors
from paramatch.jobs.documents import read_document
from paramatch.jobs.omegat_project import OWN_RULES, PROJECT_FILE, Project
from paramatch.jobs.segments import Document

_JARS = ("OmegaT.jar", "Contents/Java/OmegaT.jar")
_BUNDLED_JAVA = (
    *("jre/bin/java.exe", "jre/bin/java"),
    "Contents/PlugIns/jre.bundle/Contents/Home/bin/java",
)


def ask_omegat(project: Project, program: Path, config_folder: Path | None = None) -> Document:
    """The segments as OmegaT cuts them. It runs on a stand-in, so the project may be open."""
    launcher = _launcher(program)
    if config_folder is not None and not config_folder.is_dir():
        raise FileError(config_folder, "is not a folder")
    with tempfile.TemporaryDirectory(prefix="paramatch-") as scratch:
        stand_in, listed = Path(scratch, "project"), Path(scratch, "segments.tmx")
        _make_stand_in(project, stand_in)
        options = [
            "--mode=console-createpseudotranslatetmx",
            f"--pseudotranslatetmx={listed}",
            "--pseudotranslatetype=empty",
            *([f"--config-dir={config_folder.absolute()}"] if config_folder else []),
        ]
        with file_errors(launcher[0]):
            ran = subprocess.run(
                [*launcher, str(stand_in), *options],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                check=False,
            )
        if ran.returncode or not listed.exists():
            said = (ran.stderr or ran.stdout).decode(errors="replace").strip()[-500:]
            raise FileError(program, f"did not list the project's segments. It said: {said}")
        document = read_document(listed, project.source_lang)
    document.path, document.target_lang = project.source_folder, project.target_lang
    return document


def _launcher(program: Path) -> list[str]:
    """The jar is run where it can be found, since `OmegaT.exe` returns before OmegaT is done."""
    if not program.exists():
        return [str(program)]  # a name on the PATH
    real = program.resolve()
    home = real if real.is_dir() else real.parent
    home = next((folder for folder in (home, *home.parents) if folder.suffix == ".app"), home)
    is_jar = real.suffix.lower() == ".jar"
    jar = real if is_jar else _first_file(home, _JARS)
    if jar is None and real.is_dir():
        raise FileError(program, "holds no OmegaT.jar")
    # A script may set options of its own, and it does wait.
    if jar is None or not (is_jar or real.is_dir() or real.suffix.lower() == ".exe"):
        return [str(real)]
    return [str(_first_file(home, _BUNDLED_JAVA) or "java"), "-jar", str(jar)]


def _first_file(folder: Path, names: tuple[str, ...]) -> Path | None:
    return next((folder / name for name in names if (folder / name).is_file()), None)


def _make_stand_in(project: Project, folder: Path) -> None:
    for name in ("omegat", "target", "tm", "glossary", "dictionary"):
        (folder / name).mkdir(parents=True)
    for name in OWN_RULES:
        if (rules := project.folder / "omegat" / name).is_file():
            shutil.copy(rules, folder / "omegat")
    parser = etree.XMLParser(resolve_entities=False)
    root = etree.fromstring((project.folder / PROJECT_FILE).read_bytes(), parser)
    for element in root.findall("project/*"):
        if element.tag == "source_dir":
            element.text = str(project.source_folder.resolve())
        elif element.tag.endswith(("_dir", "_file")):
            element.text = "__DEFAULT__"
    etree.strip_elements(root, "repositories", "external_command")
    (folder / PROJECT_FILE).write_bytes(etree.tostring(root, encoding="utf-8"))
