"""The interface of a metric, and what every metric is told about the text."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import ClassVar, Generic, Literal, TypeVar

from paramatch.errors import LimitError
from paramatch.metrics.parameters import Number, Parameter, Value, read_parameters, write_name
from paramatch.text.tokens import Tokenizer

MAX_TOKENS = 1000
"""For the metrics whose work grows with the square of a segment's length."""

_RECENT = 128

Form = TypeVar("Form")


@dataclass(frozen=True)
class Setup:
    """The language, how it is tokenised, and where its resources are if not in their places."""

    language: str = "en"
    tokenizer: Literal["unicode", "whitespace"] = "unicode"
    mask_numbers: bool = True
    punctuation: bool = True
    function_words: frozenset[str] | None = None
    paraphrases: tuple[str, ...] | None = None
    wordnet: str | None = None

    @cached_property
    def splitter(self) -> Tokenizer:
        return Tokenizer(
            self.language,
            tokenizer=self.tokenizer,
            mask_numbers=self.mask_numbers,
            punctuation=self.punctuation,
        )


class Metric(ABC, Generic[Form]):
    """Scores two segments from 0 to 1. Safe to share between threads."""

    family: ClassVar[str]
    parameters: ClassVar[Mapping[str, Parameter]] = {}

    def __init__(self, setup: Setup, given: Mapping[str, str]) -> None:
        self.setup = setup
        self.values: dict[str, Value] = read_parameters(self.family, self.parameters, given)
        self._prepared = lru_cache(_RECENT)(self.prepare)
        # A forest asks again for the scores of the metrics that it is compared with.
        self._scored = lru_cache(_RECENT)(
            lambda query, stored: self.compare(self._prepared(query), self._prepared(stored))
        )

    @abstractmethod
    def prepare(self, text: str) -> Form:
        """All that can be worked out from one segment alone."""

    @abstractmethod
    def compare(self, query: Form, stored: Form) -> float: ...

    def score(self, query: str, stored: str) -> float:
        """A metric from machine translation takes `query` as hypothesis, `stored` as reference."""
        return self._scored(query, stored)

    def scores(self, query: str, stored: Sequence[str]) -> list[float]:
        self.expect([query, *stored])
        return [self.score(query, text) for text in stored]

    def expect(self, texts: Iterable[str]) -> None:
        """Say which segments come next, since parsing many at once is quicker."""

    def tunable(self) -> dict[str, Value]:
        """The parameters that hill climbing may change, with their values."""
        return {
            k: self.values[k] for k, kind in self.parameters.items() if isinstance(kind, Number)
        }

    @property
    def name(self) -> str:
        """The name that builds this metric again."""
        return write_name(self.family, self.parameters, self.values)

    @property
    def signature(self) -> str:
        """The name with all else that the scores depend on."""
        setup = self.setup
        masked = setup.mask_numbers and setup.tokenizer == "unicode"
        facts = {
            "language": setup.language,
            "tokenizer": setup.tokenizer,
            "numbers": "masked" if masked else "kept",
            "punctuation": "kept" if setup.punctuation else "dropped",
            **self.resources(),
        }
        return "|".join([self.name, *(f"{key}:{value}" for key, value in facts.items())])

    def resources(self) -> dict[str, str]:
        return {}


def check_length(family: str, tokens: Sized) -> None:
    if len(tokens) > MAX_TOKENS:
        raise LimitError(
            f"{family} takes segments of up to {MAX_TOKENS:,} tokens, and one has {len(tokens):,}"
        )
