"""What pre-translation puts into a segment, and why a translator must look at it."""

from dataclasses import dataclass

from paramatch.matches import Match
from paramatch.units import Unit

NOT_EXACT = "the match is under 100%"
RIVALS = "the memories hold another translation with the same score"
DRAFT = "the stored translation was a draft"
TAGS = "the stored translation's tags did not fit"
PLURALS = "the memories do not hold each plural form for certain"
_ROUTINE = (NOT_EXACT, RIVALS, DRAFT, TAGS, PLURALS)


@dataclass(slots=True)
class Fill:
    text: str
    score: int
    review: bool
    """True under 100, and where a 100 is in doubt."""
    match: Match
    unit: Unit
    reasons: tuple[str, ...] = ()
    """Why it is for review."""
    rivals: frozenset[str] = frozenset()
    """The other translations that have the same score."""

    def doubt(self, *reasons: str) -> None:
        if reasons:
            self.review, self.reasons = True, tuple(dict.fromkeys((*self.reasons, *reasons)))

    @property
    def notes(self) -> list[str]:
        """The reasons that are written into the file, since a reviser might not think of them."""
        return [reason for reason in self.reasons if reason not in _ROUTINE]
