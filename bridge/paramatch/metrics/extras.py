"""The heavy libraries, which a base install lacks."""

import importlib
from typing import Any

from paramatch.errors import MissingResourceError
from paramatch.installing import extra_command


def require(module: str, extra: str) -> Any:
    """The module, or an error with the command that installs it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingResourceError(
            f"this needs {module.partition('.')[0]} ({error}). "
            f"Install it with: {extra_command(extra)}"
        ) from error
