"""What `lev`, `pm` and `ngp` share: a segment as items of words, lemmas, tags or tree nodes."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import ClassVar, TypeVar

from paramatch.metrics.base import Metric, Setup
from paramatch.metrics.parameters import Choice, Number, Parameter, Value
from paramatch.metrics.parses import parser_for
from paramatch.metrics.prufer import prufer_sequence
from paramatch.text.tokens import fold

View = TypeVar("View")
Items = Sequence[Hashable]


def ngrams(elements: Items, size: int) -> list[tuple[Hashable, ...]]:
    return list(zip(*(elements[start:] for start in range(size)), strict=False))


def items_of(elements: Items, size: int) -> Items:
    """Runs of `size` elements. The ends are padded, so that every element is in as many runs."""
    if size == 1 or not elements:
        return elements
    padding = [None] * (size - 1)
    return ngrams([*padding, *elements, *padding], size)


class SequenceMetric(Metric[list[tuple[float, View]]]):
    """A weighted mean over views of the segment. Most settings have one view."""

    parameters: ClassVar[Mapping[str, Parameter]] = {
        "item": Choice(("word", "lemma", "pos", "prufer")),
        "size": Number(1, 1, 8, 1),
        "sizes": Choice(("only", "up-to")),
        "weighting": Choice(("default", "ignore-case", "prufer")),
        "lexical": Number(0.5, 0, 1, 0.1),
    }

    def __init__(self, setup: Setup, given: Mapping[str, str]) -> None:
        super().__init__(setup, given)
        self._parser = None if self.values["item"] == "word" else parser_for(setup.language)

    @abstractmethod
    def view(self, items: Items) -> View: ...

    @abstractmethod
    def compare_views(self, query: View, stored: View) -> float: ...

    def prepare(self, text: str) -> list[tuple[float, View]]:
        largest = self.values["size"]
        sizes = range(1, largest + 1) if self.values["sizes"] == "up-to" else [largest]
        return [
            (weight, self.view(items_of(elements, size)))
            for weight, elements in self._weighted_elements(text)
            for size in sizes
        ]

    def compare(self, query: list[tuple[float, View]], stored: list[tuple[float, View]]) -> float:
        total = sum(
            weight * self.compare_views(ours, theirs)
            for (weight, ours), (_, theirs) in zip(query, stored, strict=True)
        )
        return total / sum(weight for weight, _ in query)

    def expect(self, texts: Iterable[str]) -> None:
        if self._parser:
            self._parser.parse_all(texts)

    def tunable(self) -> dict[str, Value]:
        tunable = super().tunable()
        if self.values["item"] in ("lemma", "prufer"):
            tunable["weighting"] = self.values["weighting"]
        if (self.values["item"], self.values["weighting"]) != ("prufer", "prufer"):
            del tunable["lexical"]
        return tunable

    def resources(self) -> dict[str, str]:
        return {"parser": self._parser.name} if self._parser else {}

    def _weighted_elements(self, text: str) -> list[tuple[float, Items]]:
        if self._parser is None:
            return [(1.0, self.setup.splitter.words(text))]
        parse = self._parser.parse(text)
        item, weighting = self.values["item"], self.values["weighting"]
        if weighting == "ignore-case":
            parse = tuple(node._replace(lemma=fold(node.lemma)) for node in parse)
        if item != "prufer":
            return [(1.0, [getattr(node, item) for node in parse])]
        nodes = prufer_sequence(parse)
        if weighting != "prufer":
            return [(1.0, nodes)]
        lexical = self.values["lexical"]
        return [(lexical, nodes), (1 - lexical, [node.without_lemma() for node in nodes])]
