"""What is fuzzed. Each target takes bytes, and may raise only the product's own errors."""

import io
import re
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from paramatch.errors import ParamatchError
from paramatch.formats import delimited, po, tmx, tmx_writer, tsv, xliff
from paramatch.formats.reading import Reading
from paramatch.jobs import Fill, read_document, write_filled
from paramatch.text.tags import TAG
from paramatch.units import Context, Unit
from tests.formats.helpers import (
    po_of,
    read_tmx_both_ways,
    stream_of,
    tmx_of,
    tu,
    xliff_1,
    xliff_2,
)


class Target(NamedTuple):
    check: object
    seeds: list[str]
    words: list[str]


def units_in(reader, content):
    return list(reader(stream_of(content), Reading("file", "en", "fr")))


def check_export(units, writer, reader):
    def settled(unit):
        context = unit.context and Context(*(part or None for part in parts(unit.context)))
        empty = {name: None for name in ("created_by", "changed_by") if not getattr(unit, name)}
        return replace(
            unit,
            source_lang=unit.source_lang or "en",
            target_lang=unit.target_lang or "fr",
            context=None if context == Context() else context,
            **empty,
        )

    def parts(context):
        return context.previous, context.next, context.key

    file = io.BytesIO()
    writer(file, units, "en", "fr")
    try:
        copies = units_in(reader, file.getvalue())
    except ParamatchError as error:
        raise AssertionError("an export cannot be read") from error
    assert list(map(settled, copies)) == list(map(settled, units))


def tables(content, rng):
    units = units_in(rng.choice([tsv.read, delimited.read, delimited.read_tabbed]), content)
    assert all(unit.source.strip() and unit.target.strip() for unit in units)
    check_export(units, tsv.write, tsv.read)
    check_export(units, delimited.write, delimited.read)
    check_export(units, tmx_writer.write, tmx.read)


def tags(content, rng):
    if b"<xliff" in content:
        units = units_in(xliff.read, content)
    else:
        quick, general = read_tmx_both_ways(content, rng.choice([200, 400, 700]))
        if isinstance(general, Exception):
            assert isinstance(quick, Exception), general
            raise general
        if isinstance(quick, Exception):
            assert "inside the text of another" in str(quick)
            return
        assert quick == general
        units = quick[0]
    for unit in units:
        assert set(unit.source_codes or ()) <= set(TAG.findall(unit.source))
        assert set(unit.target_codes or ()) <= set(TAG.findall(unit.target))
    check_export(units, tmx_writer.write, tmx.read)


def filling(content, rng):
    """Whatever can be read can be filled, and then has the same sources and the new targets."""
    suffix = ".xlf" if b"<xliff" in content else ".po"
    with tempfile.TemporaryDirectory() as folder:
        job, filled = Path(folder, f"job{suffix}"), Path(folder, f"filled{suffix}")
        job.write_bytes(content)
        before = read_document(job)
        fills = [None if s.translated else any_fill(s.text, rng) for s in before.segments]
        try:
            write_filled(filled, before, fills, "fr")
            after = read_document(filled)
        except ParamatchError as error:
            if "a control character stands inside a tag" in str(error):
                raise
            raise AssertionError("a readable job cannot be filled") from error
        if suffix == ".po":
            units_in(po.read, filled.read_bytes())
    assert [words(s.text) for s in after.segments] == [words(s.text) for s in before.segments]
    for old, new, fill in zip(before.segments, after.segments, fills, strict=True):
        if suffix == ".xlf":
            assert new.translated == bool(fill or old.translated)
            assert Counter(map(shape, TAG.findall(new.text))) == Counter(
                map(shape, TAG.findall(old.text))
            )


def words(text):
    return TAG.sub("", text)


def shape(tag):
    return re.sub(r"\d", "", tag)


def any_fill(source, rng):
    pieces = [*TAG.findall(source), "<g9>", "</g0>", ' "a" & <b> \\ ', "\n"]
    text = "".join(rng.sample(pieces, rng.randrange(len(pieces) + 1))) + "mot"
    score = rng.choice([80, 100])
    return rng.choice([None, Fill(text, score, score < 100, None, Unit(source, text))])


