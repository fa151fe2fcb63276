"""Counts a job's segments, words and characters by match band, as quotes are made."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from pathlib import Path

from unicode_segmentation_rs import unicode_words

from paramatch.jobs.lookup import Query, answer_all, best_matches, check_languages
from paramatch.jobs.segments import Document
from paramatch.memory import Memory
from paramatch.progress import Progress, silent
from paramatch.text.tags import TAG

REPETITIONS = "Repetitions"
NO_MATCH = "No match"
_FLOORS = {"101%": 101, "100%": 100, "95-99%": 95, "85-94%": 85, "75-84%": 75, "50-74%": 50}
BANDS = ("101%", "100%", REPETITIONS, "95-99%", "85-94%", "75-84%", "50-74%", NO_MATCH)


@dataclass(frozen=True, slots=True)
class Count:
    segments: int = 0
    words: int = 0
    characters: int = 0
    """Without spaces or tags."""

    @classmethod
    def of(cls, text: str) -> "Count":
        bare = TAG.sub("", text)
        # A lone tag, such as a line break, parts two words. Formatting may stand inside one.
        spaced = TAG.sub(lambda tag: " " if tag[0].endswith("/>") else "", text)
        return cls(1, len(unicode_words(spaced)), len("".join(bare.split())))

    def __add__(self, other: "Count") -> "Count":
        return Count(
            self.segments + other.segments,
            self.words + other.words,
            self.characters + other.characters,
        )


def _no_counts() -> dict[str, Count]:
    return dict.fromkeys(BANDS, Count())


@dataclass(slots=True)
class Tally:
    name: str
    plain: dict[str, Count] = field(default_factory=_no_counts)
    """By `plain_score`, which is what other tools would count."""
    with_paraphrases: dict[str, Count] = field(default_factory=_no_counts)
    lifted: Count = Count()
    """What paraphrases move to a higher band."""

    @property
    def total(self) -> Count:
        return sum(self.plain.values(), Count())

    def add(self, count: Count, plain_band: str, band: str) -> None:
        self.plain[plain_band] += count
        self.with_paraphrases[band] += count
        if band != plain_band:
            self.lifted += count


@dataclass(slots=True)
class Analysis:
    job: Tally
    files: list[Tally]
    memories: list[str]
    source_lang: str
    target_lang: str


def band_of(score: int) -> str:
    return next((band for band, floor in _FLOORS.items() if score >= floor), NO_MATCH)


def analyse(
    documents: Sequence[Document],
    memories: Sequence[Memory],
    *,
    untranslated_only: bool = False,
    progress: Progress = silent,
) -> Analysis:
    """A text that came before, in any file, is a repetition unless it matches at 100 or more."""
    for document in documents:
        check_languages(document, memories)
    queries = [
        [Query.of(s) for s in document.segments if not (untranslated_only and s.translated)]
        for document in documents
    ]
    everything = [query for file in queries for query in file]
    # Context only turns 100 into 101, so the rest of a repeated text's searches are spared.
    scores = answer_all(_firsts(everything), partial(_scores, memories), progress)
    by_text = {query.text: found for query, found in scores.items()}
    again = [q for q in everything if q not in scores and by_text[q.text][0] >= 100]
    scores |= answer_all(again, partial(_scores, memories, min_score=100), silent)

    job = Tally("All files")
    files = [Tally(name) for name in _short_names([document.path for document in documents])]
    seen: set[str] = set()
    for tally, file in zip(files, queries, strict=True):
        for query in file:
            plain_score, score = scores.get(query) or by_text[query.text]
            if query.text in seen and plain_score < 100:
                bands = REPETITIONS, REPETITIONS
            else:
                bands = band_of(plain_score), band_of(score)
            seen.add(query.text)
            count = Count.of(query.text)
            tally.add(count, *bands)
            job.add(count, *bands)
    names = [memory.name for memory in memories]
    return Analysis(job, files, names, memories[0].source_lang, memories[0].target_lang)


def _short_names(paths: list[Path]) -> list[str]:
    """Without the folders that they share, since a report goes to a client."""
    parts = [path.absolute().parts for path in paths]
    folders = zip(*(own[:-1] for own in parts), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, folders)))
    return [str(Path(*own[shared:])) for own in parts]


def _firsts(queries: Iterable[Query]) -> Iterable[Query]:
    firsts: dict[str, Query] = {}
    for query in queries:
        firsts.setdefault(query.text, query)
    return firsts.values()


def _scores(memories: Sequence[Memory], query: Query, min_score: int = 50) -> tuple[int, int]:
    """The best score without paraphrases, and with them if that reaches a higher band."""
    plain = best_matches(memories, query, min_score, paraphrases=False)
    plain_score = plain[0].match.plain_score if plain else 0
    next_band = min((floor for floor in _FLOORS.values() if floor > plain_score), default=101)
    if next_band >= 100:  # which only identical text reaches
        return plain_score, plain_score
    lifted = best_matches(memories, query, next_band, paraphrases=True)
    return plain_score, lifted[0].match.score if lifted else plain_score
