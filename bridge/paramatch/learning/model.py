"""What one memory has learned, with the units that it has gained and lost since."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from pathlib import Path

from paramatch import _learning
from paramatch.atomic import drafting
from paramatch.errors import FileError
from paramatch.learning.corpus import DatedPair
from paramatch.learning.ensemble import Ensemble
from paramatch.learning.held_out import candidates_for
from paramatch.learning.native import new_learner, tokenizer_of
from paramatch.learning.pivoting import LearnedParaphrase, Row, paraphrases_in, words_of
from paramatch.matches import Match, MatchOptions, Paraphrase, Side, Span
from paramatch.progress import silent


@dataclass(frozen=True, slots=True)
class Summary:
    units: int = 0
    """Those that could be aligned: not empty, very long or lopsided."""
    phrase_pairs: int = 0
    paraphrases: int = 0


@dataclass(frozen=True, eq=False)
class Model:
    """It never changes, and is safe to share between threads."""

    native: _learning.Model
    source_lang: str
    target_lang: str
    summary: Summary = Summary()
    last_id: int = 0
    """Of the units that it was learned from."""
    date_example: str = ""
    """How the memory writes a date in words."""
    paraphrase_rows: Sequence[Row] = ()
    withdrawn: frozenset[frozenset[str]] = frozenset()
    """For each paraphrase whose example was removed, the words in which its sides differ."""
    units_since_training: int = 0
    """Those that updates have brought since its weights were trained."""

    @classmethod
    def untrained(cls, source_lang: str, target_lang: str) -> "Model":
        """It carries over values and tags, and applies the glossary."""
        native = new_learner(source_lang, target_lang, silent, threads=1).finish()
        return cls(native, source_lang, target_lang)

    @cached_property
    def candidates(self) -> int:
        """How long a true list `rank: "best"` wants; ask for the larger of this and `limit`."""
        return candidates_for(self.summary.units) if self.native.ranks else 0

    def with_added(self, units: Sequence[DatedPair]) -> "Model":
        return replace(self, native=self.native.with_added(units))

    def without(self, ids: Collection[int]) -> "Model":
        native = self.native.without(list(ids))
        if native.removed_count == self.native.removed_count:
            return replace(self, native=native)
        gone = set(ids)
        lost = [row for row in self.paraphrase_rows if not gone.isdisjoint(row[3])]
        return replace(
            self,
            native=native,
            date_example="" if native.date_example_unit in gone else self.date_example,
            paraphrase_rows=[row for row in self.paraphrase_rows if gone.isdisjoint(row[3])],
            withdrawn=self.withdrawn | {frozenset(a) ^ frozenset(b) for *_, a, b in lost},
        )

    def save(self, path: Path) -> None:
        """It leaves out the units added since learning, and all text of those removed."""
        notes = (
            astuple(self.summary),
            self.last_id,
            self.date_example,
            self.paraphrase_rows,
            self.units_since_training,
        )
        with drafting(path, sync=False) as draft:
            if not self.native.save(draft, json.dumps(notes).encode()):
                raise FileError(path, "the learned model could not be written; is the disk full?")

    @classmethod
    def load(cls, path: Path, source_lang: str, target_lang: str) -> "Model":
        """The file holds only numbers and text, each part with a checksum."""
        source, target = tokenizer_of(source_lang).kernel, tokenizer_of(target_lang).kernel
        try:
            file = _learning.ModelFile(path, source, target)
            summary, last_id, date, rows, newer = json.loads(file.notes)
            rows = [
                (a, b, strength, tuple(examples), words_of(ours), words_of(theirs))
                for a, b, strength, examples, ours, theirs in rows
            ]
            return cls(
                file.model,
                source_lang,
                target_lang,
                Summary(*summary),
                last_id,
                date,
                rows,
                units_since_training=newer,
            )
        except (_learning.ModelError, ValueError, TypeError) as error:
            raise FileError(path, "the learned model is missing, damaged or outdated") from error

    def rules(self) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
        """The "learned" table, in both directions and in the memory's tokens."""
        for *_, a, b in self.paraphrase_rows:
            yield a, b
            yield b, a

    def paraphrases(self) -> list[LearnedParaphrase]:
        """Strongest first."""
        return paraphrases_in(self.paraphrase_rows)

    def fits_in_place(self, query: str, source: str, paraphrase: Paraphrase) -> bool:
        """Whether each of its wordings could stand among the other's neighbours."""
        return _learning.fits_in_place(
            self.native, query, paraphrase.query_span, source, paraphrase.stored_span
        )

    def confirms(self, query: str, source: str, target: str, paraphrase: Paraphrase) -> bool:
        """Whether the memory shows the query's wording translated as this target has it."""
        return self.summary.units > 0 and _learning.confirms(
            self.native, query, paraphrase.query_span, source, paraphrase.stored_span, target
        )

    def advise(self, query: str, matches: Sequence[Match], options: MatchOptions) -> None:
        """As `Ensemble.advise`, from this model alone."""
        if matches:
            Ensemble([self], [matches[0].memory], query).advise(matches, options)

    def aligned_spans(
        self, source: str, target: str, side: Side, spans: Sequence[Span]
    ) -> list[Span]:
        """Where the other side translates these spans of `side`."""
        found = _learning.aligned_spans(self.native, source, target, side == "target", spans)
        return sorted({span for parts in found for span in parts})

    def phrases_in(self, text: str) -> list[tuple[Span, str]]:
        """The memory's frequent phrases in the text, longest first, with their translations."""
        return [(one.span, one.translation) for one in Ensemble([self], [""], text).phrases()]
