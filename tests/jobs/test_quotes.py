import csv
import random
from dataclasses import asdict
from pathlib import Path

import openpyxl
import pytest
from lxml import html
from pydantic import TypeAdapter

from paramatch.errors import FileError, InvalidValueError
from paramatch.jobs import Document, Quote, Rates, Segment, analyse, priced, quote, write_quote
from paramatch.jobs.analysis import band_of
from paramatch.jobs.resemblance import scores_within
from paramatch.matches import MatchOptions
from paramatch.memory import Memory
from paramatch.progress import silent
from paramatch.units import Unit
from tests.jobs.conftest import TEN

NEW = "Fasten both screws before you lift the heavy lid again"


def job(*texts, name="job"):
    return Document(Path(name), [Segment(t) if isinstance(t, str) else t for t in texts])


def words(sheet):
    return {line.band: line.words for line in sheet.lines if line.words}


def test_words_are_weighted_and_priced(memory):
    document = job("Cancel", TEN.replace("fox", "cat"), NEW, NEW)
    made = quote([document], [memory], Rates(0.125, "EUR", {"Repetitions": 5}))
    figures = {one.band: (one.weighted_words, one.price) for one in made.job.lines if one.words}
    assert figures == {
        "100%": (0.2, 0.03),
        "Repetitions": (0.5, 0.06),
        "85-94%": (6, 0.75),
        "No match": (10, 1.25),
    }
    total = made.job.total
    assert (total.words, total.weighted_words, total.price) == (31, 16.7, 2.09)
    counts = analyse([document], [memory]).job.plain
    assert words(made.job) == {band: count.words for band, count in counts.items() if count.words}


def test_the_editors_own_counts_are_taken(memory):
    document = job(Segment(NEW, words=7, characters=3), Segment("Done", translated=True))
    total = quote([document], [memory], untranslated_only=True).job.total
    assert (total.segments, total.words, total.characters) == (1, 7, 3)


def test_a_quote_that_went_through_json_is_priced_again(memory):
    sent = TypeAdapter(Quote).validate_python(asdict(quote([job(NEW)], [memory])))
    assert priced(sent, Rates(12.55, "JPY")).job.total.price == 126


def test_fuzzy_repetitions_count_only_where_they_beat_the_memories(memory):
    first = job(NEW, TEN.replace("fox", "cat"), "Part 12")
    second = job(NEW.replace("lid", "box"), TEN.replace("fox", "cow"), "Part 13", "Part 13")
    made = quote([first, second], [memory], Rates(percents={"85-94%": 50}), fuzzy_repetitions=True)
    assert words(made.files[0]) == {"85-94%": 10, "No match": 12}
    assert words(made.files[1]) == {
        "Internal 85-94%": 10,
        "85-94%": 10,
        "Internal 95-99%": 2,
        "Repetitions": 2,
    }
    assert made.rates.percents["Internal 85-94%"] == 50


def test_fuzzy_repetitions_are_what_a_growing_memory_would_show(memory):
    rng = random.Random(2)
    texts = list(dict.fromkeys(" ".join(rng.choices("abc", k=8)) for _ in range(80)))
    found = scores_within(texts, memory, silent)
    with Memory.temporary("en", "fr", paraphrases=()) as growing:
        for text in texts:
            best = growing.search(text, MatchOptions(1, 0.75, "similarity"))
            assert band_of(found[text]) == band_of(best[0].score if best else 0)
            growing.add([Unit(text, "x")])


@pytest.mark.parametrize(
    "rates",
    [
        {"word_price": -1},
        {"word_price": float("nan")},
        {"percents": {"90%": 5}},
        {"percents": {"100%": float("inf")}},
        {"currency": "a\nb"},
    ],
)
def test_impossible_rates(rates):
    with pytest.raises(InvalidValueError):
        Rates(**rates)


def test_names_stay_text_in_each_file(memory, tmp_path):
    name = "=1+<script>$x"
    made = quote([job(NEW, name=name), job("Cancel")], [memory], Rates(0.1, "=<b>"))
    for suffix in ("html", "xlsx", "csv"):
        write_quote(tmp_path / f"q.{suffix}", made)
    page = html.parse(tmp_path / "q.html")
    assert not page.xpath("//script | //b | //*[@src or @href]")
    assert page.xpath("//p[@class='price']/text()") == [
        "1.02 =<b> for 10.20 weighted words at 0.10 =<b>"
    ]
    rows = list(csv.reader((tmp_path / "q.csv").read_text("utf-8-sig").splitlines()))
    assert [f"'{name}", "Total", "1", "10", "45", "", "10.0", "1.0", "'=<b>"] in rows
    sheet = openpyxl.load_workbook(tmp_path / "q.xlsx").active
    assert [(sheet[at].value, sheet[at].data_type) for at in ("A16", "C2")] == [
        (name, "s"),
        ("=<b>", "s"),
    ]
    assert [cell.value for cell in sheet[25]] == [
        *("No match", 1, 10, 45),
        *("=E13", "=C25*E25/100", "=ROUND(F25*$B$2,2)"),
    ]
    shown = openpyxl.load_workbook(tmp_path / "q.xlsx", data_only=True).active
    assert [cell.value for cell in shown[14]] == ["Total", 2, 11, 51, None, 10.2, 1.02]
    with pytest.raises(FileError, match="must end in"):
        write_quote(tmp_path / "q.pdf", made)
