"""A new Windows user under Wine, whose name has a space and accents."""

import os
import select
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

USER = "Zoé Müller"
PATIENCE_SECONDS = 900


class Windows:
    def __init__(self, folder):
        self.drive = folder / "prefix" / "drive_c"
        self.user = self.drive / "users" / USER
        self.environment = {
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "PATH": os.environ["PATH"],
            "USER": USER,
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            # No Mono, Gecko or desktop menus; and Wine's own C library lacks what NumPy calls.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",
            "WINEPREFIX": str(self.drive.parent),
        }

    def temporary_folder(self):
        """Its place depends on Wine's version."""
        return next(self.user.glob("**/Temp"))

    def path(self, path):
        """As Windows writes it."""
        inside = path.is_relative_to(self.drive)
        name = f"C:/{path.relative_to(self.drive)}" if inside else f"Z:{path}"
        return name.replace("/", "\\")

    def start(self, *command, cwd=None):
        """Under Wine, Python takes nothing but pipes for its streams."""
        words = [self.path(word) if isinstance(word, Path) else word for word in command]
        return subprocess.Popen(
            ["wine", *words],
            cwd=cwd or self.drive,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def run(self, *command, code=0, cwd=None):
        """Return what it printed. A daemon that it started may hold the pipe open for ever."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        printed = b""
        with self.start(*command, cwd=cwd) as process:
            while True:
                has_ended = process.poll() is not None
                is_ready = select.select([process.stdout], [], [], 0.1)[0]
                if is_ready and (more := os.read(process.stdout.fileno(), 1 << 16)):
                    printed += more
                elif is_ready or has_ended:
                    break
                elif time.monotonic() > deadline:
                    process.kill()
        text = printed.decode(errors="replace").replace("\r\n", "\n")
        assert code is None or process.returncode == code, f"exit {process.returncode}: {text}"
        return text


@contextmanager
def new_windows(folder, c_library):
    windows = Windows(folder)
    windows.drive.parent.mkdir()
    # Wine's services keep the streams of the command that starts them.
    with (folder / "wine.log").open("wb") as log:

        def host(*command, check=True):
            subprocess.run(command, env=windows.environment, stdout=log, stderr=log, check=check)

        try:
            host("wineserver", "--persistent")
            host("wine", "wineboot", "--init")
            host("wine", "winecfg", "-v", "win10")
            _add_libraries(windows.drive / "windows" / "system32", c_library)
            yield windows
        finally:
            host("wineserver", "--kill", check=False)
            host("wineserver", "--wait", check=False)
            shutil.rmtree(windows.drive / "windows", ignore_errors=True)


def _add_libraries(system, c_library):
    """Two that every Windows 10 has."""
    (system / c_library.name).unlink()
    shutil.copy(c_library, system)
    source = Path(__file__).with_name("process_prng.c")
    library = system / "bcryptprimitives.dll"
    compiler = ["x86_64-w64-mingw32-gcc-posix", "-shared"]
    subprocess.run([*compiler, source, "-o", library, "-ladvapi32"], check=True)
