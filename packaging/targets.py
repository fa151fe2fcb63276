"""The systems that have a download, and where each one's parts are built."""

from dataclasses import dataclass
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
SOURCE = PACKAGING.parent
PYTHON = "3.11"
OLDEST_MACOS = "13.0"


@dataclass(frozen=True, slots=True)
class Target:
    name: str
    system: str
    conda_platform: str
    uv_platform: str
    zig_target: str = ""

    @property
    def is_windows(self) -> bool:
        return self.name == "windows"

    @property
    def work(self) -> Path:
        return SOURCE / "build" / "downloads" / self.name

    @property
    def environment(self) -> Path:
        """conda-forge's Python, whole, with the headers that the compiler needs."""
        return self.work / "python"

    @property
    def program(self) -> Path:
        """The folder that is copied to the user's computer."""
        return self.work / "program"

    @property
    def site_packages(self) -> Path:
        library = "Lib" if self.is_windows else f"lib/python{PYTHON}"
        return self.program / library / "site-packages"

    @property
    def licences(self) -> Path:
        return self.program / "licences"


TARGETS = {
    target.name: target
    for target in [
        Target("windows", "Windows 10 or later", "win-64", "x86_64-pc-windows-msvc"),
        Target(
            "macos-apple",
            f"macOS {OLDEST_MACOS} or later on an Apple processor",
            "osx-arm64",
            "aarch64-apple-darwin",
            f"aarch64-macos.{OLDEST_MACOS}",
        ),
        Target(
            "macos-intel",
            f"macOS {OLDEST_MACOS} or later on an Intel processor",
            "osx-64",
            "x86_64-apple-darwin",
            f"x86_64-macos.{OLDEST_MACOS}",
        ),
        Target(
            "linux",
            "Linux with glibc 2.28 or later on an Intel or AMD processor",
            "linux-64",
            "x86_64-manylinux_2_28",
            "x86_64-linux-gnu.2.28",
        ),
    ]
}
