"""Learning a model from a memory."""

from collections.abc import Mapping

from paramatch import _learning
from paramatch.learning.corpus import Corpus
from paramatch.learning.held_out import hold_out_segments
from paramatch.learning.model import Model, Summary
from paramatch.learning.native import THREADS, Pair, add_pairs, new_learner, tokenizer_of
from paramatch.learning.pivoting import paraphrases_of
from paramatch.progress import Progress, silent

_FEWEST_UNITS_TO_UPDATE = 1000
_MOST_SHARE_SINCE_TRAINING = 1 / 3


def learn(
    corpus: Corpus, progress: Progress = silent, dates: Mapping[int, int] | None = None
) -> Model:
    """The same units always give the same model. `dates` are seconds since 1970, by unit."""
    pairs = list(corpus.pairs())
    learner = new_learner(pairs, corpus.source_lang, corpus.target_lang, progress, dates=dates)
    learner.align()
    return learn_from_links(learner, corpus, pairs, progress)


def learn_from_links(
    learner: _learning.Learner, corpus: Corpus, pairs: list[Pair], progress: Progress = silent
) -> Model:
    """All that follows from the word alignment, whichever aligner made it."""
    hold_out_segments(learner, corpus, pairs, progress)
    return _finished(learner, corpus, pairs[-1][0] if pairs else 0, 0, progress)


def update(
    last: Model, corpus: Corpus, progress: Progress = silent, dates: Mapping[int, int] | None = None
) -> Model:
    """Aligns the units added since `last`, counts all anew, and keeps what it was trained to.

    It learns afresh once too many of the units are newer than the training.
    """
    kept = last.summary.units - last.native.removed_count
    if kept < _FEWEST_UNITS_TO_UPDATE:
        return learn(corpus, progress, dates)
    added = [pair for pair in corpus.pairs() if pair[0] > last.last_id]
    newer = last.units_since_training + len(added)
    if newer > _MOST_SHARE_SINCE_TRAINING * kept:
        del added
        return learn(corpus, progress, dates)
    learner = _learning.Learner(last.native, THREADS, progress)
    add_pairs(learner, added, progress, dates)
    learner.align()
    return _finished(learner, corpus, added[-1][0] if added else last.last_id, newer, progress)


def _finished(
    learner: _learning.Learner,
    corpus: Corpus,
    last_id: int,
    units_since_training: int,
    progress: Progress,
) -> Model:
    native = learner.finish()
    paraphrases = paraphrases_of(native, corpus.tokenizer, corpus.source_lang, progress)
    return Model(
        native,
        corpus.source_lang,
        corpus.target_lang,
        Summary(len(learner), native.phrase_pairs(), len(paraphrases)),
        last_id,
        _longest_date(corpus, native.date_example_unit),
        paraphrases,
        units_since_training=units_since_training,
    )


def _longest_date(corpus: Corpus, unit_id: int) -> str:
    unit = corpus.unit(unit_id)
    target = unit.target if unit else ""
    values = tokenizer_of(corpus.target_lang).values(target)
    return max((target[slice(*v.span)] for v in values if v.kind == "date"), key=len, default="")
