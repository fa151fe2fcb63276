import io
import random

import pytest
from lxml import etree

from paramatch.formats import write_units
from paramatch.units import Unit
from tests.formats.helpers import pairs, po_of, read, tmx_of, tu, write, xliff_1

# What TMX 1.4b allows in a segment.
CODES = "(#PCDATA|bpt|ept|it|ph|hi|ut)*"
SEGMENT = etree.DTD(
    io.StringIO(
        "".join(f"<!ELEMENT {name} {CODES}>" for name in ("seg", "hi", "sub"))
        + "".join(f"<!ELEMENT {name} (#PCDATA|sub)*>" for name in ("bpt", "ept", "it", "ph", "ut"))
        + "".join(f"<!ATTLIST {name} x CDATA #IMPLIED>" for name in ("bpt", "it", "ph", "hi", "ut"))
        + "".join(f"<!ATTLIST {n} type CDATA #IMPLIED>" for n in ("bpt", "it", "ph", "hi", "sub"))
        + "<!ATTLIST bpt i CDATA #REQUIRED><!ATTLIST ept i CDATA #REQUIRED>"
        + "<!ATTLIST it pos (begin|end) #REQUIRED><!ATTLIST ph assoc CDATA #IMPLIED>"
    )
)
ODD_CODES = [
    *("<bpt>[</bpt>", "<ept>]</ept>", '<bpt i="1" rid="2">[</bpt>', '<ept i="1" x="1">]</ept>'),
    *('<bpt i="a"/>', '<ept i="a"/>', '<ph id="1">p</ph>', '<it pos="open"/>', "<it/>", "<sub/>"),
    *("<ph><b>c</b>d<sub>e<ept i='1'/></sub></ph>", '<hi id="1">h</hi>', '<g id="1">g</g>', "w"),
]


def exported(tmp_path, units, language="fr"):
    write_units(tmp_path / "out.tmx", units, "en", language)
    tree = etree.parse(tmp_path / "out.tmx")
    for seg in tree.iter("seg"):
        SEGMENT.assertValid(etree.fromstring(etree.tostring(seg, with_tail=False)))
        starts, ends = (seg.xpath(f".//{name}/@i") for name in ("bpt", "ept"))
        assert sorted(starts) == sorted(ends) == sorted(set(starts))
    assert pairs(tmp_path / "out.tmx", "en", language) == [(u.source, u.target) for u in units]
    return tree


def test_any_codes_are_exported_validly(tmp_path):
    rng = random.Random(3)
    segs = [["a" + "".join(rng.choices(ODD_CODES, k=4)) for _ in "st"] for _ in range(200)]
    units, _ = read(write(tmp_path / "a.tmx", tmx_of(*(tu(*pair) for pair in segs))))
    assert len(exported(tmp_path, units).findall("body/tu")) == 200


def test_a_repeated_xliff_code(tmp_path):
    body = '<trans-unit id="1"><source><g id="1">a</g></source>'
    body += '<target><g id="1">b</g> <g id="1">c</g></target></trans-unit>'
    units, _ = read(write(tmp_path / "a.xlf", xliff_1(body)))
    assert len(exported(tmp_path, units).findall(".//bpt")) == 3


def test_text_that_looks_like_a_tag_stays_text(tmp_path):
    body = 'msgid "<b1>a</b1>"\nmsgstr "<h3>b</h3>"'
    units, _ = read(write(tmp_path / "a.po", po_of(body, "sr@latin")), "en", "sr-Latn")
    units.append(Unit("<h3>Press <F1></h3>", "<g0>a</g0>", target_lang="sr@latin"))
    tree = exported(tmp_path, units, "sr-Latn")
    assert [len(seg) for seg in tree.iter("seg")] == [0, 0, 0, 2]
    assert set(tree.xpath("//tuv/@xml:lang")) == {"en", "sr-Latn"}


def test_a_units_attributes_are_kept(tmp_path):
    kept = {"tuid": "a 1", "usagecount": "7", "lastusagedate": "20200312T093000Z"}
    attributes = "".join(f' {name}="{value}"' for name, value in kept.items())
    content = tmx_of(*[tu("a", "b", attributes=f'{attributes} segtype="odd"')] * 2)
    units, _ = read(write(tmp_path / "a.tmx", content))
    assert [dict(one.attrib) for one in exported(tmp_path, units).iter("tu")] == [kept] * 2


@pytest.mark.parametrize(
    ("target", "sentences"),
    [
        ("Ouvrez la porte 1. Fermez la 2.", 2),
        ("Ouvrez la porte 1 et fermez la 2.", 0),
        ("Fermez la porte 2. Ouvrez la 1.", 0),
    ],
)
def test_a_paragraph_also_gives_its_sentences_if_they_correspond(tmp_path, target, sentences):
    source = "Open door 1 first. Close door 2."
    content = tmx_of(tu(source, target)).replace("<header", '<header segtype="paragraph"')
    units, _ = read(write(tmp_path / "a.tmx", content))
    parts = [("Open door 1 first.", "Ouvrez la porte 1."), ("Close door 2.", "Fermez la 2.")]
    assert [(unit.source, unit.target) for unit in units] == [(source, target), *parts[:sentences]]
    exported(tmp_path, units)
