"""Numbers in words, which are checked and carried with no learning."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from functools import cached_property

from paramatch.learning import edits
from paramatch.matches import Difference, Match, Repair, Span
from paramatch.text.tokens import Tokenizer, Value
from paramatch.text.writing import ValueWriter, Written
from paramatch.text.writing.numerals import DIGITS, SPELLED, Form, Numeral, Numerals, numerals_of

# Not two in digits, which the library compares, nor "third" and "deux", which count other things.
_RIVALS: tuple[tuple[Form, Form], ...] = (
    *(("cardinal", "cardinal"), ("cardinal", "digits"), ("digits", "cardinal")),
    *(("ordinal", "ordinal"), ("ordinal", "digits"), ("digits", "ordinal")),
    *(("scale", "scale"), ("duration", "duration")),
)


def _is_small_ordinal(one: Value) -> bool:
    return one.kind == "ordinal" and one.value.isdecimal() and len(one.value) <= DIGITS


class NumeralPairs:
    """The numbers of a source and its target, paired by their values."""

    def __init__(self, source: str, target: str, tokenizers: Sequence[Tokenizer]) -> None:
        self._texts = source, target
        self._tokenizers = tokenizers
        self._readers = list(map(numerals_of, tokenizers))

    @cached_property
    def sides(self) -> list[list[Numeral]]:
        return list(map(Numerals.find, self._readers, self._texts))

    @cached_property
    def _has_words(self) -> bool:
        return any(map(Numerals.may_be_spelled_in, self._readers, self._texts))

    def differing(self) -> list[tuple[Span, Span]]:
        """One with no partner on each side. A lone one may be put freely, as "two" is by "both"."""
        found: list[tuple[Span, Span]] = []
        if not self._has_words:
            return found
        ours, theirs = self._unpaired(0), self._unpaired(1)
        for own, other in _RIVALS:
            while ours[own] and theirs[other]:
                found.append((ours[own].popleft(), theirs[other].popleft()))
        found += zip(self._titles(0, ours), theirs["ordinal"], strict=False)
        found += zip(ours["ordinal"], self._titles(1, theirs), strict=False)
        if len(found) != 1:
            return found
        [(span, rival)] = found
        return [(self._nearest(0, span, rival), self._nearest(1, rival, span))]

    def spelled_out(self, side: int) -> list[Span]:
        """Those in digits for which the other side has a word to spare."""
        if not self._has_words:
            return []
        own, other = (
            Counter(one.value for one in numerals if one.form in SPELLED and not one.may_be_article)
            for numerals in (self.sides[side], self.sides[1 - side])
        )
        digits = [(one.value, one.span) for one in self.sides[side] if one.form == "digits"]
        values = self._tokenizers[side].values(self._texts[side])
        digits += [(int(one.value), one.span) for one in values if _is_small_ordinal(one)]
        return [span for value, span in digits if other[value] > own[value]]

    def translation_of(self, numeral: Numeral) -> Numeral | None:
        """If only one can be meant. In "two (2)", each goes with its like."""
        ours, theirs = ([one for one in side if one.value == numeral.value] for side in self.sides)
        if len(ours) == len(theirs) > 1:
            ours, theirs = (
                [one for one in side if one.form == numeral.form] for side in (ours, theirs)
            )
        return theirs[0] if len(ours) == len(theirs) == 1 else None

    def _unpaired(self, side: int) -> dict[Form, deque[Span]]:
        """Each number needs a partner of its own. A million or a day may share one."""
        offered = self._counts(1 - side, self.sides[1 - side])
        numerals = [one for one in self.sides[side] if not one.may_be_article]
        spare = self._counts(side, numerals) - offered
        unpaired: dict[Form, deque[Span]] = defaultdict(deque)
        for one in sorted(numerals, key=lambda one: one.form == "digits"):
            may_share = one.form not in (*SPELLED, "digits")
            is_unpaired = not offered[one.value] if may_share else spare[one.value] > 0
            if is_unpaired:
                spare[one.value] -= 1
                unpaired[one.form].append(one.span)
        return unpaired

    def _counts(self, side: int, numerals: list[Numeral]) -> Counter[int]:
        """Any digits may be partners, as those of "Text2" and "2nd" are."""
        runs = re.findall(r"\d+(?:[.,]\d+)*", self._texts[side])
        counts = Counter(int(run) for run in runs if len(run) <= DIGITS)
        counts.update(one.value for one in numerals if one.form != "digits")
        return counts

    def _nearest(self, side: int, span: Span, rival: Span) -> Span:
        """Of a number that is written twice, the one where the other side has its rival."""
        text = self._texts[side]
        place = rival[0] * len(text) / len(self._texts[1 - side])
        alike = (
            one.span for one in self.sides[side] if text[slice(*one.span)] == text[slice(*span)]
        )
        return min(alike, key=lambda one: abs(one[0] - place))

    def _titles(self, side: int, unpaired: dict[Form, deque[Span]]) -> Iterator[Span]:
        """The cardinals that may stand for ordinals: "Part Three" is "la troisième partie"."""
        text = self._texts[side]
        for start, end in unpaired["cardinal"]:
            if text[start:end].istitle() and text[max(start - 2, 0) : start].rstrip().isalpha():
                yield start, end


class NumeralRepair:
    """For one query."""

    def __init__(self, query: str, tokenizers: Sequence[Tokenizer], writer: ValueWriter) -> None:
        self._tokenizers = tokenizers
        self._writer = writer
        self._query = query

    def repairs(self, match: Match, differences: Sequence[Difference]) -> Iterator[Repair]:
        has_digits = any(self._query[slice(*one.query_span)].isdecimal() for one in differences)
        if not differences or not (has_digits or self._has_words):
            return
        within: dict[Numeral, list[Difference]] = {}
        for one in differences:
            new = self._asked.get(one.query_span[0])
            if new and edits.holds(new.span, one.query_span):
                within.setdefault(new, []).append(one)
        if within:
            pairs = NumeralPairs(match.source, match.target, self._tokenizers)
            for new, own in within.items():
                if repair := self._repair_of(new, own, pairs, match.target):
                    yield repair

    @cached_property
    def _has_words(self) -> bool:
        return numerals_of(self._tokenizers[0]).may_be_spelled_in(self._query)

    @cached_property
    def _asked(self) -> dict[int, Numeral]:
        """By each place where a difference in it may begin."""
        found = numerals_of(self._tokenizers[0]).find(self._query)
        carried = (one for one in found if one.form in ("digits", "cardinal"))
        return {at: one for one in carried for at in range(one.span[0], one.span[1] + 2)}

    def _repair_of(
        self, new: Numeral, differences: list[Difference], pairs: NumeralPairs, target: str
    ) -> Repair | None:
        stored = differences[0].stored_span[0], differences[-1].stored_span[1]
        old = next((one for one in pairs.sides[0] if edits.holds(one.span, stored)), None)
        if not old or min(old.value, new.value) <= 1 or old.value == new.value:
            return None
        place = pairs.translation_of(old)
        # The library carries digits, and knows the gender that an ordinal needs.
        forms = {old.form, new.form, place.form} if place else set()
        if not place or forms - {"digits"} != {"cardinal"}:
            return None
        if (old.form, new.form, place.form) == ("cardinal", "digits", "cardinal"):
            return None  # the target followed its source's manner, which has changed
        if not (written := self._write(new.value, place, target)):
            return None
        sure = written.certain and not self._writer.changes_plural(str(new.value), str(old.value))
        spans = old.span, new.span, place.span, place.span
        return Repair("number", *spans, target[slice(*place.span)], written.text, sure=sure)

    def _write(self, value: int, place: Numeral, target: str) -> Written | None:
        start, end = place.span
        if place.form == "digits":
            return self._writer.write(str(value), str(place.value), target[start:end])
        written = numerals_of(self._tokenizers[1]).spell(value, target[start:end])
        # In a script without spaces, it may be part of any word.
        is_apart = not target[end : end + 1].isalpha()
        return written and Written(written.text, written.certain and is_apart)
