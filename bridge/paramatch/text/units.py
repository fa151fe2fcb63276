"""The symbols of units and currencies that may stand beside a number."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from babel import Locale


class UnitSymbol(NamedTuple):
    symbol: str
    name: str
    """CLDR's name of the unit, or the currency's code."""
    precedes: bool


# International symbols. CLDR adds each language's own, such as кг and Mo.
_UNITS = """
    millimeter mm; centimeter cm; decimeter dm; meter m; kilometer km; micrometer µm μm;
    nanometer nm; foot ft; yard yd; mile mi; point pt; pixel px; dot-per-inch dpi;
    square-centimeter cm² cm2; square-meter m² m2; square-kilometer km² km2; hectare ha;
    milliliter ml mL; centiliter cl cL; deciliter dl dL; liter l L; hectoliter hl hL; gallon gal;
    cubic-centimeter cm³ cm3; cubic-meter m³ m3;
    microgram µg μg; milligram mg; gram g; kilogram kg; tonne t; ounce oz; pound lb lbs;
    nanosecond ns; microsecond µs μs; millisecond ms; second s; minute min; hour h;
    kilometer-per-hour km/h; mile-per-hour mph; meter-per-second m/s;
    celsius °C ºC ℃; fahrenheit °F ºF ℉; kelvin K; degree °; percent % ％ ٪; permille ‰;
    milliampere mA; volt V; ohm Ω; milliwatt mW; watt W; kilowatt kW; megawatt MW; gigawatt GW;
    kilowatt-hour kWh; joule J; kilojoule kJ; kilocalorie kcal; newton-meter Nm;
    hertz Hz; kilohertz kHz; megahertz MHz; gigahertz GHz;
    pascal Pa; hectopascal hPa; kilopascal kPa; megapascal MPa; millibar mbar; bar bar;
    pound-force-per-square-inch psi;
    kilobyte kB KB; megabyte MB; gigabyte GB; terabyte TB; kilobit kb; megabit Mb; gigabit Gb
"""
# Those that CLDR does not name go by their symbols.
_OTHER_UNITS = "mV kV kA mAh Ah Wh MWh GWh MJ GJ kN dB ppm rpm KiB MiB GiB TiB Mbps Gbps"
_CURRENCY_SIGNS = {"€": "EUR", "US$": "USD", "$": "$", "£": "GBP", "¥": "¥", "₹": "INR", "₩": "KRW"}
_WORDS = {"ALL", "TOP", "TRY", "CUP", "BAD", "MAD", "PEN", "SOS", "XXX", "PHP", "CSD", "USS"}
_LONGEST_SYMBOL = 4


def unit_symbols(locale: "Locale | None") -> list[UnitSymbol]:
    """Of two that are spelled alike, the first counts."""
    units = [line.split() for line in _UNITS.split(";")]
    first = locale is not None and locale.percent_formats[None].pattern.startswith("%")
    found = [
        UnitSymbol(symbol, name, first and name == "percent")
        for name, *symbols in units
        for symbol in symbols
    ]
    found += [UnitSymbol(symbol, symbol, False) for symbol in _OTHER_UNITS.split()]
    if locale is not None:
        found += _local_symbols(locale, [name for name, *_ in units])
    found += [UnitSymbol(sign, name, True) for sign, name in _CURRENCY_SIGNS.items()]
    return [unit for unit in found if unit.symbol not in _WORDS]


def _local_symbols(locale: "Locale", names: list[str]) -> Iterator[UnitSymbol]:
    from babel.core import get_global
    from babel.units import UnknownUnitError, format_unit

    for name in names:
        try:
            symbol = format_unit("", name, "short", locale=locale).strip().rstrip(".")
        except UnknownUnitError:
            continue
        # Symbols in scripts without spaces are words too, or the start of one.
        if 0 < len(symbol) <= _LONGEST_SYMBOL and max(symbol) < "\u0e00":
            yield UnitSymbol(symbol, name, False)
    for code in sorted(get_global("all_currencies")):
        yield UnitSymbol(code, code, True)
    for code, symbol in locale.currency_symbols.items():
        if len(symbol) > 1 or not symbol.isalpha():
            yield UnitSymbol(symbol.rstrip("."), code, not symbol.rstrip(".").isalpha())
