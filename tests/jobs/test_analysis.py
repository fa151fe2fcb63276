import csv
import random
from pathlib import Path

import pytest
from lxml import html

from paramatch.errors import CancelledError, FileError
from paramatch.jobs import Count, Document, Segment, analyse, find_fills, report
from paramatch.jobs.analysis import band_of
from paramatch.matches import MatchOptions
from paramatch.memory import Memory, match
from paramatch.units import Context, Unit
from tests.jobs.conftest import RULES, TEN


def document(*segments, name="job"):
    return Document(Path(name), [Segment(s) if isinstance(s, str) else s for s in segments])


def bands(counts):
    return {band: count.segments for band, count in counts.items() if count.segments}


@pytest.mark.parametrize(
    ("segment", "band"),
    [
        (Segment("Open", Context(key="menu")), "101%"),
        (Segment("Open", Context(key="other")), "100%"),
        ("Cancel", "100%"),
        ("Save file ", "95-99%"),
        ("save file", "95-99%"),
        ("Press Start now", "95-99%"),
        (TEN.replace("fox", "cat"), "85-94%"),
        (TEN.replace("brown fox", "grey cat"), "75-84%"),
        ("Save all", "50-74%"),
        ("Nothing like it", "No match"),
        ("long " * 5000, "No match"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bands(memory, segment, band):
    assert bands(analyse([document(segment)], [memory]).job.plain) == {band: 1}


def test_repetitions_count_across_files_but_never_replace_an_exact_match(memory):
    first = document("New text", "Cancel", Segment("Open", Context(key="other")))
    second = document("New text", "Cancel", Segment("Open", Context(key="menu")))
    analysis = analyse([first, second], [memory])
    assert bands(analysis.files[0].plain) == {"100%": 2, "No match": 1}
    assert bands(analysis.files[1].plain) == {"101%": 1, "100%": 1, "Repetitions": 1}
    assert analysis.job.total == Count(6, 8, 34)


def test_paraphrases_are_counted_apart(memory):
    job = analyse([document(RULES.replace("laid down", "set out"))], [memory]).job
    assert (bands(job.plain), bands(job.with_paraphrases)) == ({"75-84%": 1}, {"85-94%": 1})
    assert job.lifted.words == 8


@pytest.mark.parametrize(
    ("text", "words", "characters"),
    [
        ("It's 3.5 kg, no?", 4, 13),
        ("<g0>W</g0>ord<x1/>two", 2, 7),
        ("请保存文件", 5, 5),
        ("A well-known e-mail", 3, 17),
        ("Hello %1$s", 2, 9),
        ('Read the <a href="x.html">terms</a>', 3, 32),
    ],
)
def test_counting(text, words, characters):
    assert Count.of(text) == Count(1, words, characters)


def test_a_small_change_in_a_long_text_is_never_exact():
    text = "The tenant shall keep the premises in good repair. " * 12 + "Pay within 30 days."
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.add([Unit(text, "Payer sous 30 jours.")])
        job = document(text.replace("30", "60"))
        assert bands(analyse([job], [memory]).job.plain) == {"95-99%": 1}
        assert find_fills(job, [memory], threshold=100) == [None]


def test_chinese_and_right_to_left():
    with Memory.temporary("zh", "ar", paraphrases=()) as memory:
        memory.add([Unit("请保存文件", "احفظ ملف PDF\u200f")])
        (fill,) = find_fills(document("请删除文件"), [memory], threshold=50, repair=False)
    assert (fill.score, fill.text) == (60, "احفظ ملف PDF\u200f")


def test_scores_are_the_best_that_match_gives(table):
    rng = random.Random(1)
    words = ["rules", "Rules", "laid down", "set out", "apply", "here", "12", "30", "<x0/>", "."]

    def text():
        return "The " + " ".join(rng.choices(words, k=rng.randrange(3, 12)))

    with (
        Memory.temporary("en", "fr", name="a", paraphrases=(table,)) as own,
        Memory.temporary("en", "fr", name="b", paraphrases=(table,), penalty=10) as other,
    ):
        memories = [own, other]
        for memory in memories:
            memory.add([Unit(text(), "x") for _ in range(60)])
        job = document(*dict.fromkeys(text() for _ in range(100)))
        everything = MatchOptions(limit=120, rank="similarity", repair=False)
        found = [match(memories, segment.text, everything) for segment in job.segments]
        analysis = analyse([job], memories).job
        for paraphrases, name, counts in (
            (False, "plain_score", analysis.plain),
            (True, "score", analysis.with_paraphrases),
        ):
            best = [max((getattr(one, name) for one in some), default=0) for some in found]
            fills = find_fills(job, memories, threshold=50, paraphrases=paraphrases, repair=False)
            assert [fill and fill.score for fill in fills] == [s if s >= 50 else None for s in best]
            expected = list(map(band_of, best))
            assert bands(counts) == {band: expected.count(band) for band in expected}


def test_progress_and_cancelling(memory):
    job = document(*(f"Sentence {n}" for n in range(100)))
    calls = []
    analyse([job], [memory], progress=lambda *call: calls.append(call))
    assert (calls[0], calls[-1]) == (("matching", 0, 100), ("matching", 100, 100))

    def cancel(stage, done, total):
        if done:
            raise CancelledError

    with pytest.raises(CancelledError):
        analyse([job], [memory], progress=cancel)


def test_a_memory_in_other_languages_is_refused(memory):
    with pytest.raises(FileError, match=r"into de, but the memory .* from en to fr"):
        analyse([Document(Path("job"), [], "en", "de")], [memory])


def test_a_report_names_no_folder_that_all_files_share(memory):
    documents = [document("a", name=name) for name in ("/me/job/a.po", "/me/job/b/c.po")]
    names = [tally.name for tally in analyse(documents, [memory]).files]
    assert names == ["a.po", str(Path("b/c.po"))]


def test_names_stay_text_in_the_reports(memory, tmp_path):
    name = "=1+<script>$x"
    analysis = analyse([document("Cancel", "Two words", name=name)], [memory])
    report.write_csv(tmp_path / "a.csv", analysis)
    report.write_html(tmp_path / "a.html", analysis)
    rows = list(csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert rows[-1] == [f"'{name}", "Total", "2", "3", "14", "2", "3", "14"]
    page = html.parse(tmp_path / "a.html")
    assert not page.xpath("//script | //*[@src or @href]")
    assert page.xpath("//section/h2//text()") == [name]
    assert page.xpath("//dt[.='No match']/following-sibling::dd[1]//text()") == ["2", "2"]
