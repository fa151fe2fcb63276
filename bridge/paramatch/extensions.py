"""What higher layers offer to lower ones, as entry points of the installed package.

Metrics and embeddings stand on the engine, yet a search may ask for them by name.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal

from paramatch.errors import MissingResourceError

GROUP = "paramatch.extensions"


@cache
def extension(name: Literal["get_metric", "load_model", "related_units"]) -> Callable[..., Any]:
    from importlib.metadata import entry_points

    for entry in entry_points(group=GROUP, name=name):
        function: Callable[..., Any] = entry.load()
        return function
    raise MissingResourceError(f"this installation lacks {name}: install paramatch again")
