"""Matches, concordance and fragments."""

from dataclasses import dataclass
from typing import Annotated

from paramatch import memory as engine
from paramatch.matches import Fragment, Hit, Match, MatchOptions, Related, Side
from paramatch.service.calls import SearchCall
from paramatch.service.parameters import Flat
from paramatch.service.registry import Pace, method
from paramatch.service.values import Languages, Limit, Name, Names


@dataclass(slots=True)
class Matches:
    matches: list[Match]
    related: list[Related]


@dataclass(slots=True)
class Hits:
    hits: list[Hit]
    translations: list[engine.Translation]


@dataclass(slots=True)
class Fragments:
    fragments: list[Fragment]


@method("match", Pace.READ)
def match(
    call: SearchCall,
    memories: Names,
    text: str,
    options: Annotated[MatchOptions, Flat],
    languages: Languages | None = None,
) -> Matches:
    """Find the stored units most like a segment."""
    searched = call.memories(memories, languages)
    matches = engine.match(searched, text, options)
    return Matches(matches, engine.related(searched, text, options, matches))


@method("concordance", Pace.READ)
def concordance(
    call: SearchCall,
    memories: Names,
    text: str,
    side: Side = "source",
    limit: Limit = 50,
    loose: bool = False,
) -> Hits:
    """Find the units that hold a word or phrase."""
    hits = engine.concordance(call.memories(memories), text, side, limit, loose)
    return Hits(hits, engine.translations(hits, side))


@method("fragments", Pace.READ)
def fragments(
    call: SearchCall, memories: Names, text: str, limit: Limit = 10, job: Name | None = None
) -> Fragments:
    """Find whole stored segments and frequent phrases inside a segment."""
    return Fragments(engine.fragments(call.memories(memories), text, limit, job))
