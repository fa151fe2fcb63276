"""What is learned from a memory: paraphrases, repairs and a ranking."""

from paramatch.learning.corpus import Corpus, DatedPair
from paramatch.learning.ensemble import Ensemble
from paramatch.learning.model import Model, Summary
from paramatch.learning.pivoting import LearnedParaphrase
from paramatch.learning.training import learn, update

__all__ = [
    "Corpus",
    "DatedPair",
    "Ensemble",
    "LearnedParaphrase",
    "Model",
    "Summary",
    "learn",
    "update",
]
