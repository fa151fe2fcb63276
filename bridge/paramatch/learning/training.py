"""Learning a model from a memory. Its text is read a page at a time, and never held whole."""

from collections.abc import Sequence

from paramatch import _learning
from paramatch.learning.corpus import Corpus
from paramatch.learning.held_out import hold_out_segments
from paramatch.learning.model import Model, Summary
from paramatch.learning.native import THREADS, add_pairs, count_words, new_learner, tokenizer_of
from paramatch.learning.pivoting import Row, paraphrases_of
from paramatch.progress import Progress, silent

_FEWEST_UNITS_TO_UPDATE = 1000
_MOST_SHARE_SINCE_TRAINING = 1 / 3
_PARAPHRASING_SHARE = 1 / 9  # of a large memory, that must be new for it to find them again


def learn(corpus: Corpus, progress: Progress = silent) -> Model:
    """The same units always give the same model."""
    learner, last_id = read_corpus(corpus, progress)
    learner.align()
    return learn_from_links(learner, corpus, last_id, progress)


def read_corpus(
    corpus: Corpus, progress: Progress = silent, threads: int = THREADS
) -> tuple[_learning.Learner, int]:
    """A learner that has read the units, and the last one's id."""
    learner = new_learner(corpus.source_lang, corpus.target_lang, progress, threads)
    count_words(learner, corpus.dated_pairs(), corpus.source_lang, corpus.target_lang)
    return learner, add_pairs(learner, corpus.dated_pairs(), corpus.count(), progress)


def learn_from_links(
    learner: _learning.Learner, corpus: Corpus, last_id: int, progress: Progress = silent
) -> Model:
    """All that follows from the word alignment, whichever aligner made it."""
    hold_out_segments(learner, corpus, progress)
    return _finished(learner, corpus, last_id, 0, Summary(), None, progress)


def update(last: Model, corpus: Corpus, progress: Progress = silent) -> Model:
    """Aligns the units added since `last`, counts all anew, and keeps what it was trained to.

    It learns afresh once too many of the units are newer than the training.
    """
    kept = last.summary.units - last.native.removed_count
    if kept < _FEWEST_UNITS_TO_UPDATE:
        return learn(corpus, progress)
    added = sum(1 for _ in corpus.dated_pairs(last.last_id))
    newer = last.units_since_training + added
    if newer > _MOST_SHARE_SINCE_TRAINING * kept:
        return learn(corpus, progress)
    learner = _learning.Learner(last.native, THREADS, progress)
    counted = last.summary if len(learner) == last.summary.units else Summary()
    last_id = add_pairs(learner, corpus.dated_pairs(last.last_id), added, progress)
    learner.align()
    step = _PARAPHRASING_SHARE * kept
    is_stale = kept < _learning.LARGE_MEMORY or newer // step > last.units_since_training // step
    paraphrases = None if is_stale else last.paraphrase_rows
    return _finished(
        learner, corpus, last_id or last.last_id, newer, counted, paraphrases, progress
    )


def _finished(
    learner: _learning.Learner,
    corpus: Corpus,
    last_id: int,
    units_since_training: int,
    counted: Summary,
    paraphrases: Sequence[Row] | None,
    progress: Progress,
) -> Model:
    """`counted` is the summary of the first units, which need no counting again."""
    native = learner.finish()
    phrase_pairs = counted.phrase_pairs + native.phrase_pairs(counted.units)
    if paraphrases is None:
        paraphrases = paraphrases_of(native, corpus.tokenizer, corpus.source_lang, progress)
    return Model(
        native,
        corpus.source_lang,
        corpus.target_lang,
        Summary(len(learner), phrase_pairs, len(paraphrases)),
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
