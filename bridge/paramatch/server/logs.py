"""The daemon's log, which rotates and holds no segment text."""

import logging
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

MAX_BYTES = 1 << 20
OLD_FILES = 3


def log_path(home: Path) -> Path:
    return home / "logs" / "daemon.log"


class _Discreet(logging.Formatter):
    """Gives an exception's kind and place, but not its message, which may quote a segment."""

    def formatException(self, exc_info: Any) -> str:
        kind, _, trace = exc_info
        return "".join(traceback.format_tb(trace)) + getattr(kind, "__name__", "")

    def formatMessage(self, record: logging.LogRecord) -> str:
        if record.name.partition(".")[0] != "paramatch":  # a library may quote anything
            record.message = f"{record.name} complained in {record.funcName}"
        return super().formatMessage(record)


class _Tolerant(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk loses a line of the log, and no more."""


@contextmanager
def logging_to(home: Path) -> Iterator[None]:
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
        each.setFormatter(_Discreet("%(asctime)s %(levelname)s %(message)s"))
        logging.root.addHandler(each)
    logging.getLogger("paramatch").setLevel(logging.INFO)
    earlier_hook, threading.excepthook = threading.excepthook, _log_thread_failure
    try:
        yield
    finally:
        threading.excepthook = earlier_hook
        for each in handlers:
            logging.root.removeHandler(each)
        with suppress(OSError):
            handler.close()


def _log_thread_failure(failure: threading.ExceptHookArgs) -> None:
    logging.getLogger(__name__).error("a thread failed", exc_info=failure.exc_value)
