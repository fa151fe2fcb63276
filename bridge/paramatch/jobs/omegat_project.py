"""An OmegaT project's files: those to translate, and the memories that OmegaT would consult."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from paramatch.errors import FileError
from paramatch.formats import is_readable
from paramatch.formats.streams import file_errors, inner_suffix, is_hidden
from paramatch.languages import normalise

PROJECT_FILE = "omegat.project"
OWN_RULES = ("filters.xml", "segmentation.conf", "segmentation.srx")

_PENALTY = re.compile(r"penalty-([0-9]+)")
_LITTER = ("thumbs.db", "desktop.ini")
_DEFAULT_EXCLUDES = (
    *(f"**/{folder}/**" for folder in (".svn", "CVS", ".cvs", ".git", ".hg", ".repositories")),
    *("**/desktop.ini", "**/Thumbs.db", "**/.DS_Store", "**/~$*"),
)
_WILDCARDS = {
    "/**/": "(?:/|/.*/)",
    "/**": "(?:/.*)?",
    "**/": "(?:.*/)?",
    "**": ".*",
    "*": "[^/]*",
    "?": "[^/]",
}


@dataclass(frozen=True, slots=True)
class Project:
    folder: Path
    source_lang: str
    target_lang: str
    source_folder: Path
    tm_folder: Path
    split_sentences: bool
    excludes: tuple[str, ...] = _DEFAULT_EXCLUDES
    """Masks of the source files that are not translated."""

    @property
    def saved_translations(self) -> Path:
        return self.folder / "omegat" / "project_save.tmx"

    def source_files(self) -> list[Path]:
        masks = [_mask_pattern(mask) for mask in self.excludes]

        def is_excluded(path: Path) -> bool:
            inside = f"/{path.relative_to(self.source_folder).as_posix()}"
            return is_hidden(path.name) or any(mask.fullmatch(inside) for mask in masks)

        return sorted(path for path in _walk(self.source_folder) if not is_excluded(path))

    def tm_files(self) -> dict[int, list[Path]]:
        """By penalty. As in OmegaT, that is the first `penalty-NNN` anywhere in the path."""
        by_penalty = defaultdict(list)
        for path in filter(is_readable, files_below(self.tm_folder)):
            is_memory = inner_suffix(path) != ".txt"  # a read-me, as like as not
            if is_memory and path.relative_to(self.tm_folder).parts[0] != "tmx2source":
                penalty = _PENALTY.search(os.path.normpath(path.absolute()))
                by_penalty[min(int(penalty[1]), 100) if penalty else 0].append(path)
        return dict(by_penalty)

    def memory_files(self) -> dict[int, list[Path]]:
        """Those in `tm/`, and the project's own translations."""
        by_penalty = self.tm_files()
        if self.saved_translations.is_file():
            by_penalty.setdefault(0, []).append(self.saved_translations)
        return by_penalty


def is_project(path: Path) -> bool:
    return path.name == PROJECT_FILE or (path / PROJECT_FILE).is_file()


def open_project(path: Path) -> Project:
    file = path if path.name == PROJECT_FILE else path / PROJECT_FILE
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True)
    try:
        with file_errors(file):
            root = etree.fromstring(file.read_bytes(), parser)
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
    masks = root.find("project/source_dir_excludes")
    excludes = _DEFAULT_EXCLUDES if masks is None else tuple(filter(None, (m.text for m in masks)))
    return Project(file.parent, *languages, folder("source"), folder("tm"), split, excludes)


def files_below(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in _walk(folder)
        if not (is_hidden(path.name) or path.name.lower() in _LITTER)
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def _walk(folder: Path) -> Iterator[Path]:
    """Links are followed, but no folder is entered twice."""
    entered = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := Path(parent).resolve()) in entered:
            folders.clear()
            continue
        entered.add(real)
        folders.sort()
        yield from (path for name in names if (path := Path(parent, name)).is_file())


def _mask_pattern(mask: str) -> re.Pattern[str]:
    """A mask that does not start at the top holds at any depth. One for a folder holds below it."""
    whole = ("" if mask.startswith("/") else "**/") + mask + ("**" if mask.endswith("/") else "")
    parts = re.split(f"({'|'.join(map(re.escape, _WILDCARDS))})", whole)
    return re.compile("".join(_WILDCARDS.get(part) or re.escape(part) for part in parts), re.DOTALL)
