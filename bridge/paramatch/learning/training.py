"""Learning a model from a memory."""

from paramatch.learning.corpus import Corpus
from paramatch.learning.model import Model
from paramatch.progress import Progress, silent


def learn(corpus: Corpus, progress: Progress = silent) -> Model:
    return Model.untrained(corpus.source_lang, corpus.target_lang)
