"""The model that a memory consults."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from paramatch.errors import FileError
from paramatch.matches import Match, MatchOptions, Paraphrase, Side, Span


@dataclass(frozen=True, slots=True)
class Summary:
    units: int = 0
    phrase_pairs: int = 0
    paraphrases: int = 0


@dataclass(frozen=True, slots=True)
class LearnedParaphrase:
    a: str
    b: str
    strength: float
    examples: tuple[int, ...]
    """Ids of a unit that has `a` and of one that has `b`, translated alike."""


class Model:
    candidates = 0
    """How long a true list `rank: "best"` wants; ask for the larger of this and `limit`."""

    def __init__(self, source_lang: str, target_lang: str) -> None:
        self.source_lang = source_lang
        self.target_lang = target_lang
        self.summary = Summary()

    @classmethod
    def untrained(cls, source_lang: str, target_lang: str) -> "Model":
        return cls(source_lang, target_lang)

    def save(self, path: Path) -> None:
        path.write_text(json.dumps([self.source_lang, self.target_lang]))

    @classmethod
    def load(cls, path: Path) -> "Model":
        try:
            return cls(*json.loads(path.read_text()))
        except (OSError, ValueError, TypeError) as error:
            raise FileError(path, "the learned model is damaged") from error

    def rules(self) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
        return iter(())

    def paraphrases(self) -> list[LearnedParaphrase]:
        return []

    def confirms(self, query: str, source: str, target: str, paraphrase: Paraphrase) -> bool:
        return False

    def advise(self, query: str, matches: Sequence[Match], options: MatchOptions) -> None:
        if options.repair:
            for match in matches:
                match.unrepaired = list(match.differences)

    def aligned_spans(
        self, source: str, target: str, side: Side, spans: Sequence[Span]
    ) -> list[Span]:
        return []

    def phrases_in(self, text: str) -> list[tuple[Span, str]]:
        return []
