"""A job's words by match band, and its price."""

from dataclasses import dataclass
from pathlib import Path

from paramatch import jobs
from paramatch.jobs import Document, Quote, Rates, Segment
from paramatch.service.calls import Call
from paramatch.service.parameters import NARROWER
from paramatch.service.registry import Pace, method
from paramatch.service.values import FullPath, Languages, LongText, Name, Names

NARROWER[Segment] = {"text": LongText}  # it is counted, though too long to search for


@dataclass(slots=True)
class JobFile:
    name: Name
    segments: list[Segment]


@method("quote", Pace.LONG, "analysing")
def quote(
    call: Call,
    memories: Names,
    files: list[JobFile],
    rates: Rates | None = None,
    untranslated_only: bool = False,
    fuzzy_repetitions: bool = False,
    languages: Languages | None = None,
) -> Quote:
    """Count and price a job against exactly these memories."""
    return jobs.quote(
        [Document(Path(file.name), file.segments) for file in files],
        call.memories(memories, languages),
        rates,
        untranslated_only=untranslated_only,
        fuzzy_repetitions=fuzzy_repetitions,
        progress=call.progress,
    )


@method("quote.price", Pace.READ)
def price(
    call: Call, quote: Quote, rates: Rates | None = None, path: FullPath | None = None
) -> Quote:
    """Price a quote again, with no search, and save it as .html, .xlsx or .csv if asked."""
    priced = jobs.priced(quote, rates)
    if path is not None:
        with call.library.writing(path):
            jobs.write_quote(path, priced)
    return priced
