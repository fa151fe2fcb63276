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
        # On Windows the user's profile is already closed to others.
        if os.name == "posix" and folder.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            folder.chmod(0o700)
    except OSError as error:
        raise FileError(folder, f"cannot be used as the data folder: {error.strerror}") from error
    return folder
