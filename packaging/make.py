"""Builds a download for translators, on Linux. See docs/installing.md for what it needs."""

import argparse
import shutil
import subprocess
from pathlib import Path

import archives
import engine
import libraries
import licences
import runtime
from targets import PACKAGING, SOURCE, TARGETS, Target

PLUGIN = SOURCE / "omegat-plugin"


def make(target: Target, folder: Path) -> Path:
    runtime.fetch(target)
    engine.compile_modules(target)
    shutil.rmtree(target.program, ignore_errors=True)
    packages = runtime.copy(target)
    libraries.install(target)
    version = engine.install(target)
    shutil.copy(PACKAGING / "payload" / "install.py", target.program)
    licences.gather(target, packages)
    folder.mkdir(parents=True, exist_ok=True)
    pack = archives.windows_installer if target.is_windows else archives.archive
    return pack(target, version, folder)


def build_plugin() -> None:
    """Unless the jar is newer than all that it is made from."""
    jar = PLUGIN / "target" / "paramatch-omegat.jar"
    sources = [PLUGIN / "pom.xml", *(PLUGIN / "src" / "main").rglob("*")]
    if not jar.is_file() or jar.stat().st_mtime < max(path.stat().st_mtime for path in sources):
        subprocess.run(["mvn", "-B", "-q", "-DskipTests", "package"], cwd=PLUGIN, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="+", choices=TARGETS)
    parser.add_argument("--output", type=Path, default=SOURCE / "dist", metavar="FOLDER")
    args = parser.parse_args()
    try:
        build_plugin()
        for name in args.targets:
            download = make(TARGETS[name], args.output.absolute())
            print(f"{download} ({download.stat().st_size / 1e6:.1f} MB)")
    except (FileNotFoundError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"The download was not built: {error}") from error


if __name__ == "__main__":
    main()
