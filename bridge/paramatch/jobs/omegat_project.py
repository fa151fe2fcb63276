"""An OmegaT project as a job: its source files, and the memories that OmegaT would consult."""

import re
import shutil
import subprocess
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from paramatch.errors import FileError
from paramatch.formats import is_readable
from paramatch.formats.streams import file_errors, inner_suffix, is_hidden
from paramatch.jobs.documents import PO_SUFFIXES, SUFFIXES, read_document
from paramatch.jobs.prose import PLAIN_SUFFIXES
from paramatch.jobs.segments import Document
from paramatch.languages import normalise

PROJECT_FILE = "omegat.project"

_PENALTY = re.compile(r"penalty-(\d+)")
_OWN_RULES = ("filters.xml", "segmentation.conf", "segmentation.srx")
_LITTER = ("thumbs.db", "desktop.ini")


@dataclass(frozen=True, slots=True)
class Project:
    folder: Path
    source_lang: str
    target_lang: str
    source_folder: Path
    tm_folder: Path
    split_sentences: bool

    def source_files(self) -> list[Path]:
        return files_below(self.source_folder)

    def memory_files(self) -> dict[int, list[Path]]:
        """The project's own translations and those in `tm/`, by penalty."""
        by_penalty = defaultdict(list)
        if (saved := self.folder / "omegat" / "project_save.tmx").is_file():
            by_penalty[0].append(saved)
        for path in filter(is_readable, files_below(self.tm_folder)):
            inside = path.relative_to(self.tm_folder)
            if inside.parts[0] != "tmx2source":
                penalty = _PENALTY.search(inside.as_posix())
                by_penalty[min(int(penalty[1]), 100) if penalty else 0].append(path)
        return dict(by_penalty)


def is_project(path: Path) -> bool:
    return path.name == PROJECT_FILE or (path / PROJECT_FILE).is_file()


def open_project(path: Path) -> Project:
    file = path if path.name == PROJECT_FILE else path / PROJECT_FILE
    try:
        with file_errors(file):
            root = etree.fromstring(file.read_bytes(), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise FileError(file, f"damaged XML: {error.msg}", error.lineno) from None

    def setting(name: str) -> str:
        return (root.findtext(f"project/{name}") or "").strip()

    def folder(name: str) -> Path:
        value = setting(f"{name}_dir").replace("\\", "/")
        return file.parent / (value.replace("__DEFAULT__", name) or name)

    if not setting("source_lang") or not setting("target_lang"):
        raise FileError(file, "does not name the project's languages")
    languages = normalise(setting("source_lang")), normalise(setting("target_lang"))
    split = setting("sentence_seg") == "true"
    return Project(file.parent, *languages, folder("source"), folder("tm"), split)


def files_below(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not (is_hidden(path.name) or path.name.lower() in _LITTER)
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def read_sources(project: Project) -> list[Document]:
    """A file that only OmegaT can read is an error, since a quote without it would be too low."""
    files = project.source_files()
    if not files:
        raise FileError(project.source_folder, "holds no file to translate")
    for path in files:
        if inner_suffix(path) not in SUFFIXES:
            raise FileError(path, "only OmegaT reads this format: name its program with --omegat")
    documents = [
        read_document(
            path, project.source_lang, split_sentences=project.split_sentences, wrapped_text=True
        )
        for path in files
    ]
    if any(inner_suffix(path) not in (*PLAIN_SUFFIXES, *PO_SUFFIXES) for path in files):
        documents[0].warnings.append(
            "OmegaT may cut and tag these files a little differently; --omegat asks it"
        )
    return documents


def ask_omegat(project: Project, program: Path) -> Document:
    """The segments as OmegaT cuts them. It runs on a stand-in, so the project may be open."""
    command = str(program.absolute() if program.exists() else program)
    launcher = ["java", "-jar", command] if program.suffix == ".jar" else [command]
    with tempfile.TemporaryDirectory(prefix="paramatch-") as scratch:
        stand_in, listed = Path(scratch, "project"), Path(scratch, "segments.tmx")
        _make_stand_in(project, stand_in)
        options = [
            "--mode=console-createpseudotranslatetmx",
            f"--pseudotranslatetmx={listed}",
            "--pseudotranslatetype=empty",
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


def _make_stand_in(project: Project, folder: Path) -> None:
    for name in ("omegat", "target", "tm", "glossary", "dictionary"):
        (folder / name).mkdir(parents=True)
    for name in _OWN_RULES:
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
