"""Every failure that a user can cause or mend. Messages are written for translators."""

from os import PathLike


def printable(text: str) -> str:
    """A file's name need not be text. What is not shows as `?`, so that it can be sent."""
    return text.encode(errors="replace").decode()


class ParamatchError(Exception):
    """The base of all errors that carry a message fit to show."""

    def __init__(self, message: str = "") -> None:
        super().__init__(printable(message))


class InvalidValueError(ParamatchError):
    """An argument or setting has a value that cannot be used."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"{name}: {cause}")
        self.name = name
        self.cause = cause


class FileError(ParamatchError):
    """A file cannot be read or written."""

    def __init__(self, path: str | PathLike[str], cause: str, line: int | None = None) -> None:
        place = f"{path}" if line is None else f"{path}, line {line}"
        super().__init__(f"{place}: {cause}")
        self.path = printable(str(path))
        self.cause = cause
        self.line = line


class LimitError(ParamatchError):
    """Input is past a stated limit."""


class UnknownMemoryError(ParamatchError):
    """No memory has this name."""

    def __init__(self, name: str) -> None:
        super().__init__(f"there is no memory named {name!r}")
        self.name = name


class ConflictError(ParamatchError):
    """A name is taken, or a memory exists with other languages."""


class StorageError(ParamatchError):
    """The disk is full, or a store is damaged or from a newer version."""


class DamagedError(StorageError):
    """A store or a backup does not hold what was written to it."""


class MissingResourceError(ParamatchError):
    """An optional library or model is absent. The message says how to install it."""


class DaemonError(ParamatchError):
    """The daemon cannot be started or reached."""


class CancelledError(ParamatchError):
    """The caller gave up on a long call, which changed nothing."""

    def __init__(self) -> None:
        super().__init__("cancelled")
