"""How many planted faults `check` finds, and how many real translations it objects to."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

from paramatch.checking import check
from paramatch.checking.consistency import wording
from paramatch.evaluation.cooccurrence import STEM_LETTERS, Cooccurrence
from paramatch.evaluation.evidence import tokenizer_of
from paramatch.evaluation.split import SEED, Division
from paramatch.formats.sentences import sentences
from paramatch.learning.negations import negation_words, negations_in
from paramatch.learning.restrictions import restriction_words
from paramatch.matches import Finding, MatchOptions, Span
from paramatch.memory import Memory
from paramatch.progress import Progress, silent
from paramatch.text.tokens import Token, Value
from paramatch.text.writing.numerals import numerals_of
from paramatch.units import Unit

REAL = "none: real translations"
_FEWEST_TOKENS, _FEWEST_TO_HALVE = 5, 12
_MOST_UNITS = 20_000
_WORTH_TAKING = MatchOptions(limit=1, min_similarity=0.75)
_MOST_SHARED = 0.5  # of their words, for another segment's target to be plainly wrong


@dataclass(frozen=True, slots=True)
class Planted:
    kind: str
    real: Unit
    faulty: Unit


@dataclass(frozen=True)
class Caught:
    kind: str
    pairs: int
    found: int


def plant_faults(
    division: Division, source_lang: str, target_lang: str, each: int, seed: int = SEED
) -> list[Planted]:
    """Up to `each` of every kind, in held-out pairs whose source is new."""
    planter = _Planter(division, source_lang, target_lang, random.Random(seed))
    planted: list[Planted] = []
    for kind, plant in planter.kinds().items():
        made = ((row, plant(row)) for row in division.queries)
        planted += islice((Planted(kind, division.held[r], unit) for r, unit in made if unit), each)
    return planted


def unedited_matches(memory: Memory, division: Division, each: int) -> list[Planted]:
    """Held-out sources with the target of their best match, where both sides differ in words."""

    def taken(unit: Unit) -> Iterator[Planted]:
        for one in memory.search(unit.source, _WORTH_TAKING):
            if wording(one.source) != wording(unit.source) and wording(one.target) != wording(
                unit.target
            ):
                yield Planted("fuzzy match left unedited", unit, Unit(unit.source, one.target))

    return list(
        islice((one for row in division.queries for one in taken(division.held[row])), each)
    )


def new_findings(memory: Memory, planted: Planted) -> list[Finding]:
    """What the real pair has too does not count, nor does a difference from stored wording."""
    before, after = (check([memory], u.source, u.target) for u in (planted.real, planted.faulty))
    known = {one.message for one in before}
    return [one for one in after if one.message not in known and one.kind != "inconsistent"]


def caught(
    memory: Memory, division: Division, planted: Sequence[Planted], progress: Progress = silent
) -> list[Caught]:
    """For each kind, and last for the distinct real pairs of the whole job's sample."""
    real = {(division.held[row].source, division.held[row].target) for row in division.job}
    kinds: dict[str, list[bool]] = {}
    for done, one in enumerate(planted):
        progress("checking planted faults", done, len(planted))
        kinds.setdefault(one.kind, []).append(bool(new_findings(memory, one)))
    kinds[REAL] = [bool(check([memory], *pair)) for pair in real]
    return [Caught(kind, len(found), sum(found)) for kind, found in kinds.items()]


