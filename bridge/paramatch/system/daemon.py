"""Starting and stopping the daemon in the background."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from paramatch.errors import DaemonError
from paramatch.system import address
from paramatch.system.connection import DaemonConnection
from paramatch.system.home import HOME_VARIABLE, home

START_SECONDS = 60
STOP_SECONDS = 120  # it may have a large snapshot to write
_POLL_SECONDS = 0.03


def command() -> list[str]:
    """The arguments that run the daemon with no terminal, and succeed if one is running."""
    python = Path(sys.executable)
    if sys.platform == "win32" and (windowless := python.with_name("pythonw.exe")).exists():
        python = windowless
    # -P: a folder named paramatch in the working folder is not this package.
    arguments = [str(python), "-P", "-m", "paramatch", "serve", "--if-absent"]
    # At login it has none of this shell's variables.
    is_moved = os.environ.get(HOME_VARIABLE) or os.environ.get("XDG_DATA_HOME")
    return [*arguments, "--home", str(home())] if is_moved else arguments


def is_running() -> bool:
    try:
        with DaemonConnection():
            return True
    except DaemonError:
        return False


def wait_until_running(seconds: float = 10) -> None:
    """Give a daemon that the system is starting the time to listen."""
    deadline = time.monotonic() + seconds
    while not is_running() and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)


def start() -> bool:
    """Return once a daemon listens, and say whether it had to be started."""
    if is_running():
        return False
    deadline = time.monotonic() + START_SECONDS
    process = None
    with tempfile.TemporaryFile() as complaints:
        while not is_running():
            if process and process.poll():
                complaints.seek(0)
                said = complaints.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise DaemonError(f"the daemon did not start: {said.removeprefix('paramatch: ')}")
            if address.is_waiting(home()):
                deadline = time.monotonic() + START_SECONDS
            if time.monotonic() > deadline:
                raise DaemonError("the daemon does not answer; run `paramatch doctor`")
            # The lock's holder may be another that is starting, or an old one that is stopping.
            if (not process or process.returncode == 0) and not address.is_held(home()):
                # An old address goes first, or we might try it as the new daemon takes the lock.
                with suppress(address.AlreadyRunningError), address.sole_daemon(home()):
                    pass
                process = _spawn(complaints)
            time.sleep(_POLL_SECONDS)
    if process and process.returncode is None:
        process.returncode = 0  # it is meant to outlive us, so Popen need not warn of that
    return True


def stop() -> bool:
    """Return once the daemon has let go of the memories, and say whether there was one."""
    deadline = time.monotonic() + STOP_SECONDS
    was_running = asked = False
    while address.is_held(home()):
        was_running = True
        if time.monotonic() > deadline:
            found = address.find(home())
            process = f"process {found.pid}" if found else "its process"
            raise DaemonError(f"the daemon does not stop; ending {process} loses no unit")
        if not asked:
            with suppress(DaemonError), DaemonConnection() as client:
                asked = client.call("server.stop")["stopping"]
        time.sleep(_POLL_SECONDS)
    return was_running


def _spawn(complaints: IO[bytes]) -> "subprocess.Popen[bytes]":
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        command(),
        cwd=home().anchor,  # so that it keeps no folder or drive of the user's busy
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=complaints,
        start_new_session=True,
        creationflags=flags,
    )
