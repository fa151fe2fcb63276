"""The C++ kernel. cpp/index/index.h and cpp/text/tokenizer.h say what each call does."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import TypeAlias

from paramatch.text.locales import Conventions
from paramatch.text.splitter import Piece
from paramatch.text.tokens import ValueKind

_Span: TypeAlias = tuple[int, int]
_Context: TypeAlias = tuple[str | None, str | None, str | None]
_Score: TypeAlias = tuple[int, dict[str, int]]
# Stored span, query span, rule, type, table, whether it needs confirmation.
_UsedRule: TypeAlias = tuple[_Span, _Span, int, int, int, bool]
# Id, similarity, plain similarity, plain score, the score if its paraphrases are confirmed and
# if not, paraphrases, differences.
Hit: TypeAlias = tuple[
    int, float, float, int, _Score, _Score, list[_UsedRule], list[tuple[int, _Span, _Span]]
]
# The fields of tokens.Value.
_Value: TypeAlias = tuple[ValueKind, str, _Span, str | None, _Span | None, str, dict[str, _Span]]

MASKS: list[str]
DESCRIBED_CHARACTERS: int
GUARDED: int
NEEDS_CONFIRMATION: int

class SnapshotError(Exception): ...

def available_counters() -> list[str]: ...
def set_characters(categories: str, /) -> None: ...

class Part:
    start: int
    end: int
    kind: str
    key: int
    unit: bool

class Tokenizer:
    def __init__(
        self,
        split: Callable[[list[str]], list[list[Piece]]],
        mask_numbers: bool,
        punctuation: bool,
        plain_marks: str,
        conventions: Conventions,
        /,
    ) -> None: ...
    def words(self, texts: Sequence[str], /) -> list[list[str]]: ...
    def tokens(self, texts: Sequence[str], /) -> list[list[tuple[str, int, int]]]: ...
    def parts(self, text: str, /) -> list[Part]: ...
    def values(self, text: str, /) -> list[_Value]: ...

class SearchOptions:
    limit: int
    full_scan: bool
    counters: str
    def __init__(
        self,
        limit: int,
        min_similarity: float,
        paraphrases: bool,
        guards: bool,
        single_words: bool,
        greedy: bool,
        context: _Context,
        penalty: int,
        may_confirm: bool,
        /,
    ) -> None: ...

class Batch: ...

class Index:
    def __init__(self, tokenizer: Tokenizer, mark_names: bool, /) -> None: ...
    def __len__(self) -> int: ...
    @property
    def rule_count(self) -> int: ...
    def ids(self) -> list[int]: ...
    def stage(
        self,
        batch: Batch,
        ids: Sequence[int],
        texts: Sequence[str],
        contexts: Sequence[_Context],
        /,
    ) -> None: ...
    def commit(self, batch: Batch, removed: Sequence[int], /) -> None: ...
    def search(self, text: str, options: SearchOptions, /) -> list[Hit]: ...
    def score(
        self, text: str, unit: int, options: SearchOptions, banned: Sequence[int], /
    ) -> list[Hit]: ...
    def containing(self, text: str, limit: int, /) -> list[tuple[int, list[_Span]]]: ...
    def contained(self, text: str, /) -> list[tuple[int, list[_Span]]]: ...
    def save(self, path: PathLike[str], label: bytes, /) -> None: ...
    def load(self, path: PathLike[str], /) -> bytes: ...

class RuleBuilder:
    def __init__(self, index: Index, /) -> None: ...
    def block(self, a: Sequence[str], b: Sequence[str], /) -> None: ...
    def add(
        self, rules: Sequence[tuple[Sequence[str], Sequence[str], int]], table: int, /
    ) -> None: ...
    def install(self) -> None: ...