class _Planter:
    def __init__(
        self, division: Division, source_lang: str, target_lang: str, chance: random.Random
    ) -> None:
        self._held, self._chance = division.held, chance
        self._source, self._target = tokenizer_of(source_lang), tokenizer_of(target_lang)
        self._negations = set(negation_words(source_lang))
        self._target_negations = set(negation_words(target_lang))
        self._restrictions = [set(restriction_words(one)[0]) for one in (source_lang, target_lang)]
        self._counts = Cooccurrence(division.kept[-_MOST_UNITS:], self._source, self._target)

    def kinds(self) -> dict[str, Callable[[int], Unit | None]]:
        return {
            "value changed": lambda row: self._value(row, self._with_other_digit),
            "value dropped": lambda row: self._value(row, lambda text: ""),
            "tag dropped or renumbered": self._tag,
            "placeholder dropped or changed": self._placeholder,
            "target of another segment": lambda row: self._other(row, self._far_rows()),
            "target of the next segment": lambda row: self._other(row, iter([row + 1])),
            "negation dropped": self._without_targets_negation,
            "half of the target dropped": self._half,
            "another target appended": self._appended,
            "source copied": lambda row: Unit(self._held[row].source, self._held[row].source),
            "number in words changed": self._number_in_words,
            "negation added": self._without_sources_negation,
            "restriction dropped": self._without_restriction,
            "sentence dropped": self._without_sentence,
        }

    def _value(self, row: int, change: Callable[[str], str]) -> Unit | None:
        unit = self._held[row]
        ours = self._source.values(unit.source)

        def is_carried(value: Value) -> bool:
            return value.kind not in ("placeholder", "code") and any(map(value.may_equal, ours))

        if not (values := list(filter(is_carried, self._target.values(unit.target)))):
            return None
        span = self._chance.choice(values).span
        target = _spliced(unit.target, span, change(unit.target[slice(*span)]))
        return Unit(unit.source, target) if target != unit.target else None

    def _with_other_digit(self, text: str) -> str:
        if not (places := [at for at, letter in enumerate(text) if letter.isdecimal()]):
            return text
        at = self._chance.choice(places)
        return _spliced(text, (at, at + 1), self._chance.choice("123456789".replace(text[at], "")))

    def _number_in_words(self, row: int) -> Unit | None:
        unit, numerals = self._held[row], numerals_of(self._target)
        ours = {one.value for one in numerals_of(self._source).find(unit.source)}
        for value, span, form in numerals.find(unit.target):
            if form == "cardinal" and value > 1 and value in ours:
                other = self._chance.choice([one for one in range(2, 13) if one != value])
                spelled = numerals.spell(other, unit.target[slice(*span)])
                return spelled and Unit(unit.source, _spliced(unit.target, span, spelled.text))
        return None

    def _tag(self, row: int) -> Unit:
        """Few corpora keep tags or placeholders, so both sides are given some first."""
        faulty = self._chance.choice(["<g0>{}", "{}</g0>", "<g1>{}</g1>", "</g0>{}<g0>"])
        return Unit(f"<g0>{self._held[row].source}</g0>", faulty.format(self._held[row].target))

    def _placeholder(self, row: int) -> Unit:
        right, *wrong = self._chance.choice(
            [("%s", "%d", "% s"), ("{0}", "{1}", "{0"), ("%1$s", "%2$s"), ("{name}", "{nom}")]
        )
        unit = self._held[row]
        return Unit(f"{right} {unit.source}", f"{self._chance.choice(['', *wrong])} {unit.target}")

    def _far_rows(self) -> Iterator[int]:
        return iter(self._chance.choices(range(len(self._held)), k=20))

    def _other(self, row: int, rows: Iterator[int]) -> Unit | None:
        own = set(self._source.words(self._held[row].source))
        for other in (self._held[at] for at in rows if at < len(self._held)):
            words = set(self._source.words(other.source))
            if len(words) >= _FEWEST_TOKENS and len(own & words) <= _MOST_SHARED * len(own | words):
                return Unit(self._held[row].source, other.target)
        return None

    def _appended(self, row: int) -> Unit | None:
        other = self._other(row, self._far_rows())
        return other and Unit(other.source, f"{self._held[row].target} {other.target}")

    def _half(self, row: int) -> Unit | None:
        unit = self._held[row]
        tokens = self._target.tokens(unit.target)
        if len(tokens) < _FEWEST_TO_HALVE:
            return None
        middle = tokens[len(tokens) // 2].start
        return Unit(unit.source, self._chance.choice([unit.target[:middle], unit.target[middle:]]))

    def _without_sentence(self, row: int) -> Unit | None:
        unit = self._held[row]
        ours, theirs = (
            [part for part in sentences([text], one.language) if any(map(str.isalpha, part))]
            for text, one in ((unit.source, self._source), (unit.target, self._target))
        )
        if not len(ours) == len(theirs) > 1:
            return None
        lost = self._chance.choice(theirs)
        return Unit(unit.source, " ".join(unit.target.replace(lost, "", 1).split()))

    def _only_negation(self, source: str) -> Token | None:
        tokens = self._source.tokens(source)
        found = [
            token
            for token, after in zip_longest(tokens, tokens[1:])
            if token.word in self._negations and not (after and after.word[0].isdecimal())  # "No 5"
        ]
        return found[0] if len(found) == 1 else None

    def _without_targets_negation(self, row: int) -> Unit | None:
        """It loses the words that go with its source's only negation, by counting."""
        unit = self._held[row]
        if not (negation := self._only_negation(unit.source)):
            return None
        target = self._without_counterparts(negation.word, unit.target)
        # "Puede" goes with "cannot", but "no se abrir" has not lost its negation.
        had, has = (self._listed_in(text) for text in (unit.target, target))
        if target == unit.target or 0 < had == has:
            return None
        return Unit(unit.source, " ".join(target.split()))

    def _without_counterparts(self, word: str, target: str) -> str:
        stems = self._counts.strong_stems(word)
        for part in reversed(self._target.kernel.parts(target)):
            if target[part.start : part.end].casefold().strip("'’")[:STEM_LETTERS] in stems:
                target = _spliced(target, (part.start, part.end), "")
        return target

    def _without_restriction(self, row: int) -> Unit | None:
        """The target loses its one word such as "only", where the source has one too."""
        unit, (ours, theirs) = self._held[row], self._restrictions
        words = [word for word in self._source.words(unit.source) if word in ours]
        places = [one for one in self._target.tokens(unit.target) if one.word in theirs]
        if len(words) != 1 or len(places) != bool(theirs):
            return None
        if places:
            target = _spliced(unit.target, (places[0].start, places[0].end), "")
        else:
            target = self._without_counterparts(words[0], unit.target)
        return Unit(unit.source, " ".join(target.split())) if target != unit.target else None

    def _listed_in(self, target: str) -> int:
        return sum(word in self._target_negations for word in self._target.words(target))

    def _without_sources_negation(self, row: int) -> Unit | None:
        unit = self._held[row]
        negation = self._only_negation(unit.source)
        if not negation or not self._without_targets_negation(row):
            return None
        source = _spliced(unit.source, (negation.start, negation.end), "")
        if negations_in(source, self._source.language):  # the "n'" of "n'a pas"
            return None
        return Unit(" ".join(source.split()), unit.target)


def _spliced(text: str, span: Span, new: str) -> str:
    return text[: span[0]] + new + text[span[1] :]
