"""A thread that sleeps until its work is due."""

import logging
import threading
import time
from collections.abc import Callable

_log = logging.getLogger(__name__)

RETRY_SECONDS = 30.0


class Chore:
    """Work that fails is logged and tried again, so the thread ends only when it is stopped."""

    def __init__(self, work: Callable[[], None], first: Callable[[], None] = lambda: None) -> None:
        self._work = work
        self._first = first
        self._due: float | None = None
        self._stopped = False
        self._changed = threading.Condition()
        self.thread = threading.Thread(target=self._run, name=work.__name__, daemon=True)

    def schedule(self, seconds: float, *, postpone: bool = False) -> None:
        with self._changed:
            due = time.monotonic() + seconds
            if self._due is None or due < self._due:
                self._due = due
                self._changed.notify()
            elif postpone:
                self._due = due

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify()
        self.thread.join()

    def _run(self) -> None:
        self._attempt(self._first)
        while self._wait():
            self._attempt(self._work)

    def _attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception:
            _log.exception("%s failed, and will be tried again", self.thread.name)
            self.schedule(RETRY_SECONDS)

    def _wait(self) -> bool:
        with self._changed:
            while not self._stopped and (self._due is None or self._due > time.monotonic()):
                self._changed.wait(self._due and self._due - time.monotonic())
            self._due = None
            return not self._stopped
