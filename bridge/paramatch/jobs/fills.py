"""What pre-translation puts into a segment."""

from dataclasses import dataclass

from paramatch.matches import Match
from paramatch.units import Unit


@dataclass(slots=True)
class Fill:
    text: str
    score: int
    review: bool
    """True under 100, and where a 100 is in doubt."""
    match: Match
    unit: Unit
