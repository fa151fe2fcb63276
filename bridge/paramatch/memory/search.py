"""The true top matches of one memory: the kernel finds them, and the model confirms paraphrases."""

import json
from collections.abc import Sequence
from typing import Any, get_args

from paramatch import _kernel
from paramatch.formats.metadata import UNFINISHED
from paramatch.matches import Difference, DifferenceKind, Match, MatchOptions, Paraphrase
from paramatch.memory.records import DATED, ORIGIN, context_parts
from paramatch.memory.rules import table_name
from paramatch.memory.settings import LEARNED
from paramatch.memory.state import Loaded

_COLUMNS = (
    f"source, target, source_lang, target_lang, {ORIGIN}, changed, changed_by, created, "
    f"created_by, properties, {DATED}"
)
_KINDS: tuple[DifferenceKind, ...] = get_args(DifferenceKind)
# Among this many of equal similarity, a confirmed paraphrase is no longer looked for.
_MAX_TIES_CONFIRMED = 200


class Search:
    def __init__(self, loaded: Loaded, name: str, text: str, options: MatchOptions) -> None:
        self._loaded = loaded
        self._name = name
        self._text = text
        self._options = options
        self._asking = kernel_options(
            options, loaded.settings.penalty, may_confirm=loaded.learned.revision is not None
        )
        self.dates: dict[tuple[str, int], str] = {}
        """When the units that were found were worded, where that is known."""

    def top(self, limit: int) -> list[Match]:
        """The kernel ranks as if every paraphrase were confirmed, which is an upper bound.

        So the list is true once its last match ranks no lower than the kernel's last hit.
        """
        self._asking.limit = limit
        settled: dict[int, Match | None] = {}
        while True:
            hits = self._loaded.index.kernel.search(self._text, self._asking)
            new = [hit for hit in hits if hit[0] not in settled]
            rows = self._loaded.store.select(_COLUMNS, [hit[0] for hit in new])
            for hit in new:
                # No row: the unit was removed a moment ago, or by another process.
                settled[hit[0]] = self._settle(hit, rows[hit[0]]) if hit[0] in rows else None
            matches = [match for hit in hits if (match := settled[hit[0]])]
            matches.sort(key=_rank, reverse=True)
            if len(hits) < self._asking.limit or self._is_true(matches, limit, hits):
                return matches[:limit]
            self._asking.limit *= 4

    def _is_true(self, matches: list[Match], limit: int, hits: list["_kernel.Hit"]) -> bool:
        if len(matches) < limit:
            return False
        last = matches[limit - 1]
        unit_id, similarity, _, _, confirmed, unconfirmed, _, _ = hits[-1]
        if len(hits) >= limit + _MAX_TIES_CONFIRMED:
            return last.similarity >= similarity
        score, _ = unconfirmed if self._loaded.learned.revision is None else confirmed
        return _rank(last) >= (similarity, score, unit_id)

    def _settle(self, hit: "_kernel.Hit", row: Sequence[Any]) -> Match | None:
        """Score the unit again without the rules that may not be used here."""
        banned: list[int] = []
        while True:
            match = self._match(hit, row)
            if not match.paraphrases:
                return match
            refuted = [
                rule
                for (_, _, rule, _, _, needs_confirming), paraphrase in zip(
                    hit[6], match.paraphrases, strict=True
                )
                if (needs_confirming and self._options.guards and not paraphrase.confirmed)
                or self._is_withdrawn(paraphrase)
                or self._is_out_of_place(paraphrase, match.source)
            ]
            if not refuted:
                return match
            banned += refuted
            again = self._loaded.index.kernel.score(self._text, hit[0], self._asking, banned)
            if not again or again[0][1] < self._options.min_similarity - 1e-11:
                return None
            hit = again[0]

    def _is_out_of_place(self, paraphrase: Paraphrase, source: str) -> bool:
        """A learned pair may share only a translation of two senses, like portfolio and wallet."""
        if paraphrase.table != LEARNED or paraphrase.confirmed or not self._options.guards:
            return False
        return not self._loaded.learned.model.fits_in_place(self._text, source, paraphrase)

    def _is_withdrawn(self, paraphrase: Paraphrase) -> bool:
        """The index keeps a learned rule until the next learning, though its example is gone."""
        if paraphrase.table != LEARNED or not (withdrawn := self._loaded.learned.model.withdrawn):
            return False
        a, b = self._loaded.index.tokenizer.words_of_each([paraphrase.stored, paraphrase.query])
        return frozenset(a) ^ frozenset(b) in withdrawn

    def _match(self, hit: "_kernel.Hit", row: Sequence[Any]) -> Match:
        unit_id, source, target, source_lang, target_lang, *about, properties, dated = row
        text, loaded = self._text, self._loaded
        paraphrases = []
        for stored, query, _, kind, table, _ in hit[6]:
            name = table_name(loaded.settings, table)
            found = Paraphrase(
                source[slice(*stored)], text[slice(*query)], kind, stored, query, name
            )
            found.confirmed = loaded.learned.model.confirms(text, source, target, found)
            paraphrases.append(found)
        match = match_of(hit, text, self._name, source, target, paraphrases)
        match.source_lang = source_lang or loaded.store.source_lang
        match.target_lang = target_lang or loaded.store.target_lang
        match.origin, match.changed, match.changed_by, match.created, match.created_by = about
        if properties:
            match.properties = json.loads(properties)
            match.unfinished = UNFINISHED in match.properties
        if dated:
            self.dates[self._name, unit_id] = dated
        return match


def kernel_options(
    options: MatchOptions, penalty: int, *, may_confirm: bool = False
) -> _kernel.SearchOptions:
    return _kernel.SearchOptions(
        options.limit,
        options.min_similarity,
        options.use_paraphrases,
        options.guards,
        options.single_word_rules,
        options.algorithm == "greedy",
        context_parts(options.context),
        penalty,
        may_confirm,
    )


def match_of(
    hit: "_kernel.Hit",
    text: str,
    memory: str,
    source: str,
    target: str,
    paraphrases: list[Paraphrase],
) -> Match:
    unit_id, similarity, plain_similarity, plain_score, confirmed, unconfirmed, _, spans = hit
    score, penalties = confirmed if all(one.confirmed for one in paraphrases) else unconfirmed
    if score >= 100 and source != text:
        # The kernel compares hashes, and a wrong 100 costs money.
        score, plain_score, penalties = 99, 99, {"spacing": 1}
    differences = [Difference(_KINDS[kind], stored, query) for kind, stored, query in spans]
    # A learned pair may raise a score, but only a confirmed one shows that nothing needs changing.
    if doubtful := [one for one in paraphrases if one.table == LEARNED and not one.confirmed]:
        differences += [Difference("words", one.stored_span, one.query_span) for one in doubtful]
        differences.sort(key=lambda one: (one.query_span, one.stored_span))
    return Match(
        unit_id,
        memory,
        source,
        target,
        target,
        score,
        plain_score,
        similarity,
        plain_similarity,
        penalties,
        paraphrases,
        differences,
    )


def _rank(match: Match) -> tuple[float, int, int]:
    return match.similarity, match.score, match.id
