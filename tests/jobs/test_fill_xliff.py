import re

import pytest

from paramatch.jobs import Fill, analyse, find_fills, read_document, write_filled
from paramatch.memory import Memory
from paramatch.units import Unit
from tests.formats.helpers import read, tmx_of, tu, write, xliff_1, xliff_2

MODULES = (
    'srcLang="en" trgLang="fr" xmlns:slr="urn:oasis:names:tc:xliff:sizerestriction:2.0" '
    'xmlns:val="urn:oasis:names:tc:xliff:validation:2.0" xmlns:its="http://www.w3.org/2005/11/its"'
)


@pytest.fixture
def put(tmp_path):
    """Exact translations go into a job. Gives its text, and the reasons of the last one."""

    def fill(job, *texts):
        document = read_document(write(tmp_path / "job.xlf", job))
        fills = [text and Fill(text, 100, False, None, Unit("a", "b")) for text in texts]
        write_filled(tmp_path / "out.xlf", document, fills, "fr")
        assert len(read_document(tmp_path / "out.xlf").segments) == len(texts)
        return (tmp_path / "out.xlf").read_text("utf-8"), " ".join(fills[-1].reasons)

    return fill


def one(source, attributes="", rest=""):
    return f'<trans-unit id="1" {attributes}><source>{source}</source>{rest}</trans-unit>'


def two(source, attributes="", before=""):
    return f'<unit id="1" {attributes}>{before}<segment><source>{source}</source></segment></unit>'


def rules(*settings):
    return f"<val:validation>{''.join(f'<val:rule {one}/>' for one in settings)}</val:validation>"


def targets(text):
    return re.findall(r"<target[^>]*>(.*?)</target>", text)


def test_a_sentence_of_codes_alone_is_copied(put):
    marks = '<mrk mtype="seg" mid="1">%s</mrk><mrk mtype="seg" mid="2">%s</mrk>'
    source = f"<seg-source>{marks % ('A', '<x id=%r/>' % '9')}</seg-source>"  # noqa: UP031
    for target in ("", f"<target>{marks % ('', '')}</target>"):
        text, _ = put(xliff_1(one("A", rest=source + target)), "B")
        assert targets(text) == [marks % ("B", "<x id='9'/>")]
    rest = '<ignorable><source><sc id="1"/></source></ignorable>'
    rest += '<segment><source><ec startRef="1"/></source></segment></unit>'
    text, _ = put(xliff_2(two("A").replace("</unit>", rest)), "B")
    assert targets(text) == ["B", '<sc id="1"/>', '<ec startRef="1"/>']


@pytest.mark.parametrize(
    ("job", "opening", "closing"),
    [
        (lambda s: xliff_1(one(s)), '<mrk mtype="protected">', "</mrk>"),
        (lambda s: xliff_2(two(s)), '<mrk id="m" translate="no">', "</mrk>"),
        (lambda s: xliff_2(two(s)), '<sm id="m" translate="no"/>', '<em startRef="m"/>'),
    ],
)
def test_protected_text_is_marked_again_or_reviewed(put, job, opening, closing):
    content = job(f"Use {opening}R&amp;D{closing} now")
    text, reasons = put(content, "R&Do par R&D")
    assert (targets(text), reasons) == ([f"R&amp;Do par {opening}R&amp;D{closing}"], "")
    text, reasons = put(content, "Par la recherche")
    assert "protected text" in reasons
    assert re.search(r'<note (from|category)="paramatch">the source has protected', text)
    assert 'state="translated"' not in text


def test_control_characters(put):
    job = xliff_2(two('A<cp hex="0007"/>'))
    text, reasons = put(job, "B\a")
    assert (targets(text), reasons) == (['B<cp hex="0007"/>'], "")
    assert "control characters" in put(job, "B")[1]
    assert "control characters" in put(xliff_1(one("A")), "B\a")[1]


FIXED = 'A<ph id="1" canReorder="firstNo"/><ph id="2" canReorder="no"/><ph id="3"/>'
PAIRS = '<sc id="1" canOverlap="no"/>A<ec startRef="1"/><sc id="2"/>B<ec startRef="2"/>'


@pytest.mark.parametrize(
    ("job", "good", "bad", "reason"),
    [
        (two(FIXED), "<x2/>B<x0/><x1/>", "B<x1/><x0/><x2/>", "keep their order"),
        (two(PAIRS), "<g1><g0>a</g0></g1>", "<g0><g1>a</g0></g1>", "not overlap"),
        (two("A", 'slr:sizeRestriction="2,3"'), "été", "étés", "at most 3 characters"),
        (two("A", 'slr:sizeRestriction="2,*"'), "été", "é", "at least 2 characters"),
        (
            two('A<ph id="1" slr:sizeInfo="2"/>', 'slr:sizeRestriction="3"'),
            "a<x0/>",
            "ab<x0/>",
            "4",
        ),
        (two("A", 'slr:storageRestriction="4"'), "éé", "été", "at most 4 bytes, and this has 5"),
        (two("A", 'its:allowedCharacters="[a-z ]"'), "a b", "é", "this has 'é'"),
        (two("A", before=rules('isPresent="x" occurs="2"')), "xx", "x", 'isPresent="x"'),
        (two("A", before=rules('isNotPresent="x" caseSensitive="no"')), "a", "X", "isNotPresent"),
        (two("A:", before=rules('endsWith=":" existsInSource="yes"')), "a :", "a", "endsWith"),
        (one("A", 'maxwidth="3" size-unit="char"'), "été", "étés", "at most 3 characters"),
        (one("A", 'maxwidth="3" size-unit="col"'), "文a", "文件", "at most 3 columns"),
        (one("A", 'maxheight="1" size-unit="row"'), "a", "a\nb", "at most 1 lines"),
        (f'<group maxbytes="3">{one("A")}</group>', "éa", "éé", "at most 3 bytes"),
        (one("A", 'charclass="U+20-7E, U+4??"'), "aя", "é", "this has 'é'"),
        (one("A", 'mq:maxlengthchars="2"'), "ab", "abc", "at most 2 characters"),
    ],
)
def test_demands(put, job, good, bad, reason):
    content = xliff_1(job) if "trans-unit" in job else xliff_2(job, MODULES)
    text, reasons = put(content, good)
    assert (reasons, 'state="translated"' in text) == ("", True)
    text, reasons = put(content, bad)
    assert (reason in reasons, 'state="translated"' in text) == (True, False)


