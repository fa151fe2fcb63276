"""What a memory teaches: paraphrases, repairs and a ranking."""

from paramatch.learning.corpus import Corpus
from paramatch.learning.model import Model, Summary
from paramatch.learning.pivoting import LearnedParaphrase
from paramatch.learning.training import learn

__all__ = ["Corpus", "LearnedParaphrase", "Model", "Summary", "learn"]
