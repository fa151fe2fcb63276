"""Before and after a translation job: counting its words by match, and filling it."""

from paramatch.jobs.analysis import Analysis, Count, analyse
from paramatch.jobs.documents import read_document
from paramatch.jobs.fills import Fill
from paramatch.jobs.pairs import Bilingual, Pair, translated_pairs
from paramatch.jobs.pretranslation import find_fills, write_filled, write_matches
from paramatch.jobs.quote_files import write_quote
from paramatch.jobs.quotes import Quote, Rates, priced, quote
from paramatch.jobs.segments import Document, Segment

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
