"""The methods that clients call. A new group of them is one module and one line here."""

from importlib import import_module

from paramatch.service.registry import METHODS

__all__ = ["METHODS"]

for _group in (
    "backups",
    "checks",
    "completing",
    "editing",
    "memories",
    "paraphrases",
    "projects",
    "quotes",
    "searching",
    "status",
    "units",
):
    import_module(f"{__name__}.{_group}")
