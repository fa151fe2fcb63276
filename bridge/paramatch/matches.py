"""What a search asks for and what it returns. Spans count Unicode code points."""

from dataclasses import dataclass, field
from typing import Literal

from paramatch.errors import InvalidValueError
from paramatch.units import Context

MAX_LIMIT = 1_000_000
MAX_OTHERS = 50

Span = tuple[int, int]
Side = Literal["source", "target"]
DifferenceKind = Literal["words", "number", "tag", "case", "spacing"]
RepairKind = Literal["number", "code", "tag", "phrase", "glossary", "form"]
FindingKind = Literal[
    "value",
    "tag",
    "placeholder",
    "term",
    "negation",
    "omission",
    "addition",
    "untranslated",
    "unedited",
    "inconsistent",
    "meaning",
    "guess",
]


@dataclass(frozen=True, slots=True)
class Term:
    """Some source words and a translation of them, as in a glossary."""

    source: str
    target: str


@dataclass(frozen=True, slots=True)
class OtherUnit:
    """A unit that the caller found outside the memories, to be ordered with their matches."""

    source: str
    target: str
    origin: str | None = None
    penalty: int = 0


@dataclass(frozen=True, slots=True)
class MatchOptions:
    limit: int = 5
    min_similarity: float = 0.5
    rank: Literal["best", "similarity"] = "best"
    algorithm: Literal["exact", "greedy"] = "exact"
    guards: bool = True
    context: Context | None = None
    use_paraphrases: bool = True
    single_word_rules: bool = False
    """Apply only the paper's types 1 and 2."""
    repair: bool | Literal["safe"] = True
    """`safe` carries over only values, codes and tags."""
    glossary: tuple[Term, ...] = ()
    metric: str | None = None
    """Rescore the candidates with this metric and order them by it."""
    embeddings: str | None = None
    """A sentence-embedding model, by name or folder, that offers `related` units."""
    job: str | None = None
    """The memory of the job in hand. Its wording comes before that of the others."""
    others: tuple[OtherUnit, ...] = ()
    """Each comes back as a match with no `memory`, and with its position as its `id`."""
    blocked: tuple[Term, ...] = ()
    """Translations that no repair may use."""

    def __post_init__(self) -> None:
        if not 1 <= self.limit <= MAX_LIMIT:
            raise InvalidValueError("limit", f"must be from 1 to {MAX_LIMIT:,}")
        if not 0 <= self.min_similarity <= 1:
            raise InvalidValueError("min_similarity", "must be from 0 to 1, such as 0.7 for 70%")
        if self.rank not in ("best", "similarity"):
            raise InvalidValueError("rank", "must be best or similarity")
        if self.algorithm not in ("exact", "greedy"):
            raise InvalidValueError("algorithm", "must be exact or greedy")
        if self.repair not in (True, False, "safe"):
            raise InvalidValueError("repair", "must be true, false or safe")
        if len(self.others) > MAX_OTHERS:
            raise InvalidValueError("others", f"must be at most {MAX_OTHERS} units")


@dataclass(slots=True)
class Paraphrase:
    """One rule step, in its reduced form, as the two segments spell it."""

    stored: str
    query: str
    type: int
    stored_span: Span
    query_span: Span
    table: str
    confirmed: bool = False


@dataclass(slots=True)
class Difference:
    """Where the stored source and the query differ. An empty span marks a place."""

    kind: DifferenceKind
    stored_span: Span
    query_span: Span
    suggestion_span: Span | None = None
    """Of a difference that is unrepaired: where to edit the suggestion, if that is known."""


@dataclass(slots=True)
class Repair:
    """One change made to the stored target to give the suggestion."""

    kind: RepairKind
    stored_span: Span
    query_span: Span
    target_span: Span
    suggestion_span: Span
    old: str
    new: str
    unit: int | None = None
    """The unit that the new wording came from."""
    memory: str | None = None
    """The memory of that unit."""
    sure: bool = False
    """There is evidence that it is right. Otherwise it is a guess."""


@dataclass(slots=True)
class Finding:
    """Something that seems wrong in a translation."""

    kind: FindingKind
    message: str
    source_span: Span | None = None
    target_span: Span | None = None
    severity: float = 0.5
    """From 0 to 1, for putting the worst first."""


@dataclass(slots=True)
class Match:
    id: int
    memory: str
    source: str
    target: str
    suggestion: str
    score: int
    plain_score: int
    similarity: float
    plain_similarity: float
    penalties: dict[str, int]
    paraphrases: list[Paraphrase]
    differences: list[Difference]
    repairs: list[Repair] = field(default_factory=list)
    unrepaired: list[Difference] = field(default_factory=list)
    expected_edits: float | None = None
    """The ranker's estimate of the words left to edit in `suggestion`."""
    metric: float | None = None
    source_lang: str | None = None
    target_lang: str | None = None
    origin: str | None = None
    changed: str | None = None
    changed_by: str | None = None
    unfinished: bool = False
    """Its file marked the translation as a draft, as PO's `fuzzy` does."""
    created: str | None = None
    created_by: str | None = None
    properties: dict[str, str | list[str]] | None = None
    findings: list[Finding] = field(default_factory=list)
    """What `check` finds in a suggestion that would otherwise be clean."""
    clean: bool = False
    """The suggestion has no guess, nothing unrepaired and no finding."""


@dataclass(slots=True)
class Related:
    """A unit near the query in meaning. It has earned no percentage."""

    id: int
    memory: str
    source: str
    target: str
    cosine: float


@dataclass(slots=True)
class Hit:
    """A concordance hit. On the side not searched, the spans mark the aligned translation."""

    id: int
    memory: str
    source: str
    target: str
    source_spans: list[Span]
    target_spans: list[Span]
    origin: str | None = None
    date: str | None = None
    project: str | None = None
    exact: bool = True
    """It holds the very words, in a row. Only a loose search finds others."""


@dataclass(slots=True)
class Fragment:
    """A whole stored segment, or a frequent phrase, found inside the query."""

    kind: Literal["segment", "phrase"]
    memory: str
    source: str
    target: str
    query_span: Span
    id: int | None = None
