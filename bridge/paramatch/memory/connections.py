"""Keeps a few connections open between uses, within one limit for all the stores of a process."""

import threading
import time
from collections.abc import Callable

from paramatch.memory.schema import Connection

MAX_IDLE = 40
"""Each holds up to three files open, and macOS allows a process 256."""
_MAX_IDLE_A_STORE = 4

_lock = threading.Condition()  # reentrant, since the garbage collector may close a store
_idle: "dict[Connection, tuple[Pool, float]]" = {}  # the least recently used first


class Pool:
    def __init__(self) -> None:
        self.closed = False
        self._idle: list[Connection] = []
        self._busy = 0

    def take(self, connect: Callable[[], Connection]) -> Connection | None:
        """None once the pool is closed."""
        with _lock:
            if self.closed:
                return None
            self._busy += 1
            if self._idle:
                connection = self._idle.pop()
                del _idle[connection]
                return connection
        try:
            return connect()
        except BaseException:
            self._discard(None)
            raise

    def give_back(self, connection: Connection) -> None:
        pool = self
        with _lock:
            if connection.reusable and not self.closed and len(self._idle) < _MAX_IDLE_A_STORE:
                self._busy -= 1
                self._idle.append(connection)
                _idle[connection] = self, time.monotonic()
                if len(_idle) <= MAX_IDLE:
                    return
                connection = next(iter(_idle))
                pool = _reserve(connection)
        pool._discard(connection)

    def close(self) -> None:
        """Returns when no file of the store is open, so that its folder can be moved."""
        with _lock:
            self.closed = True
            idle = list(self._idle)
            for connection in idle:
                _reserve(connection)
        for connection in idle:
            self._discard(connection)
        with _lock:
            _lock.wait_for(lambda: not self._busy)

    def _discard(self, connection: Connection | None) -> None:
        """Outside the lock, since a store's last connection writes out its log as it closes."""
        try:
            if connection is not None:
                connection.close()
        finally:
            with _lock:
                self._busy -= 1
                _lock.notify_all()


def close_idle(seconds: float) -> None:
    """Close the connections that have not been used for so long."""
    with _lock:
        stale = [one for one, (_, used) in _idle.items() if time.monotonic() - used >= seconds]
        pools = list(map(_reserve, stale))
    for pool, connection in zip(pools, stale, strict=True):
        pool._discard(connection)


def _reserve(connection: Connection) -> Pool:
    pool, _ = _idle.pop(connection)
    pool._idle.remove(connection)
    pool._busy += 1
    return pool
