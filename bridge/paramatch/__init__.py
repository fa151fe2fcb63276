"""A translation-memory engine that finds what you translated, even in other words."""

from paramatch.lazy import lazy_names

TYPE_CHECKING = False  # importing `typing` takes longer than the rest of a command's start
if TYPE_CHECKING:
    from paramatch.checking import check as check
    from paramatch.completion import complete as complete
    from paramatch.matches import Match as Match
    from paramatch.matches import MatchOptions as MatchOptions
    from paramatch.matches import Term as Term
    from paramatch.memory import Library as Library
    from paramatch.memory import Memory as Memory
    from paramatch.memory import fragments as fragments
    from paramatch.memory import match as match
    from paramatch.memory.hits import concordance as concordance
    from paramatch.units import Context as Context
    from paramatch.units import Unit as Unit

__version__ = "0.2.0"

# Each name's module is imported at its first use, so that a command starts without the engine.
_MODULES = {
    "Context": "units",
    "Library": "memory",
    "Match": "matches",
    "MatchOptions": "matches",
    "Memory": "memory",
    "Term": "matches",
    "Unit": "units",
    "check": "checking",
    "complete": "completion",
    "concordance": "memory",
    "fragments": "memory",
    "match": "memory",
}
__all__ = list(_MODULES)
__getattr__, __dir__ = lazy_names(__name__, _MODULES)
