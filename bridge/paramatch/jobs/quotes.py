"""A job's price: its words by band, each band at a share of the price of a new word."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import ROUND_HALF_UP, Decimal

from paramatch.errors import InvalidValueError
from paramatch.jobs.analysis import (
    ALL_FILES,
    BANDS,
    Banded,
    BandedFile,
    Count,
    band_of,
    in_bands,
)
from paramatch.jobs.resemblance import scores_within
from paramatch.jobs.segments import Document
from paramatch.memory import Memory
from paramatch.progress import Progress, silent

TOTAL = "Total"
DEFAULT_PERCENTS = dict(zip(BANDS, (10.0, 20.0, 20.0, 30.0, 60.0, 75.0, 100.0, 100.0), strict=True))
INTERNAL = {band: f"Internal {band}" for band in ("95-99%", "85-94%", "75-84%")}
"""The bands of segments that are more like an earlier one of the job than like any unit."""
ALL_BANDS = tuple(name for band in BANDS for name in (band, INTERNAL.get(band)) if name)

_MAX_PERCENT = 1000
_MAX_WORD_PRICE = 1_000_000
_MAX_CURRENCY_CHARS = 20
_MAX_COUNT = 10**12


@dataclass(frozen=True, slots=True)
class Rates:
    word_price: float = 0.0
    """Of a new word. With 0, no price is shown."""
    currency: str = ""
    percents: dict[str, float] = field(default_factory=dict)
    """Each band's share of that price. A band that is left out has its default."""

    def __post_init__(self) -> None:
        if not 0 <= self.word_price <= _MAX_WORD_PRICE:
            raise InvalidValueError("word_price", f"must be from 0 to {_MAX_WORD_PRICE:,}")
        if len(self.currency) > _MAX_CURRENCY_CHARS or not self.currency.isprintable():
            raise InvalidValueError("currency", "must be a short name or sign, such as EUR")
        for band, percent in self.percents.items():
            _check_band("percents", band)
            if not 0 <= percent <= _MAX_PERCENT:
                raise InvalidValueError("percents", f"{band} must be from 0 to {_MAX_PERCENT:,}")

    def percent(self, band: str) -> float:
        namesake = band.removeprefix("Internal ")
        return self.percents.get(band, self.percents.get(namesake, DEFAULT_PERCENTS[namesake]))


@dataclass(frozen=True, slots=True)
class Line:
    band: str
    segments: int
    words: int
    characters: int
    percent: float | None = None
    """None in a total."""
    weighted_words: float = 0.0
    price: float = 0.0


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    lines: list[Line]
    total: Line


@dataclass(frozen=True, slots=True)
class Quote:
    job: Sheet
    files: list[Sheet]
    memories: list[str]
    source_lang: str
    target_lang: str
    rates: Rates
    notes: list[str] = field(default_factory=list)
    """What a reader must know about what was counted."""


def quote(
    documents: Sequence[Document],
    memories: Sequence[Memory],
    rates: Rates | None = None,
    *,
    untranslated_only: bool = False,
    fuzzy_repetitions: bool = False,
    progress: Progress = silent,
) -> Quote:
    """By `plain_score`, in the bands of `analyse`."""
    files = in_bands(documents, memories, untranslated_only, paraphrases=False, progress=progress)
    return quote_of(files, memories, rates, untranslated_only, fuzzy_repetitions, progress)


def quote_of(
    files: list[BandedFile],
    memories: Sequence[Memory],
    rates: Rates | None,
    untranslated_only: bool,
    fuzzy_repetitions: bool,
    progress: Progress,
) -> Quote:
    segments = [segment for file in files for segment in file.segments]
    texts = [segment.text for segment in segments]
    within = scores_within(texts, memories[0], progress) if fuzzy_repetitions else {}

    def sheet(name: str, segments: list[Banded]) -> Sheet:
        counts = dict.fromkeys(ALL_BANDS if fuzzy_repetitions else BANDS, Count())
        for segment in segments:
            band, inside = segment.plain_band, band_of(within.get(segment.text, 0))
            if inside in INTERNAL and BANDS.index(inside) < BANDS.index(band):
                band = INTERNAL[inside]
            counts[band] += segment.size
        lines = [Line(band, c.segments, c.words, c.characters) for band, c in counts.items()]
        return Sheet(name, lines, Line(TOTAL, 0, 0, 0))

    counted = Quote(
        sheet(ALL_FILES, segments),
        [sheet(*file) for file in files],
        [memory.name for memory in memories],
        memories[0].source_lang,
        memories[0].target_lang,
        Rates(),
        ["Segments that have a translation are left out."] if untranslated_only else [],
    )
    return priced(counted, rates)


def priced(quote: Quote, rates: Rates | None = None) -> Quote:
    """The same counts at other rates."""
    rates = rates or quote.rates
    job, *files = (_priced_sheet(sheet, rates) for sheet in (quote.job, *quote.files))
    percents = {line.band: rates.percent(line.band) for line in job.lines}
    return replace(quote, job=job, files=files, rates=replace(rates, percents=percents))


def money_places(currency: str) -> int:
    """The yen has no cents, and the dinar three places."""
    from babel.numbers import get_currency_precision

    return get_currency_precision(currency.strip().upper())


def _priced_sheet(sheet: Sheet, rates: Rates) -> Sheet:
    """Each line is rounded and the total is their sum, so that a client can add it up."""
    smallest = Decimal(1).scaleb(-money_places(rates.currency))
    lines = []
    for line in sheet.lines:
        _check_band("quote", line.band)
        if not all(0 <= n <= _MAX_COUNT for n in (line.segments, line.words, line.characters)):
            raise InvalidValueError("quote", f"has an impossible count in {line.band}")
        percent = rates.percent(line.band)
        weighted = line.words * Decimal(str(percent)) / 100
        price = (weighted * Decimal(str(rates.word_price))).quantize(smallest, ROUND_HALF_UP)
        lines.append(
            replace(line, percent=percent, weighted_words=float(weighted), price=float(price))
        )
    total = Line(
        TOTAL,
        sum(line.segments for line in lines),
        sum(line.words for line in lines),
        sum(line.characters for line in lines),
        None,
        _exact_sum(line.weighted_words for line in lines),
        _exact_sum(line.price for line in lines),
    )
    return Sheet(sheet.name, lines, total)


def _exact_sum(numbers: Iterable[float]) -> float:
    return float(sum(Decimal(str(number)) for number in numbers))


def _check_band(name: str, band: str) -> None:
    if band not in ALL_BANDS:
        raise InvalidValueError(name, f"{band!r} is no band; those are {', '.join(ALL_BANDS)}")
