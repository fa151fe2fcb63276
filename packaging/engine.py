"""paramatch itself, compiled for a target by the project's own CMake."""

import contextlib
import importlib.util
import shutil
import subprocess
from importlib.metadata import PathDistribution
from pathlib import Path

import pybind11
from scikit_build_core.build import prepare_metadata_for_build_wheel

from targets import PACKAGING, PYTHON, SOURCE, Target


def compile_modules(target: Target) -> None:
    settings = {
        "CMAKE_BUILD_TYPE": "Release",
        "CMAKE_INTERPROCEDURAL_OPTIMIZATION": "OFF",
        "CMAKE_STRIP": "",  # the linker strips
        "PARAMATCH_WERROR": "ON",
        "PYBIND11_USE_CROSSCOMPILING": "ON",
        "PYTHON_IS_DEBUG": "OFF",
        "PYTHON_MODULE_DEBUG_POSTFIX": "",
        "pybind11_DIR": pybind11.get_cmake_dir(),
        **(_windows_settings(target) if target.is_windows else _zig_settings(target)),
    }
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    build = target.work / "cmake"
    configure = ["cmake", "-S", str(SOURCE), "-B", str(build), "-G", "Ninja", *definitions]
    subprocess.run(configure, check=True)
    subprocess.run(["cmake", "--build", build], check=True)


def install(target: Target) -> str:
    """Lay it out as its wheel would be installed, and return its version."""
    site = target.site_packages
    built_here = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
    shutil.copytree(SOURCE / "bridge" / "paramatch", site / "paramatch", ignore=built_here)
    subprocess.run(["cmake", "--install", target.work / "cmake", "--prefix", site], check=True)
    with contextlib.chdir(SOURCE):
        return PathDistribution(site / prepare_metadata_for_build_wheel(str(site))).version


def zig_folder() -> Path:
    found = importlib.util.find_spec("ziglang")
    if not found or not found.origin:
        raise SystemExit("This download is compiled by Zig: pip install ziglang")
    return Path(found.origin).parent


def _windows_settings(target: Target) -> dict[str, str | Path]:
    return {
        "CMAKE_TOOLCHAIN_FILE": PACKAGING / "toolchains" / "windows.cmake",
        "PYTHON_MODULE_EXTENSION": ".pyd",
        "Python_INCLUDE_DIR": target.environment / "include",
        "Python_LIBRARY": target.environment / "libs" / f"python{PYTHON.replace('.', '')}.lib",
    }


def _zig_settings(target: Target) -> dict[str, str | Path]:
    return {
        "CMAKE_TOOLCHAIN_FILE": PACKAGING / "toolchains" / "zig.cmake",
        "PYTHON_MODULE_EXTENSION": ".so",
        "Python_INCLUDE_DIR": target.environment / "include" / f"python{PYTHON}",
        "ZIG": zig_folder() / "zig",
        "ZIG_TARGET": target.zig_target,
    }
