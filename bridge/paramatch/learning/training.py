"""Learning a model from a memory."""

from collections.abc import Mapping

from paramatch import _learning
from paramatch.learning.corpus import Corpus
from paramatch.learning.held_out import hold_out_segments
from paramatch.learning.model import Model, Summary
from paramatch.learning.native import Pair, new_learner, tokenizer_of
from paramatch.learning.pivoting import paraphrases_of
from paramatch.progress import Progress, silent


def learn(
    corpus: Corpus, progress: Progress = silent, dates: Mapping[int, int] | None = None
) -> Model:
    """The same memory always gives the same model. `dates` are seconds since 1970, by unit."""
    pairs = list(corpus.pairs())
    learner = new_learner(pairs, corpus.source_lang, corpus.target_lang, progress, dates=dates)
    learner.align()
    return learn_from_links(learner, corpus, pairs, progress)


def learn_from_links(
    learner: _learning.Learner, corpus: Corpus, pairs: list[Pair], progress: Progress = silent
) -> Model:
    """All that follows from the word alignment, whichever aligner made it."""
    hold_out_segments(learner, corpus, pairs, progress)
    native = learner.finish()
    paraphrases = paraphrases_of(native, corpus.tokenizer, corpus.source_lang, progress)
    return Model(
        native,
        corpus.source_lang,
        corpus.target_lang,
        Summary(len(learner), native.phrase_pairs(), len(paraphrases)),
        pairs[-1][0] if pairs else 0,
        _longest_date(corpus, native.date_example_unit),
        paraphrases,
    )


def _longest_date(corpus: Corpus, unit_id: int) -> str:
    unit = corpus.unit(unit_id)
    target = unit.target if unit else ""
    values = tokenizer_of(corpus.target_lang).values(target)
    return max((target[slice(*v.span)] for v in values if v.kind == "date"), key=len, default="")
