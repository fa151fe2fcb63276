"""A simulated typist, who enters held-out translations and counts the keys."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple, dataclass
from functools import cache

from paramatch.completion import complete
from paramatch.evaluation.split import Division, count_words
from paramatch.matches import MatchOptions
from paramatch.memory import Memory
from paramatch.progress import Progress, silent
from paramatch.text.tokens import Tokenizer
from paramatch.units import Unit

FEWEST_WORDS, MOST_WORDS = 3, 60

_HAN, _HIRAGANA, _KATAKANA = "々㐀-鿿豈-﫿", "ぁ-ゟ", "ァ-ヺー-ヿ"
_LETTERS = f"(?:[^\\W_{_HAN}{_HIRAGANA}{_KATAKANA}]|[\u0300-\u036f\u0900-\u0dff])+"
# What the plugin's key takes: a tag, a word or number, a run of one Japanese or Chinese script, or
# a mark.
_WORD = re.compile(
    rf"(\s*(?:</?[a-zA-Z]+\d+/?>|{_LETTERS}(?:(?:[-'’]|(?<=\d)[.,:/\xa0\u202f](?=\d)){_LETTERS})*['’]?"
    rf"|[{_HAN}]{{1,2}}|[{_HIRAGANA}]+|[{_KATAKANA}]+|\S))(\s*)"
)
_PLAIN = MatchOptions(limit=1, rank="similarity", use_paraphrases=False, repair=False)

Offer = Callable[[str], str]
"""Gives the first completion of a prefix, or nothing."""


@dataclass(frozen=True)
class Keys:
    """What some translations took."""

    segments: int = 0
    characters: int = 0
    keys: int = 0
    words: int = 0
    """And marks."""
    foreseen: int = 0
    """The words that were offered before their first letter was typed."""

    def __add__(self, other: "Keys") -> "Keys":
        return Keys(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def per_character(self) -> float:
        return self.keys / max(self.characters, 1)

    @property
    def next_word(self) -> float:
        return self.foreseen / max(self.words, 1)


@dataclass(frozen=True)
class Typing:
    """Three ways to type the same segments."""

    predicted: Keys = Keys()
    commonest_word: Keys = Keys()
    """Completing each word to the memory's commonest that starts so."""
    plain_match_first: Keys = Keys()
    """Offering the best plain match's words in turn, and the commonest word where they fail."""

    def __add__(self, other: "Typing") -> "Typing":
        return Typing(
            self.predicted + other.predicted,
            self.commonest_word + other.commonest_word,
            self.plain_match_first + other.plain_match_first,
        )


@dataclass(frozen=True)
class TypingReport:
    no_match: Typing
    """New segments of 3 to 60 words with no plain match at 0.5."""
    with_match: Typing
    whole_job: Typing
    """Every segment, whatever its length, repeats included."""
    replayed: Keys | None = None
    """The whole job, with each translation joining the job's memory once it is typed."""


def type_translation(translation: str, offer: Offer) -> Keys:
    """The typist sees one completion, and takes its first word if the translation goes on so.

    That is one key, or two if only the space after it is wrong. Otherwise a character is typed.
    """
    keys = at = 0
    taken = [False] * len(translation)
    while at < len(translation):
        found = _WORD.match(offer(translation[:at]))
        end, cost = at + 1, 1
        if found and translation.startswith(found[1], at):
            if translation.startswith(found[0], at):
                end = at + len(found[0])
            elif len(found[1]) > 1:
                end, cost = at + len(found[1]), 2
            # The beginning of a longer word is not the word.
            if found[1][-1].isalnum() and _is_inside_word(translation, at + len(found[1])):
                end, cost = at + 1, 1
            else:
                taken[at:end] = [True] * (end - at)
                taken[at + len(found[1]) - 1] = True
        keys, at = keys + cost, end
    words = [(one.end(1) - len(one[1].lstrip()), one.end(1)) for one in _WORD.finditer(translation)]
    foreseen = sum(all(taken[start:end]) for start, end in words)
    return Keys(1, len(translation), keys, len(words), foreseen)


