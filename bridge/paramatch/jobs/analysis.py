"""Counts a job's segments, words and characters by match band, as quotes are made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple

from paramatch.errors import InvalidValueError
from paramatch.jobs.lookup import Found, Lookup, Query, answers, check_languages
from paramatch.jobs.segments import Document, Segment
from paramatch.memory import Memory
from paramatch.progress import Progress, silent
from paramatch.text.tags import TAG
from paramatch.text.tokens import Tokenizer

ALL_FILES = "All files"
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
    def of(cls, text: str, language: str = "en") -> "Count":
        # A lone tag, such as a line break, parts two words. Formatting may stand inside one.
        spaced = TAG.sub(lambda tag: " " if tag[0].endswith("/>") else "", text)
        return cls(1, _tokenizer(language).count_words(spaced), _characters(text))

    def __add__(self, other: "Count") -> "Count":
        return Count(
            self.segments + other.segments,
            self.words + other.words,
            self.characters + other.characters,
        )


@lru_cache(maxsize=8)
def _tokenizer(language: str) -> Tokenizer:
    return Tokenizer(language)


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


class Banded(NamedTuple):
    text: str
    size: Count
    plain_band: str
    band: str


class BandedFile(NamedTuple):
    name: str
    segments: list[Banded]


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
    files = in_bands(documents, memories, untranslated_only, paraphrases=True, progress=progress)
    return tallied(files, memories)


def tallied(files: list[BandedFile], memories: Sequence[Memory]) -> Analysis:
    job, tallies = Tally(ALL_FILES), [Tally(file.name) for file in files]
    for tally, file in zip(tallies, files, strict=True):
        for segment in file.segments:
            tally.add(segment.size, segment.plain_band, segment.band)
            job.add(segment.size, segment.plain_band, segment.band)
    names = [memory.name for memory in memories]
    return Analysis(job, tallies, names, memories[0].source_lang, memories[0].target_lang)


def in_bands(
    documents: Sequence[Document],
    memories: Sequence[Memory],
    untranslated_only: bool,
    *,
    paraphrases: bool,
    progress: Progress,
) -> list[BandedFile]:
    if not memories:
        raise InvalidValueError("memories", "name at least one")
    names = _short_names([document.path for document in documents])
    lookups: dict[str | None, Lookup] = {}
    files, seen = [], set()
    for name, document in zip(names, documents, strict=True):
        check_languages(document, memories)
        language = document.target_lang
        lookups.setdefault(language, Lookup(memories, language))
        for own_name, segments in _members(name, document):
            wanted = [s for s in segments if not (untranslated_only and s.translated)]
            files.append((own_name, language, wanted))
    scores = {}
    for language, lookup in lookups.items():
        queries = [Query.of(s) for _, own, segments in files if own == language for s in segments]
        scores[language] = _all_scores(lookup, queries, paraphrases, progress)

    banded = []
    for name, language, segments in files:
        banded.append(BandedFile(name, []))
        for segment in segments:
            plain_score, score = scores[language][Query.of(segment)]
            if segment.text in seen and plain_score < 100:
                bands = REPETITIONS, REPETITIONS
            else:
                bands = band_of(plain_score), band_of(score)
            seen.add(segment.text)
            size = _size(segment, memories[0].source_lang)
            banded[-1].segments.append(Banded(segment.text, size, *bands))
    return banded


def _members(name: str, document: Document) -> Iterator[tuple[str, list[Segment]]]:
    if not document.members:
        yield name, document.segments
    remaining = iter(document.segments)
    for member, count in document.members.items():
        yield f"{name}/{member}", list(islice(remaining, count))


def _size(segment: Segment, language: str) -> Count:
    words, characters = segment.words, segment.characters
    if words is None:
        words = Count.of(segment.text, language).words
    return Count(1, words, _characters(segment.text) if characters is None else characters)


def _characters(text: str) -> int:
    return len("".join(TAG.sub("", text).split()))


def _short_names(paths: list[Path]) -> list[str]:
    """Without the folders that they share, since a report goes to a client."""
    parts = [path.absolute().parts for path in paths]
    folders = zip(*(own[:-1] for own in parts), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, folders)))
    return [str(Path(*own[shared:])) for own in parts]


def _all_scores(
    lookup: Lookup, queries: list[Query], paraphrases: bool, progress: Progress
) -> dict[Query, tuple[int, int]]:
    # Context only turns 100 into 101, so the rest of a repeated text's searches are spared.
    firsts: dict[str, Query] = {}
    for query in queries:
        firsts.setdefault(query.text, query)
    scores = dict(answers(firsts.values(), partial(_scores, lookup, paraphrases), progress))
    again = [q for q in queries if q not in scores and scores[firsts[q.text]][0] >= 100]
    scores |= answers(again, partial(_scores, lookup, False), silent)
    return {query: scores.get(query) or scores[firsts[query.text]] for query in queries}


def _scores(lookup: Lookup, paraphrases: bool, query: Query) -> tuple[int, int]:
    """The best score without paraphrases, and with them if that reaches a higher band."""
    plain_score = _highest(lookup.best(query, 50, paraphrases=False))
    next_band = min((floor for floor in _FLOORS.values() if floor > plain_score), default=101)
    if not paraphrases or next_band >= 100:  # which only identical text reaches
        return plain_score, plain_score
    return plain_score, _highest(lookup.best(query, next_band, paraphrases=True)) or plain_score


def _highest(found: list[Found]) -> int:
    """A draft still has to be revised, so it is never paid as an exact match."""
    return max((min(m.score, 99) if m.unfinished else m.score for m, _ in found), default=0)
