"""Matches, concordance and fragments."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from paramatch import memory as engine
from paramatch.matches import Fragment, Hit, Match, MatchOptions, Related, Side, Term
from paramatch.protocol import MAX_RESULTS
from paramatch.server.service import Call, Pace, method
from paramatch.server.values import GivenContext, Limit, Name, Names, Strict, Text, context_of


class GivenTerm(Strict):
    source: Text
    target: Text


class Query(Strict):
    memories: Names
    text: Text


class MatchQuery(Query):
    limit: Limit = 5
    min_similarity: Annotated[float, Field(ge=0, le=1)] = 0.5
    rank: Literal["best", "similarity"] = "best"
    algorithm: Literal["exact", "greedy"] = "exact"
    guards: bool = True
    context: GivenContext | None = None
    use_paraphrases: bool = True
    single_word_rules: bool = False
    repair: bool = True
    glossary: list[GivenTerm] = Field(default=[], max_length=MAX_RESULTS, fail_fast=True)
    metric: Name | None = None
    embeddings: Name | None = None

    def options(self) -> MatchOptions:
        return MatchOptions(
            limit=self.limit,
            min_similarity=self.min_similarity,
            rank=self.rank,
            algorithm=self.algorithm,
            guards=self.guards,
            context=context_of(self.context),
            use_paraphrases=self.use_paraphrases,
            single_word_rules=self.single_word_rules,
            repair=self.repair,
            glossary=tuple(Term(term.source, term.target) for term in self.glossary),
            metric=self.metric,
            embeddings=self.embeddings,
        )


class ConcordanceQuery(Query):
    side: Side = "source"
    limit: Limit = 50


class FragmentsQuery(Query):
    limit: Limit = 10


@dataclass(slots=True)
class Matches:
    matches: list[Match]
    related: list[Related]


@dataclass(slots=True)
class Hits:
    hits: list[Hit]


@dataclass(slots=True)
class Fragments:
    fragments: list[Fragment]


def find_matches(memories: list[engine.Memory], query: MatchQuery) -> Matches:
    options = query.options()
    matches = engine.match(memories, query.text, options)
    related = engine.related(memories, query.text, options, matches) if query.embeddings else []
    return Matches(matches, related)


def find_hits(memories: list[engine.Memory], query: ConcordanceQuery) -> Hits:
    return Hits(engine.concordance(memories, query.text, query.side, query.limit))


def find_fragments(memories: list[engine.Memory], query: FragmentsQuery) -> Fragments:
    return Fragments(engine.fragments(memories, query.text, query.limit))


# For commands, whose memories may be files that no library holds.
SEARCHES: dict[str, Callable[[list[engine.Memory], Any], object]] = {
    "match": find_matches,
    "concordance": find_hits,
    "fragments": find_fragments,
}


@method("match", Pace.READ)
def match(call: Call, params: MatchQuery) -> Matches:
    """Find the stored units most like a segment."""
    return find_matches(_memories(call, params), params)


@method("concordance", Pace.READ)
def concordance(call: Call, params: ConcordanceQuery) -> Hits:
    """Find the units that hold a word or phrase."""
    return find_hits(_memories(call, params), params)


@method("fragments", Pace.READ)
def fragments(call: Call, params: FragmentsQuery) -> Fragments:
    """Find whole stored segments and frequent phrases inside a segment."""
    return find_fragments(_memories(call, params), params)


def _memories(call: Call, query: Query) -> list[engine.Memory]:
    return list(dict.fromkeys(call.loaded(name) for name in query.memories))