def _is_inside_word(text: str, at: int) -> bool:
    pair = text[at - 1 : at + 1]
    return len(pair) == 2 and re.fullmatch(_LETTERS, pair) is not None


class CommonestWords:
    """What an editor's own word completion does."""

    def __init__(self, targets: Iterable[str]) -> None:
        self._counts = Counter(
            word for target in targets for word in re.findall(rf"{_LETTERS}|[{_KATAKANA}]+", target)
        )
        self._words = sorted(self._counts)
        self._ending = cache(self._ending_of)

    def __call__(self, prefix: str) -> str:
        begun = re.search(rf"(?:{_LETTERS}|[{_KATAKANA}]+)$", prefix[-40:])
        return self._ending(begun[0]) if begun else ""

    def _ending_of(self, letters: str) -> str:
        first, end = (bisect_left(self._words, letters + last) for last in ("", "\U0010ffff"))
        words = self._words[first:end]
        return max(words, key=self._counts.__getitem__)[len(letters) :] + " " if words else ""


def following(target: str, otherwise: Offer) -> Offer:
    """Offers what `target` has after the longest ending of the prefix that it has too."""
    letters = {at for run in re.finditer(_LETTERS, target) for at in range(*run.span())}
    starts = [at for at in range(len(target)) if at - 1 not in letters]

    def offer(prefix: str) -> str:
        if target.startswith(prefix):
            return target[len(prefix) :]
        for word in _WORD.finditer(prefix, max(0, len(prefix) - 80)):
            ending = prefix[word.start() :]
            for at in starts if ending in target else ():
                if target.startswith(ending, at):
                    return target[at + len(ending) :]
        return otherwise(prefix)

    return offer


def predicted(memories: Sequence[Memory], unit: Unit, job: str | None = None) -> Keys:
    def offer(prefix: str) -> str:
        found = complete(memories, unit.source, prefix, 1, job=job)
        return found[0].text if found else ""

    return type_translation(unit.target, offer)


def measure_typing(
    memory: Memory,
    division: Division,
    segments: int,
    *,
    replay: bool = False,
    progress: Progress = silent,
) -> TypingReport:
    """Types the first so many of the division's sample of the whole job."""
    rows = sorted(division.job[:segments])
    commonest = CommonestWords(unit.target for unit in division.kept)
    seen = {unit.source for unit in division.kept}
    tokenizer = Tokenizer(memory.source_lang, punctuation=False)
    no_match = with_match = whole_job = Typing()
    for done, row in enumerate(rows):
        progress("typing held-out segments", done, len(rows))
        unit = division.held[row]
        plain = memory.search(unit.source, _PLAIN)
        by_words = type_translation(unit.target, commonest)
        by_match = plain and type_translation(unit.target, following(plain[0].target, commonest))
        typing = Typing(predicted([memory], unit), by_words, by_match or by_words)
        whole_job += typing
        is_new = unit.source not in seen
        seen.add(unit.source)
        if is_new and FEWEST_WORDS <= count_words(unit.source, tokenizer) <= MOST_WORDS:
            if plain:
                with_match += typing
            else:
                no_match += typing
    replayed = _replayed(memory, division, rows, progress) if replay else None
    return TypingReport(no_match, with_match, whole_job, replayed)


def _replayed(memory: Memory, division: Division, rows: list[int], progress: Progress) -> Keys:
    total, added = Keys(), 0
    with Memory.temporary(memory.source_lang, memory.target_lang, name=f"{memory.name} job") as job:
        job.configure(memory.settings)
        for done, row in enumerate(rows):
            progress("typing held-out documents in order", done, len(rows))
            job.add(division.held[added:row])
            added = row
            total += predicted([memory, job], division.held[row], job.name)
    return total
