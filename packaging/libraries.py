"""The Python libraries inside a download."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from targets import OLDEST_MACOS, PYTHON, SOURCE, Target

# distlib makes the `paramatch` command, and pip installs an extra.
_FOR_INSTALLING = ["distlib", "pip"]
_UNUSED = ["bin", "numpy/**/tests", "numpy/_core/include", "lxml/includes/*/", "**/__pycache__"]


def install(target: Target) -> None:
    dependencies = ["-r", str(SOURCE / "pyproject.toml")]
    install_for(target, target.site_packages, [*dependencies, *_FOR_INSTALLING])
    for pattern in _UNUSED:
        for folder in list(target.site_packages.glob(pattern)):
            shutil.rmtree(folder)


def install_for(target: Target, folder: Path, requirements: list[str]) -> None:
    """uv, unlike pip, judges each requirement's markers for the target and not for this system."""
    subprocess.run(
        [
            *(sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable),
            *("--python-version", PYTHON, "--python-platform", target.uv_platform),
            # jsonrpcserver is pure Python, and has no wheel.
            *("--only-binary", ":all:", "--no-binary", "jsonrpcserver"),
            *("--link-mode", "copy", "--target", str(folder), *requirements),
        ],
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        check=True,
    )
