"""The thesis's four measures of a match's target against the real translation (section 4.2)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from paramatch.metrics.base import Metric, Setup
from paramatch.metrics.names import named_metric
from paramatch.metrics.parses import can_parse
from paramatch.metrics.resources.function_words import frequent_words, listed_function_words
from paramatch.metrics.ter import Ter

Measure = Callable[[str, str], float]
"""Called with the suggestion and the real translation."""

LOWER_IS_BETTER = frozenset(["ter_t"])
_TARGETS_COUNTED = 20_000


@dataclass
class TargetMeasures:
    """Numbers are not masked, since a wrong one has to be edited."""

    language: str
    targets: Sequence[str]
    """The memory's, from which METEOR's function words come unless there is a list."""

    @cached_property
    def setup(self) -> Setup:
        setup = Setup(self.language, mask_numbers=False)
        if listed_function_words(setup) is not None:
            return setup
        sample = self.targets[:: len(self.targets) // _TARGETS_COUNTED + 1]
        return replace(setup, function_words=frequent_words(setup.splitter.words_of_each(sample)))

    def metric(self, name: str) -> Metric[Any]:
        return named_metric(name, self.setup)

    @property
    def meteor(self) -> Measure:
        return self.metric("meteor_t").score

    @property
    def ter(self) -> Measure:
        return Ter(self.setup, {}).rate

    def available(self) -> dict[str, Measure]:
        """All four, or three where the language has no parser."""
        ngp = self.metric("ngp_t")
        measures: dict[str, Measure] = {
            "meteor_t": self.meteor,
            # With z = 0 it divides by its second segment, which as in BLEU is the suggestion.
            "ngp_t": lambda suggestion, translation: ngp.score(translation, suggestion),
        }
        if can_parse(self.language):
            measures["sps_t"] = self.metric("sps_t").score
        return measures | {"ter_t": self.ter}
