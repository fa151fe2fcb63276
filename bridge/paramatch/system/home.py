"""The data folder, which is its owner's alone."""

import os
import stat
from pathlib import Path

import platformdirs

from paramatch.errors import FileError

HOME_VARIABLE = "PARAMATCH_HOME"


def home() -> Path:
    """The folder of memories, settings and logs, created on first use."""
    chosen = os.environ.get(HOME_VARIABLE)
    if chosen:
        folder = Path(chosen).expanduser().absolute()
    else:
        folder = platformdirs.user_data_path("paramatch", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        mode = folder.stat().st_mode
        if mode & stat.S_ISVTX:  # such as /tmp, which must not be closed to others
            raise FileError(folder, "is shared by all users, so it cannot be the data folder")
        # On Windows the user's profile is already closed to others.
        if os.name == "posix" and mode & (stat.S_IRWXG | stat.S_IRWXO):
            folder.chmod(0o700)
    except OSError as error:
        raise FileError(folder, f"cannot be used as the data folder: {error.strerror}") from error
    return folder


def log_path(home: Path) -> Path:
    return home / "logs" / "daemon.log"
