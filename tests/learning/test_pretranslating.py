"""Pre-translation repairs in batches, on other threads."""

from pathlib import Path

import pytest

from paramatch.errors import CancelledError
from paramatch.jobs import Document, Segment, find_fills
from paramatch.matches import MatchOptions


@pytest.fixture(scope="module")
def job(sentences):
    return Document(Path("job"), [Segment(unit.source) for unit in sentences(300, seed=2)])


def test_each_fill_is_repaired_as_its_match_would_be_alone(learned, job):
    options = MatchOptions(limit=50, rank="similarity", use_paraphrases=False)
    fills = find_fills(job, [learned], threshold=50)
    assert sum(fill.text != fill.match.target for fill in fills) > 200
    for segment, fill in zip(job.segments, fills, strict=True):
        (alone,) = [one for one in learned.search(segment.text, options) if one.id == fill.match.id]
        learned.model.advise(segment.text, [alone], options)
        assert (fill.text, fill.match.repairs) == (alone.suggestion, alone.repairs)


def test_a_job_is_cancelled_while_batches_are_under_way(learned, job):
    reported = []

    def progress(stage, done, total):
        reported.append(done)
        if done == 100:
            raise CancelledError

    with pytest.raises(CancelledError):
        find_fills(job, [learned], threshold=50, progress=progress)
    assert max(reported) == 100
