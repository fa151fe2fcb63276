"""What a memory teaches: paraphrases, repairs and a ranking. Importing this is cheap."""

from paramatch.learning.corpus import Corpus
from paramatch.learning.model import LearnedParaphrase, Model, Summary
from paramatch.learning.training import learn

__all__ = ["Corpus", "LearnedParaphrase", "Model", "Summary", "learn"]