_CODES = (
    'A <bpt i="1" x="1">&lt;b></bpt>bold<ept i="1">&lt;/b></ept> <ph x="2">{1}</ph>word',
    '<it pos="begin" x="1"/>R&amp;D <hi type="a">x<ut>y</ut></hi> &#233; <ph>a<sub>b</sub></ph>',
    "&lt;g0&gt;literal&lt;/g0&gt; <ph>&lt;x1/&gt;</ph> text",
)
_DATED = ' creationdate="20200312T093000Z" changeid="A"'
_PROPS = '<prop type="x-context">k</prop><prop type="a">1</prop><note>n</note>'
_TMX_UNITS = [
    tu("One", "Un"),
    *(tu(text, text) for text in _CODES),
    tu("Deux", "Two", ("fr", "en"), _DATED, _PROPS),
    tu("Three", "Trois", ("en", "fr"), _DATED, '<prop type="next">b</prop>'),
]
_SOURCE = 'A <g id="1">b<x id="2"/></g> <bpt id="3">[</bpt>c<ept id="3">]</ept>'
_MARKS = '<g id="9"><mrk mtype="seg" mid="1">%s</mrk> <mrk mtype="seg" mid="2">%s</mrk></g>'
_XLIFF = [
    xliff_1(
        f'<trans-unit id="1"><source>{_SOURCE}</source><target>{_SOURCE}</target></trans-unit>'
        f'<trans-unit id="2" resname="k"><source>{_SOURCE}</source></trans-unit>'
        f"<trans-unit id='3'><source>A. B.</source><seg-source>{_MARKS % (_SOURCE, 'B.')}"
        f"</seg-source><target state='new'>{_MARKS % ('', 'Bé.')}</target>"
        '<sdl:seg-defs><sdl:seg id="1"/></sdl:seg-defs><note>n</note></trans-unit>'
    ),
    xliff_2(
        '<unit id="1"><originalData><data id="d">&lt;b></data></originalData><segment>'
        '<source>A <pc id="1" dataRefStart="d">b</pc><sc id="2"/>c<ec startRef="2"/></source>'
        '<target>A <pc id="1">b</pc><cp hex="0001"/><ph id="3"/></target></segment><ignorable>'
        '<source> </source></ignorable><segment><source><pc id="4">D<pc id="5">e</pc></pc>'
        '<mrk id="m" translate="no">mot</mrk><sm id="n" translate="no"/>a<em startRef="n"/>'
        '<ph id="6" canReorder="firstNo"/><ph id="7" canReorder="no"/></source></segment></unit>'
    ),
]
_XML_WORDS = [
    *("<!--", "-->", "<![CDATA[", "]]>", "<?a ", "?>", "&", "&amp;", "&#13;", "&#x1F;", "&#xD800;"),
    *("\r", "\r\n", "\n", "\t", " ", "\x0b", "é", "|", '"', "'", "<", ">", "/", "<a/>", "<b>x</b>"),
    *(' x="1"', ' i="2"', ' id="1"', ' xmlns="u"', ' lang="de"', ' type="t"', ' translate="no"'),
    *("<ph/>", '<ept i="1"/>', '<bpt i="1"/>', '<it pos="end"/>', "<hi>h</hi>", "&lt;x0/&gt;"),
    *("<target/>", '<mrk mtype="seg" mid="3">m</mrk>', '<g id="7"/>', '<ex id="1"/>', "<note/>"),
]
_PO = po_of(
    '# note\n#: a.c:1\n#, c-format\nmsgctxt "k"\nmsgid "One\\n"\nmsgstr ""\n\n'
    'msgid ""\n"Two "\n"files"\nmsgid_plural "Many"\nmsgstr[0] ""\nmsgstr[1] ""\n\n'
    '#, fuzzy\n#| msgid "Tree"\nmsgid "Three"\nmsgstr "Trois"\n\n#~ msgid "Old"\n#~ msgstr "Vie"\n'
)

TARGETS = {
    "tables": Target(
        tables,
        [
            "One\tUn\nTwo\tDeux\textra\n",
            'Title\n\nsource;target;note\r\n"a;""b""";"c\nd";e\r\n',
            'sep=,\nfr,en,key,created\n=1+1,"\'x",k,2020-03-12\n',
            "en\tfr\tproperties\tsource_codes\tnotes\tescaped\n"
            'a\\t<x0/>\t\'-b\\u0000\t{"a": ["b"]}\t{"<x0/>": "<ph>x</ph>"}\t["n"]\tyes\n',
        ],
        [
            *("\t", ",", ";", "|", '"', '""', "\n", "\r", "\r\n", "\\", "\\u00", "'", "=", " "),
            *("\ufeff", "\u2028", "\x0b", "\x85", "é", "en", "fr", "de-DE", "English (US)"),
            *("source", "target", "escaped", "yes", "previous", "source_lang", "origin"),
            *("{", "}", "[", "]", "null", "<g0>", "</g0>", "<bpt i='1'/>", "<hi>", "&"),
        ],
    ),
    "tags": Target(
        tags, [tmx_of(*_TMX_UNITS * 2), tmx_of(*_TMX_UNITS * 2, tool="OmegaT"), *_XLIFF], _XML_WORDS
    ),
    "filling": Target(
        filling,
        [*_XLIFF, _PO],
        [
            *_XML_WORDS,
            "#",
            "#,",
            "#~ ",
            "#.\n",
            '""\n',
            'msgstr ""\n',
            'msgid "a"\n',
            "\\",
            "\u2028",
            *("\\303", "\\x", "\\0", "#, fuzzy\n", "%s", "%1$", "nplurals=9", "n/0", 'domain "a"'),
            *(' maxwidth="3"', ' size-unit="row"', ' charclass="U+2?"', ' mtype="protected"'),
            *(' state-qualifier="rejected-length"', "<sub>a</sub>", "<notes/>", ' translate="yes"'),
        ],
    ),
}
