"""Fuzzy repetitions: segments that will find an earlier one of the same job in the memory."""

from collections.abc import Sequence

from paramatch.jobs.lookup import answers
from paramatch.matches import MatchOptions
from paramatch.memory import Memory
from paramatch.progress import Progress
from paramatch.units import MAX_SEGMENT_CHARS, Unit

LEAST_SCORE = 75
_SAME_WORDS = 95  # the least that is left after every penalty


def scores_within(texts: Sequence[str], like: Memory, progress: Progress) -> dict[str, int]:
    """For each text, its plain score against the most similar one before it, or 0."""
    distinct = [t for t in dict.fromkeys(texts) if t.strip() and len(t) <= MAX_SEGMENT_CHARS]
    tokenizer, mask_numbers, punctuation = like.settings.tokenizing
    with Memory.temporary(
        like.source_lang,
        like.target_lang,
        paraphrases=(),
        tokenizer=tokenizer,
        mask_numbers=mask_numbers,
        punctuation=punctuation,
    ) as job:
        # Only the first of those with the same words is searched, so a parts list stays cheap.
        firsts: dict[tuple[str, ...], str] = {}
        for text, words in zip(distinct, job.tokenizer.words_of_each(distinct), strict=True):
            firsts.setdefault(tuple(words), text)
        # Ties go to the newer unit, so the earlier a text stands the later it is added.
        backwards = list(reversed(firsts.values()))
        ids = dict(zip(backwards, job.add(Unit(text, "-") for text in backwards), strict=True))

        def score(text: str) -> int:
            limit = 1
            while True:
                limit *= 4
                options = MatchOptions(
                    limit, LEAST_SCORE / 100, "similarity", use_paraphrases=False
                )
                matches = job.search(text, options)
                earlier = [match.plain_score for match in matches if match.id > ids[text]]
                if earlier or len(matches) < limit:
                    return max(earlier, default=0)

        return dict.fromkeys(distinct, _SAME_WORDS) | dict(answers(ids, score, progress))
