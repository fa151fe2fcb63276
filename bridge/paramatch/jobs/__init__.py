"""Before and after a translation job: counting its words by match, and filling it."""

from typing import TYPE_CHECKING

from paramatch.lazy import lazy_names

if TYPE_CHECKING:
    from paramatch.jobs.analysis import Analysis, Count, analyse
    from paramatch.jobs.documents import read_document
    from paramatch.jobs.fills import Fill
    from paramatch.jobs.pairs import Bilingual, Pair, translated_pairs
    from paramatch.jobs.pretranslation import find_fills, write_filled, write_matches
    from paramatch.jobs.quote_files import write_quote
    from paramatch.jobs.quotes import Quote, Rates, priced, quote
    from paramatch.jobs.segments import Document, Segment
else:  # every command on the memories reads projects, and few need the rest
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            **dict.fromkeys(("Analysis", "Count", "analyse"), "analysis"),
            "read_document": "documents",
            "Fill": "fills",
            **dict.fromkeys(("Bilingual", "Pair", "translated_pairs"), "pairs"),
            **dict.fromkeys(("find_fills", "write_filled", "write_matches"), "pretranslation"),
            "write_quote": "quote_files",
            **dict.fromkeys(("Quote", "Rates", "priced", "quote"), "quotes"),
            **dict.fromkeys(("Document", "Segment"), "segments"),
        },
    )

__all__ = [
    "Analysis",
    "Bilingual",
    "Count",
    "Document",
    "Fill",
    "Pair",
    "Quote",
    "Rates",
    "Segment",
    "analyse",
    "find_fills",
    "priced",
    "quote",
    "read_document",
    "translated_pairs",
    "write_filled",
    "write_matches",
    "write_quote",
]
