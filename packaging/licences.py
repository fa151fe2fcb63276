"""The licences of everything inside a download, gathered in one folder with an index."""

import shutil
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from engine import zig_folder
from runtime import Package
from targets import SOURCE, Target

_DEBIAN_DOCS = Path("/usr/share/doc")
_LICENCE_NAMES = ("licen", "copying", "notice", "authors")
Part = tuple[str, str, list[Path]]
"""Its name and version, its licence, and the files or folders that hold the terms."""


def gather(target: Target, packages: list[Package]) -> None:
    parts = [
        *_own_parts(),
        *map(_conda_package, packages),
        *map(_library, distributions(path=[str(target.site_packages)])),
        *_linked_in(target),
    ]
    lines = []
    for name, licence, texts in sorted(parts, key=lambda part: part[0].casefold()):
        folder = target.licences / name
        folder.mkdir(parents=True)
        for text in texts:
            if text.is_dir():
                shutil.copytree(text, folder / text.name, dirs_exist_ok=True)
            else:
                shutil.copy(text, folder)
        lines.append(f"{name}: {licence}\n")
    heading = "What this download holds. Each part's terms are in the folder of its name.\n\n"
    (target.licences / "README.txt").write_text(heading + "".join(lines), encoding="utf-8")


def _own_parts() -> Iterator[Part]:
    plugin = SOURCE / "omegat-plugin"
    with_source = [plugin / "LICENSE", plugin / "pom.xml", plugin / "src"]
    yield "paramatch's OmegaT plugin", "GPL-3.0-or-later, with its source", with_source
    yield "Gson", "Apache-2.0, inside the plugin", [SOURCE / "LICENSE"]
    for notice in sorted((SOURCE / "bridge" / "paramatch").rglob("NOTICE*")):
        place = notice.parent.relative_to(SOURCE / "bridge")
        yield f"data in {'.'.join(place.parts)}", "see its notice", [notice]
    yield _library(Distribution.from_name("pybind11"))


def _conda_package(package: Package) -> Part:
    texts = package.folder / "info" / "licenses"
    if not texts.is_dir():  # SQLite is in the public domain
        texts = texts.with_name("about.json")
    return f"{package.name} {package.version}", package.licence, [texts]


def _library(library: Distribution) -> Part:
    fields = library.metadata
    classifiers = [line for line in fields.get_all("Classifier", []) if line.startswith("License")]
    named = [
        *fields.get_all("License-Expression", []),
        *(line.rpartition(" :: ")[2] for line in classifiers),
        *(text.partition("\n")[0] for text in fields.get_all("License", [])),
    ]
    record = next(Path(str(library.locate_file(""))).glob(_record_folder(library)))
    texts = [path for path in record.iterdir() if path.name.casefold().startswith(_LICENCE_NAMES)]
    # A few wheels carry no text; their metadata names the licence and the authors.
    texts = texts or [record / "METADATA"]
    return f"{library.name} {library.version}", next(iter(named), "see its folder"), texts


def _record_folder(library: Distribution) -> str:
    files = (file for file in library.files or () if file.name == "METADATA")
    return next((file.parent.name for file in files), f"{library.name}-*.dist-info")


def _linked_in(target: Target) -> Iterator[Part]:
    """The compiler's runtime, which is linked into the modules, and the installer's own code."""
    if target.is_windows:
        for name, licence, package in [
            ("GCC runtime", "GPL-3.0-or-later WITH GCC-exception-3.1", "gcc-mingw-w64-base"),
            ("MinGW-w64 runtime", "ZPL-2.1, MIT and public domain", "mingw-w64-common"),
            ("NSIS", "Zlib", "nsis"),
        ]:
            yield name, licence, [_DEBIAN_DOCS / package / "copyright"]
    else:
        for name in ("libcxx", "libcxxabi", "libunwind"):
            text = zig_folder() / "lib" / name / "LICENSE.TXT"
            yield name, "Apache-2.0 WITH LLVM-exception", [text]
        yield "Zig runtime", "MIT", [zig_folder() / "LICENSE"]
