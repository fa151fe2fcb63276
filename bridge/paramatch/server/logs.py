"""The daemon's log, which rotates and holds no segment text."""

import logging
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from paramatch.system.home import log_path

MAX_BYTES = 1 << 20
OLD_FILES = 3


class _Discreet(logging.Formatter):
    """Gives an exception's kind and place, but not its message, which may quote a segment."""

    def format(self, record: logging.LogRecord) -> str:
        is_ours = record.name.partition(".")[0] == "paramatch"  # a library may quote anything
        said = record.getMessage() if is_ours else f"{record.name} complained in {record.funcName}"
        if record.exc_info and record.exc_info[0]:
            kind, _, trace = record.exc_info
            said += f"\n{''.join(traceback.format_tb(trace))}{kind.__name__}"
        return f"{self.formatTime(record)} {record.levelname} {said}"


class _Tolerant(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk loses a line of the log, and no more."""


@contextmanager
def logging_to(home: Path) -> Iterator[list[str]]:
    """Gives a list that holds a warning for the user once any thread has failed."""
    path = log_path(home)
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
    handler = _Tolerant(
        path, maxBytes=MAX_BYTES, backupCount=OLD_FILES, encoding="utf-8", delay=True
    )
    handlers: list[logging.Handler] = [handler]
    if sys.stderr is not None and sys.stderr.isatty():
        handlers.append(logging.StreamHandler())
    for each in handlers:
        each.setFormatter(_Discreet())
        logging.root.addHandler(each)
    logging.getLogger("paramatch").setLevel(logging.INFO)
    warnings: list[str] = []

    def note_failure(failure: threading.ExceptHookArgs) -> None:
        name = failure.thread.name if failure.thread else "unknown"
        logging.getLogger(__name__).error("the thread %s failed", name, exc_info=failure.exc_value)
        warnings[:] = [f"Some background work has stopped: restart the daemon. The log is {path}"]

    earlier_hook, threading.excepthook = threading.excepthook, note_failure
    try:
        yield warnings
    finally:
        threading.excepthook = earlier_hook
        for each in handlers:
            logging.root.removeHandler(each)
        with suppress(OSError):
            handler.close()
