"""Learning a model from a memory."""

from paramatch import _learning
from paramatch.learning.corpus import Corpus
from paramatch.learning.engine import new_learner
from paramatch.learning.exercises import Pair, add_exercises
from paramatch.learning.model import Model, Summary
from paramatch.learning.pivoting import paraphrases_of
from paramatch.progress import Progress, silent


def learn(corpus: Corpus, progress: Progress = silent) -> Model:
    """The same memory always gives the same model."""
    pairs = list(corpus.pairs())
    learner = new_learner(pairs, corpus.source_lang, corpus.target_lang, progress)
    learner.align()
    return learn_from_links(learner, corpus, pairs, progress)


def learn_from_links(
    learner: _learning.Learner, corpus: Corpus, pairs: list[Pair], progress: Progress = silent
) -> Model:
    """All that follows from the word alignment, whichever aligner made it."""
    add_exercises(learner, corpus, pairs, progress)
    engine = learner.finish()
    paraphrases = paraphrases_of(engine, corpus.tokenizer, corpus.source_lang, progress)
    summary = Summary(len(learner), engine.phrase_pairs(), len(paraphrases))
    return Model(engine, corpus.source_lang, corpus.target_lang, summary, paraphrases)
