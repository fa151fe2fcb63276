"""From a name to its metric. A new metric is one file and one line here."""

import importlib
from functools import lru_cache
from pathlib import Path
from typing import Any

from paramatch.errors import InvalidValueError
from paramatch.extensions import extension
from paramatch.languages import normalise
from paramatch.metrics.base import Metric, Setup
from paramatch.metrics.parameters import split_name

# The class of each, in the module of the same name. Only the one asked for is imported.
FAMILIES = {
    "lev": "Levenshtein",
    "pm": "PercentMatch",
    "ngp": "NgramPrecision",
    "ter": "Ter",
    "meteor": "Meteor",
    "beer": "Beer",
    "sps": "SharedPartialSubtrees",
    "aqc": "QueryCoverage",
}

# The rows of the thesis's Appendix I, under its own labels.
ALIASES = {
    "baseline": "lev",
    "lev_lem1def": "lev:item=lemma",
    "lev_lem6ign": "lev:item=lemma,size=6,weighting=ignore-case",
    "lev_pos4def": "lev:item=pos,size=4",
    "lev_pruf4def": "lev:item=prufer,size=4",
    "ngp_word1def": "ngp",
    "ngp_lem4def": "ngp:item=lemma,size=4",
    "ngp_pos4def": "ngp:item=pos,size=4",
    "ngp_pruf4pruf": "ngp:item=prufer,size=4,weighting=prufer",
    "pm_word1def": "pm",
    "pm_lem3def": "pm:item=lemma,size=3",
    "pm_pos3def": "pm:item=pos,size=3",
    "pm_pruf2def": "pm:item=prufer,size=2",
    "meteor_t": "meteor",
    "ngp_t": "ngp:size=2,sizes=up-to,z=0",
    "sps_t": "sps",
    "ter_t": "ter",
}

BASE_METRICS = ("lev", "pm", "ngp", "ter", "meteor", "beer")
"""These need no parser."""

THESIS_METRICS = (
    "baseline",
    "beer",
    "lev_lem1def",
    "lev_lem6ign",
    "lev_pos4def",
    "lev_pruf4def",
    "meteor",
    "ngp_word1def",
    "ngp_lem4def",
    "ngp_pos4def",
    "ngp_pruf4pruf",
    "pm_word1def",
    "pm_lem3def",
    "pm_pos3def",
    "pm_pruf2def",
    "sps",
    "ter",
)

MODEL_SUFFIX = ".npz"


def get_metric(name: str, language: str = "en", **setup: Any) -> Metric[Any]:
    """A metric by its name, or by the path of a trained model. `setup` has fields of `Setup`."""
    return build_metric(name, Setup(normalise(language), **setup))


def build_metric(name: str, setup: Setup) -> Metric[Any]:
    if name.lower().endswith(MODEL_SUFFIX):
        trained: Metric[Any] = extension("load_model")(Path(name).expanduser(), setup)
        return trained
    return named_metric(name, setup)


@lru_cache(maxsize=128)
def named_metric(name: str, setup: Setup) -> Metric[Any]:
    """All the names of one metric give one object."""
    kind, given = resolve(name)
    metric = kind(setup, given)
    return metric if metric.name == name else named_metric(metric.name, setup)


def resolve(name: str) -> tuple[type[Metric[Any]], dict[str, str]]:
    """The class that a name stands for, and the parameters that it gives."""
    label, given = split_name(name.lower())
    family, preset = split_name(ALIASES.get(label, label))
    if family not in FAMILIES:
        raise InvalidValueError(
            "metric",
            f"{name!r} is none of {', '.join(FAMILIES)}, nor a model's {MODEL_SUFFIX} file; "
            "`paramatch score --list` has all the names",
        )
    module = importlib.import_module(f"paramatch.metrics.{family}")
    return getattr(module, FAMILIES[family]), preset | given
