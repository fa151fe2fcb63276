"""The learning library. The headers in cpp/learning say what each call does."""

from collections.abc import Callable, Sequence
from enum import Enum
from os import PathLike
from typing import Any, TypeAlias, overload

from paramatch._kernel import Tokenizer

_Span: TypeAlias = tuple[int, int]
_Progress: TypeAlias = Callable[[str, int, int], None]
# Id, source, target, and seconds since 1970 or 0.
_Units: TypeAlias = Sequence[tuple[int, str, str, int]]

LARGE_MEMORY: int
MODEL_FORMAT: int
MOST_RECENT_UNITS: int

class ModelError(Exception): ...

def release_freed_memory() -> None: ...

class Model:
    ranks: bool
    removed_count: int
    date_example_unit: int
    def unit_ids(self) -> list[int]: ...
    def phrase_pairs(self, first_unit: int, /) -> int: ...
    def with_added(self, units: _Units, /) -> Model: ...
    def without(self, ids: Sequence[int], /) -> Model: ...
    def with_completion_weights(self, weights: Sequence[float], /) -> Model: ...
    def save(self, path: PathLike[str], notes: bytes, /) -> bool: ...

class ModelFile:
    model: Model
    notes: bytes
    def __init__(self, path: PathLike[str], source: Tokenizer, target: Tokenizer, /) -> None: ...

class Ensemble:
    base: int
    def __init__(self, models: Sequence[Model], job: int, text: str, /) -> None: ...

class Learner:
    @overload
    def __init__(
        self, source: Tokenizer, target: Tokenizer, threads: int, progress: _Progress, /
    ) -> None: ...
    @overload
    def __init__(self, last: Model, threads: int, progress: _Progress, /) -> None: ...
    def __len__(self) -> int: ...
    def unit_ids(self) -> list[int]: ...
    def list_kana_words(self, words: Sequence[str], /) -> None: ...
    def list_negations(self, source: Sequence[str], target: Sequence[str], /) -> None: ...
    def list_restrictions(
        self, side: int, firm: Sequence[str], loose: Sequence[str], /
    ) -> None: ...
    def list_permissions(self, source: Sequence[str], target: Sequence[str], /) -> None: ...
    def list_verb_numbers(self, singular: str, plural: str, /) -> None: ...
    def list_conjunctions(self, words: Sequence[str], /) -> None: ...
    def list_articles(self, by_gender: Sequence[Sequence[str]], /) -> None: ...
    def let_negation_go_alone(self) -> None: ...
    def list_two_part_negations(
        self, first_parts: Sequence[str], negating: Sequence[str], restricting: Sequence[str], /
    ) -> None: ...
    def count_source_words(self, sources: Sequence[str], /) -> None: ...
    def count_target_words(self, targets: Sequence[str], /) -> None: ...
    def add(self, units: _Units, /) -> None: ...
    def align(self) -> None: ...
    def stems(self, of_target: bool, unit: int, /) -> list[int]: ...
    def link(self, unit: int, links: Sequence[tuple[int, int]], /) -> None: ...
    def hold_out(self, ids: Sequence[int], /) -> None: ...
    def add_held_out(self, request: Request, translation: str, /) -> None: ...
    def add_typed(
        self,
        request: Request,
        values: Sequence[tuple[_Span, str]],
        translation: str,
        job: Model | None,
        /,
    ) -> None: ...
    def finish(self) -> Model: ...

def forests_to_ship(learners: Sequence[Learner], threads: int, /) -> list[list[int]]: ...

class Assignment:
    def __init__(
        self,
        source: str,
        suggestion: str,
        similarity: float,
        values: Sequence[tuple[_Span, str]],
        glossary: Sequence[tuple[str, str]],
        /,
    ) -> None: ...

class CompletionSession:
    def __init__(self, ensemble: Ensemble, assignment: Assignment, /) -> None: ...
    def complete(self, prefix: str, limit: int, /) -> list[tuple[str, float]]: ...

class Exercises:
    def add(self, ensemble: Ensemble, assignment: Assignment, translation: str, /) -> None: ...
    def fresh_weights(self, epochs: int, /) -> list[float]: ...

class RepairLevel(Enum):
    NONE = 0
    VALUES = 1
    TERMS = 2
    PHRASES = 3

class Request:
    def __init__(
        self,
        query: str,
        level: RepairLevel,
        rank: bool,
        glossary: Sequence[tuple[str, str]],
        blocked: Sequence[tuple[str, str]],
        /,
    ) -> None: ...
    def add_match(
        self,
        memory: int,
        unit: int,
        source: str,
        target: str,
        similarity: float,
        differences: Sequence[tuple[_Span, _Span]],
        paraphrases: Sequence[tuple[_Span, _Span]],
        is_plain: bool,
        /,
    ) -> None: ...

class Suggestion:
    edits: list[tuple[Any, ...]]
    """Each has the fields of `learning.repair._Edit`."""
    unrepaired: dict[int, _Span | None]
    """Where to edit the stored target, if that is known, by the position of a difference."""
    expected_edits: float | None

class Fragment:
    span: _Span
    translation: str
    memory: int

class Pivoted:
    a: str
    b: str
    strength: float
    examples: list[int]

class FaultKind(Enum):
    VALUE = 0
    SWAPPED_VALUE = 1
    PLACEHOLDER = 2
    TERM = 3
    NEGATION = 4
    OMISSION = 5
    ADDITION = 6
    UNRELATED = 7
    UNTRANSLATED = 8
    OTHER_WORD = 9
    PERMISSION = 10
    OPPOSITE = 11
    RESTRICTION = 12
    REPETITION = 13

class Fault:
    kind: FaultKind
    spans: list[_Span | None]
    confidence: float
    usual: str
    examples: int
    spoken_for: list[int]

def check(
    ensemble: Ensemble,
    source: str,
    target: str,
    are_opposed: Callable[[int, str, str], bool],
    opposites_of: Callable[[int, str], list[str]],
    idle_negations: tuple[list[_Span], list[_Span]],
    /,
) -> list[Fault]: ...
def has_rare_word(ensemble: Ensemble, words: str, /) -> bool: ...
def check_suggestion(
    ensemble: Ensemble,
    source: str,
    target: str,
    stored_source: str,
    stored_target: str,
    /,
) -> list[Fault]: ...
def suggest(
    questions: Sequence[tuple[Ensemble, Request]], hurries: bool, /
) -> list[list[Suggestion]]: ...
def fragments_in(ensemble: Ensemble, text: str, /) -> list[Fragment]: ...
def aligned_spans(
    model: Model, source: str, target: str, of_target: bool, spans: Sequence[_Span], /
) -> list[list[_Span]]: ...
def pivot(
    model: Model, least_strength: float, threads: int, progress: _Progress, /
) -> list[Pivoted]: ...
def fits_in_place(
    model: Model, query: str, wording: _Span, source: str, stored: _Span, /
) -> bool: ...
def confirms(
    model: Model, query: str, wording: _Span, source: str, stored: _Span, target: str, /
) -> bool: ...
