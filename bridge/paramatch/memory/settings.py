"""The settings of one memory."""

import math
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Literal

from paramatch.errors import InvalidValueError
from paramatch.text.tokens import Tokenizer

BUILTIN = "builtin"
LEARNED = "learned"
MAX_TABLES = 100


@dataclass(frozen=True, slots=True)
class Settings:
    paraphrases: tuple[str, ...] = (BUILTIN, LEARNED)
    """Paths of tables, and those two names."""
    min_rule_score: float | None = None
    tokenizer: Literal["unicode", "whitespace"] = "unicode"
    mask_numbers: bool = True
    punctuation: bool = True
    penalty: int = 0

    def __post_init__(self) -> None:
        if isinstance(self.paraphrases, str) or len(self.paraphrases) > MAX_TABLES:
            raise InvalidValueError("paraphrases", f"must be a list of up to {MAX_TABLES} tables")
        if self.min_rule_score is not None and not math.isfinite(self.min_rule_score):
            raise InvalidValueError("min_rule_score", "must be a finite number")
        if self.tokenizer not in ("unicode", "whitespace"):
            raise InvalidValueError("tokenizer", "must be unicode or whitespace")
        if not isinstance(self.penalty, int) or not 0 <= self.penalty <= 100:
            raise InvalidValueError("penalty", "must be a whole number from 0 to 100")
        tables = (
            table if table in (BUILTIN, LEARNED) else str(Path(table).absolute())
            for table in self.paraphrases
        )
        object.__setattr__(self, "paraphrases", tuple(dict.fromkeys(tables)))

    def changed(self, **changes: Any) -> "Settings":
        for name in changes.keys() - {field.name for field in fields(self)}:
            raise InvalidValueError(name, "is not a setting of a memory")
        return replace(self, **changes)

    @property
    def tokenizing(self) -> tuple[str, bool, bool]:
        """The settings that indexes and models depend on."""
        return self.tokenizer, self.mask_numbers, self.punctuation

    def make_tokenizer(self, language: str) -> Tokenizer:
        return Tokenizer(
            language,
            tokenizer=self.tokenizer,
            mask_numbers=self.mask_numbers,
            punctuation=self.punctuation,
        )
