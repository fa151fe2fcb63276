"""The file that a translator downloads: an installer, or an archive with a script in it."""

import io
import subprocess
import tarfile
from pathlib import Path

from targets import PACKAGING, PYTHON, Target


def windows_installer(target: Target, version: str, folder: Path) -> Path:
    output = folder / f"paramatch-{version}-windows.exe"
    size = sum(path.stat().st_size for path in target.program.rglob("*"))
    values = {
        "VERSION": version,
        "PROGRAM": target.program,
        "KILOBYTES": size // 1024,
        "OUTPUT": output,
    }
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    script = str(PACKAGING / "payload" / "installer.nsi")
    command = ["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *definitions, script]
    subprocess.run(command, check=True)
    return output


def archive(target: Target, version: str, folder: Path) -> Path:
    name = f"paramatch-{version}-{target.name}"
    script = (PACKAGING / "payload" / "install.sh").read_text(encoding="utf-8")
    for key, value in {"VERSION": version, "PYTHON": PYTHON, "SYSTEM": target.system}.items():
        script = script.replace(f"@{key}@", value)
    # The Finder opens a .command in a terminal.
    opened = "install.sh" if target.name == "linux" else "Install paramatch.command"
    output = folder / f"{name}.tar.gz"
    with tarfile.open(output, "w:gz", compresslevel=6) as tar:
        entry = tarfile.TarInfo(f"{name}/{opened}")
        entry.size, entry.mode = len(script.encode()), 0o755
        entry.mtime = int(target.program.stat().st_mtime)
        tar.addfile(entry, io.BytesIO(script.encode()))
        tar.add(target.program, f"{name}/program", filter=_without_owner)
    return output


def _without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    return entry
