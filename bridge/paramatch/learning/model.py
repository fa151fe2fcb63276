"""The model that a memory consults."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from pathlib import Path

from paramatch import _learning
from paramatch.errors import FileError
from paramatch.learning.engine import candidates, new_learner, plain_first, prepare
from paramatch.learning.exercises import LEAST_SIMILARITY, candidates_for
from paramatch.learning.pivoting import LearnedParaphrase, Row, paraphrases_in, words_of
from paramatch.learning.repair import Repairer
from paramatch.matches import Match, MatchOptions, Paraphrase, Side, Span
from paramatch.progress import silent


@dataclass(frozen=True, slots=True)
class Summary:
    units: int = 0
    """Those that could be aligned: not empty, very long or lopsided."""
    phrase_pairs: int = 0
    paraphrases: int = 0


class Model:
    """It never changes, and is safe to share between threads."""

    def __init__(
        self,
        engine: _learning.Engine,
        source_lang: str,
        target_lang: str,
        summary: Summary,
        paraphrases: Sequence[Row] = (),
    ) -> None:
        self.source_lang = source_lang
        self.target_lang = target_lang
        self.summary = summary
        self.candidates = candidates_for(summary.units) if engine.ranks else 0
        """How long a true list `rank: "best"` wants; ask for the larger of this and `limit`."""
        self._engine = engine
        self._paraphrases = paraphrases
        self._repairer = Repairer(engine, source_lang, target_lang)

    @classmethod
    def untrained(cls, source_lang: str, target_lang: str) -> "Model":
        """It carries over numbers, dates, codes and tags, and applies the glossary."""
        engine = new_learner((), source_lang, target_lang, silent, threads=1).finish()
        return cls(engine, source_lang, target_lang, Summary())

    def save(self, path: Path) -> None:
        notes = [self.source_lang, self.target_lang, astuple(self.summary), self._paraphrases]
        self._engine.notes = json.dumps(notes).encode()
        is_written = self._engine.save(path)
        self._engine.notes = b""
        if not is_written:
            raise FileError(path, "the learned model could not be written; is the disk full?")

    @classmethod
    def load(cls, path: Path) -> "Model":
        """The file holds only numbers and text, each part with a checksum."""
        prepare()
        try:
            engine = _learning.Engine.load(path)
            source_lang, target_lang, summary, rows = json.loads(engine.notes)
            paraphrases = [
                (a, b, strength, tuple(examples), words_of(ours), words_of(theirs))
                for a, b, strength, examples, ours, theirs in rows
            ]
            engine.notes = b""
            return cls(engine, source_lang, target_lang, Summary(*summary), paraphrases)
        except (_learning.ModelError, ValueError, TypeError) as error:
            raise FileError(path, "the learned model is missing, damaged or outdated") from error

    def rules(self) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
        """The "learned" table, in both directions and in the memory's tokens."""
        for *_, a, b in self._paraphrases:
            yield a, b
            yield b, a

    def paraphrases(self) -> list[LearnedParaphrase]:
        """Strongest first."""
        return paraphrases_in(self._paraphrases)

    def confirms(self, query: str, source: str, target: str, paraphrase: Paraphrase) -> bool:
        """Whether the memory shows the query's wording translated as this target has it."""
        return self.summary.units > 0 and self._engine.confirms(
            query, paraphrase.query_span, source, paraphrase.stored_span, target
        )

    def advise(self, query: str, matches: Sequence[Match], options: MatchOptions) -> None:
        """Fill in each match's suggestion, repairs, unrepaired differences and expected edits."""
        least = LEAST_SIMILARITY if self.summary.units else 0
        near = [match for match in matches if match.similarity >= least]
        self._advise(query, near, options)
        if distant := [match for match in matches if match.similarity < least]:
            self._untrained.advise(query, distant, options)
            most = max((match.expected_edits or 0 for match in near), default=0)
            for match in distant:
                match.expected_edits = max(match.expected_edits or 0, most)

    @cached_property
    def _untrained(self) -> "Model":
        return self.untrained(self.source_lang, self.target_lang)

    def _advise(self, query: str, matches: Sequence[Match], options: MatchOptions) -> None:
        words = max(len(query.split()), len(query) // 6)
        for match in matches:
            match.expected_edits = (1 - match.similarity) * words
        ranks = options.rank == "best" and options.metric is None and self.candidates > 0
        if not matches or not (options.repair or ranks):
            return
        glossary = _terms_in([query, *(match.source for match in matches)], options)
        all_advice = self._engine.advise(
            query, candidates(matches), plain_first(matches), glossary, options.repair, ranks
        )
        for match, advice in zip(matches, all_advice, strict=True):
            if advice[2] is not None:
                match.expected_edits = advice[2]
            if options.repair and match.source != query:
                self._repairer.repair(query, match, advice)

    def aligned_spans(
        self, source: str, target: str, side: Side, spans: Sequence[Span]
    ) -> list[Span]:
        """Where the other side translates these spans of `side`."""
        found = self._engine.aligned_spans(source, target, side == "target", spans)
        return sorted({span for parts in found for span in parts})

    def phrases_in(self, text: str) -> list[tuple[Span, str]]:
        """The memory's frequent phrases in the text, longest first, with their translations."""
        return self._engine.phrases_in(text)


def _terms_in(texts: list[str], options: MatchOptions) -> list[tuple[str, str]]:
    if not options.glossary or not options.repair:
        return []
    text = "\n".join(texts).lower()
    return [(term.source, term.target) for term in options.glossary if term.source.lower() in text]
