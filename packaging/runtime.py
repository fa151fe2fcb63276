"""The Python inside a download: conda-forge's build, less what paramatch never loads."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from targets import PYTHON, Target

# The packages whose shared libraries Python's own modules load.
_LIBRARIES = {
    "bzip2",
    "libexpat",
    "libffi",
    "liblzma",
    "libsqlite",
    "libuuid",
    "libzlib",
    "openssl",
    "vc14_runtime",
    "xz",
}
_SHARED_LIBRARY = re.compile(r"(Library/bin/[^/]+\.dll|lib/[^/]+\.(dylib|so[.\d]*))")
_UNUSED_LIBRARY = re.compile(r"concrt|vcamp|vccorlib|vcomp|msvcp140_|_threads")
_BESIDE_PYTHON = re.compile(r"vcruntime|msvcp|zlib")
_INTERPRETER = re.compile(
    rf"pythonw?\.exe|python3\d*\.dll|DLLs/.*\.pyd|Lib/.*|bin/python{PYTHON}|lib/python{PYTHON}/.*"
)
_UNUSED_MODULE = re.compile(
    r"/(__pycache__|config-3[^/]*|curses|distutils|ensurepip|idlelib|lib2to3|pydoc_data|test|"
    r"tkinter|turtledemo|venv)/|/(_crypt|_ctypes_test|_curses|_test|_tkinter|nis\.|readline\.|xx)"
)


@dataclass(frozen=True, slots=True)
class Package:
    name: str
    version: str
    licence: str
    folder: Path


def fetch(target: Target) -> None:
    if (target.environment / "conda-meta").is_dir():
        return
    subprocess.run(
        [
            *("micromamba", "create", "--quiet", "--yes", "--prefix", target.environment),
            *("--platform", target.conda_platform, "--override-channels", "-c", "conda-forge"),
            f"python={PYTHON}",
        ],
        check=True,
    )


def copy(target: Target) -> list[Package]:
    """Put Python in the program folder, and return the packages that it came from."""
    used = []
    for package in _packages(target):
        if package.name == "python" or package.name in _LIBRARIES:
            used.append(package)
            for name, destination in _wanted(package):
                path = target.program / destination
                path.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(package.folder / name, path, follow_symlinks=False)
    _isolate(target)
    return used


def _packages(target: Target) -> Iterator[Package]:
    """As downloaded: installing writes this machine's paths into files, and breaks signatures."""
    for path in sorted((target.environment / "conda-meta").glob("*.json")):
        record = json.loads(path.read_bytes())
        folder = Path(record["extracted_package_dir"])
        yield Package(record["name"], record["version"], record["license"], folder)


def _wanted(package: Package) -> Iterator[tuple[str, str]]:
    for entry in json.loads((package.folder / "info" / "paths.json").read_bytes())["paths"]:
        name = entry["_path"]
        if package.name == "python":
            if _INTERPRETER.fullmatch(name) and not _UNUSED_MODULE.search(name):
                yield name, name
        elif _SHARED_LIBRARY.fullmatch(name) and not _UNUSED_LIBRARY.search(name):
            # Windows looks beside the program and beside the module that needs the library.
            folder = "" if _BESIDE_PYTHON.search(name) else "DLLs/"
            yield name, name.replace("Library/bin/", folder)


def _isolate(target: Target) -> None:
    """With a ._pth file, Python ignores PYTHONPATH, PYTHONHOME and the user's own packages."""
    if target.is_windows:
        file = target.program / f"python{PYTHON.replace('.', '')}._pth"
        folders = ["Lib", "DLLs", "Lib/site-packages"]
    else:
        file = target.program / "bin" / f"python{PYTHON}._pth"
        library = f"lib/python{PYTHON}"
        folders = [f"../{library}{inner}" for inner in ("", "/lib-dynload", "/site-packages")]
        folders.append(f"{library}/site-packages")  # where pip then puts an extra
    file.write_text("".join(f"{folder}\n" for folder in folders), encoding="ascii")
