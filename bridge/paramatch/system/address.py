"""`daemon.json`, which says where the daemon listens, and the lock that says it is alive."""

import json
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from paramatch.atomic import remove_drafts, replacing
from paramatch.errors import DaemonError

_ATTEMPTS = 50
_WAITING = "daemon-waiting.lock"
_LOOPBACK_URL = re.compile(r"ws://127\.0\.0\.1:[0-9]{1,5}")


class AlreadyRunningError(DaemonError):
    def __init__(self) -> None:
        super().__init__("the daemon is already running; `paramatch stop` stops it")


@dataclass(frozen=True, slots=True)
class Address:
    url: str
    token: str
    pid: int


@contextmanager
def sole_daemon(home: Path) -> Iterator[None]:
    """Be the data folder's one daemon. The system frees the lock however the process ends."""
    lock = _lock(home)
    try:
        lock.acquire(timeout=0.5)  # `is_held` takes it for an instant
    except Timeout:
        raise AlreadyRunningError from None
    try:
        _withdraw(home)
        yield
    finally:
        with suppress(OSError):
            _withdraw(home)
        lock.release()


@contextmanager
def waiting(home: Path) -> Iterator[None]:
    """Tell those who wait for the daemon that it is itself waiting, and has not hung."""
    with _lock(home, _WAITING):
        yield


def is_held(home: Path) -> bool:
    """Whether a daemon is starting, running or stopping."""
    return _is_taken(_lock(home))


def is_waiting(home: Path) -> bool:
    return (home / _WAITING).exists() and _is_taken(_lock(home, _WAITING))


def _is_taken(lock: FileLock) -> bool:
    try:
        with lock.acquire(timeout=0.01, poll_interval=0.005):  # outlasts another's look
            return False
    except Timeout:
        return True


def publish(home: Path, address: Address) -> None:
    remove_drafts(_path(home))
    with replacing(_path(home), private=True, sync=False) as file:
        file.write(json.dumps(asdict(address)).encode())


def find(home: Path) -> Address | None:
    """Where the daemon listens. A file left by a dead one may name a stranger's port."""
    try:
        # The lock is looked at before the file is read, or a daemon that started in between
        # would vouch for the old file.
        if not (_path(home).exists() and is_held(home)):
            return None
        address = Address(**json.loads(_path(home).read_bytes()))
        return address if _LOOPBACK_URL.fullmatch(address.url) else None
    except (OSError, ValueError, TypeError):
        return None


def _withdraw(home: Path) -> None:
    """Windows refuses to delete the file while a client is reading it."""
    for _ in range(_ATTEMPTS):
        with suppress(PermissionError):
            return _path(home).unlink(missing_ok=True)
        time.sleep(0.02)
    return _path(home).unlink(missing_ok=True)


def _path(home: Path) -> Path:
    return home / "daemon.json"


def _lock(home: Path, name: str = "daemon.lock") -> FileLock:
    return FileLock(home / name, mode=0o600)
