"""The methods that clients call. A new group of them is one module and one line here."""

from importlib import import_module

from paramatch.service.registry import METHODS, Method

# The quickest to import come first.
_GROUPS = (
    "memories",
    "units",
    "searching",
    "editing",
    "paraphrases",
    "projects",
    "backups",
    "completing",
    "checks",
    "status",
    "quotes",
)


def method_named(name: str) -> Method:
    """For a command, which starts sooner with only the groups that it needs."""
    for group in _GROUPS:
        if name not in METHODS:
            import_module(f"{__name__}.{group}")
    return METHODS[name]


def all_methods() -> dict[str, Method]:
    for group in _GROUPS:
        import_module(f"{__name__}.{group}")
    return METHODS