def test_the_rules_of_a_file_hold_for_its_last_unit_unless_that_lifts_them(put):
    head = '<slr:profiles storageProfile="xliff:utf16"/>' + rules('startsWith="x"') + two("A") * 2
    job = xliff_2(head + two("A", 'slr:storageRestriction="3"'), MODULES)
    assert re.search("this has 4.*startsWith", put(job, None, None, "ab")[1])
    lifted = two("A", before=rules('startsWith="x" disabled="yes"'))
    assert put(xliff_2(head + lifted, MODULES), None, None, "ab")[1] == ""


@pytest.mark.parametrize(
    ("job", "reason"),
    [
        (one("A", 'maxwidth="300"'), "300 pixels, which cannot be measured"),
        (one('A<ph id="1">alt=<sub>Tree</sub></ph>'), "still to be translated"),
        (f'<group merged-trans="yes">{one("A")}</group>', "its source alone"),
        (one("A", rest='<target state="signed-off"/>'), "calls this segment finished"),
        (one("A", rest='<target xml:lang="de"/>'), "asks for this target in de"),
    ],
)
def test_what_cannot_be_honoured_is_for_review(put, job, reason):
    assert reason in put(xliff_1(job), "B")[1]


def test_copies_and_rejected_targets_are_no_translations(tmp_path):
    old = one("Copied text", rest='<target state="new">Copied text</target>')
    old += one("Wrong", rest='<target state-qualifier="rejected-inaccurate">Vrai</target>')
    old += one("Draft", rest='<target state="needs-review-translation">Brouillon</target>')
    path = write(tmp_path / "a.xlf", xliff_1(old))
    assert [unit.properties["x-unfinished"] for unit in read(path)[0]] == ["rejected", "yes"]
    job = read_document(path)
    assert [segment.translated for segment in job.segments] == [False, False, True]
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.import_file(path)
        memory.add([Unit("Copied text", "Copied text", properties={"x-unfinished": "yes"})])
        counts = analyse([job], [memory]).job.plain
        assert (counts["No match"].segments, counts["95-99%"].segments) == (2, 1)
        assert find_fills(job, [memory]) == [None] * 3


def test_codes_whose_content_was_translated_stay_in_place(tmp_path):
    old = tu("See <ph>alt=Tree</ph> or <ph>br</ph> it", "<ph>br</ph> Voir <ph>alt=Arbre</ph> ou")
    job = xliff_1(one('See <ph id="1">alt=Tree</ph> or <x id="2"/> it'))
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.import_file(write(tmp_path / "a.tmx", tmx_of(old)))
        document = read_document(write(tmp_path / "a.xlf", job))
        fills = find_fills(document, [memory])
    write_filled(tmp_path / "b.xlf", document, fills, "fr")
    text = (tmp_path / "b.xlf").read_text("utf-8")
    assert targets(text) == ['<x id="2"/> Voir <ph id="1">alt=Tree</ph> ou']
    assert "changed the text inside a code" in text


def test_an_open_span_in_a_closed_unit_is_work_and_is_reviewed(put):
    job = xliff_2(two('A <mrk id="m" translate="yes">b</mrk>', 'translate="no"'))
    assert "only a part" in put(job, "A c")[1]


@pytest.mark.parametrize(
    ("attributes", "target", "is_draft"),
    [
        ('mq:status="PreTranslated"', "", True),
        ('mq:status="AssembledFromFragments"', "", True),
        ('mq:status="ManuallyConfirmed"', "", False),
        ('xmlns:m="http://www.memsource.com/mxlf/2.0" m:confirmed="0"', "", True),
        ('xmlns:m="http://www.memsource.com/mxlf/2.0" m:confirmed="2"', "", False),
        ('approved="no"', "", True),
        ('approved="no"', 'state="translated"', False),
        ("", 'state="x-Draft"', True),
        ("", "", False),
    ],
)
def test_each_tools_way_of_marking_a_draft(tmp_path, attributes, target, is_draft):
    content = xliff_1(one("Tea", attributes, f"<target {target}>Thé</target>"))
    (unit,), _ = read(write(tmp_path / "a.xlf", content))
    assert ("x-unfinished" in (unit.properties or ())) == is_draft


def test_a_source_that_trados_copied_and_gave_no_status_is_still_to_translate(tmp_path):
    mark = '<mrk mtype="seg" mid="1">Tea</mrk>'
    rest = f"<seg-source>{mark}</seg-source><target>{mark}</target>"
    rest += '<sdl:seg-defs><sdl:seg id="1" origin="source"/></sdl:seg-defs>'
    path = write(tmp_path / "a.sdlxliff", xliff_1(one("Tea", rest=rest)))
    assert (read(path)[0], read_document(path).segments[0].translated) == ([], False)
