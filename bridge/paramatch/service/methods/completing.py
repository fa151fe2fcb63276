"""Continuing a translation as it is typed."""

from dataclasses import dataclass

from paramatch import completion
from paramatch.completion import Completion
from paramatch.matches import Term
from paramatch.service.calls import SearchCall
from paramatch.service.registry import Pace, method
from paramatch.service.values import Languages, Limit, Name, Names


@dataclass(slots=True)
class Completions:
    completions: list[Completion]


@method("complete", Pace.READ)
def complete(
    call: SearchCall,
    memories: Names,
    text: str,
    prefix: str,
    limit: Limit = 3,
    glossary: tuple[Term, ...] = (),
    job: Name | None = None,
    languages: Languages | None = None,
) -> Completions:
    """Offer what to append to the part of a translation that has been typed."""
    searched = call.memories(memories, languages)
    return Completions(completion.complete(searched, text, prefix, limit, glossary, job))
