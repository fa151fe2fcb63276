import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paramatch.paraphrases.guards import Guards, guards_for
from paramatch.text.tokens import Tokenizer

REFUSED = {
    "number": "million/billion; two weeks/three weeks; a day/a week; 4.72/5.88; half/a third;"
    "first/second; kilograms/grams; €/$; 5 %/5; annually/monthly; ½/¼; twice/once; ≥/≤",
    "modal": "shall/may; must/should; can/could; will/would; may not/cannot; has to/may;"
    "shall apply/applies; must not/need not; mustn't/needn't; mandatory/optional; we'll/we'd",
    "negation": "can/cannot; can/can’t; possible/impossible; married/unmarried; with/without;"
    "feasible/impossible; any evidence of/no evidence of; harmful/harmless; if/unless;"
    "compliance/non-compliance; not always/always not; agrees/disagrees; lock/unlock;"
    "encrypted/unencrypted; zorbable/unzorbable; not unlawful/unlawful; is/isn't; sugar/sugarfree",
    "quantifier": "all/some; few/a few; at least/at most; always/usually; more than/less than;"
    "only/also; no later than/no earlier than; partly/wholly; maximum/minimum; both/either;"
    "up to/over; too much/much",
    "pronoun": "we/they; his/her; i think/we think; my/your; this act/that act; someone/anyone",
    "name": "britain/korea; saturdays/fridays; january/june; member states/countries;"
    "united states/united kingdom; french/german; smith/jones; www.one.org/www.two.org",
    "antonym": "imports/exports; increased/decreased; borrow/lend; men/women; download/upload;"
    "emigrate/immigrate; influx/outflow; bought/sold; easier/harder; huge/tiny; and/or;"
    "before the vote/after the vote; full-time/part-time; employer/employee; point b/point c;"
    "rose/fell; lessor/lessee; prewar/postwar; left margin/right margin; annex/article;"
    "login/logout; northeast/northwest; is necessary/is possible; within/after; a.m./p.m.",
    "inflection": "client/clients; added/adds; audits/auditing; child/children; a client/clients;"
    "large/largest; is/are; took part/takes part",
    "tense": "is needed/was required; has been/is",
}
ALLOWED = (
    "laid down in/set out in; period/duration; shall/must; cannot/can't; can not/can’t;"
    "is unable to/cannot; not possible/impossible; no need/unnecessary; illegal/unlawful;"
    "incorrect/wrong; all/every; at least/no less than; at most/not more than; we can/can we;"
    "colour/color; travelled/traveled; dishonoured/dishonored; percent/per cent; buy/purchase;"
    "flammable/inflammable; for the purpose of/for the purposes of; prior to/before;"
    "in france/within france; two weeks later/two weeks afterwards; was begun/has been started;"
    "imports and exports of/imports and exports in; immediately/without delay; e-mail/email;"
    "the period laid down in article/the duration set forth in article; begin/start"
)
words = Tokenizer("en", mask_numbers=False).words


def pairs(text):
    return [tuple(pair.strip().split("/")) for pair in text.split(";")]


@pytest.mark.parametrize(("kind", "pair"), [(k, p) for k in REFUSED for p in pairs(REFUSED[k])])
def test_a_change_of_meaning_is_refused_both_ways(kind, pair):
    a, b = map(words, pair)
    assert guards_for("en").objection(a, b) == kind
    assert guards_for("en").objection(b, a) == kind


@pytest.mark.parametrize("pair", pairs(ALLOWED))
def test_a_true_paraphrase_passes_both_ways(pair):
    a, b = map(words, pair)
    assert guards_for("en").objection(a, b) is None
    assert guards_for("en").objection(b, a) is None


@pytest.mark.parametrize("pair", pairs("doesn’t have to/must not; do not need to/must not"))
def test_no_duty_is_not_a_prohibition(pair):
    assert guards_for("en").objection(*map(words, pair))


def test_the_whitespace_tokenizers_words_are_looked_into():
    objection = guards_for("en").objection
    assert objection(["non-compliant"], ["compliant"]) == "negation"
    assert objection(["does", "n't"], ["does"]) == "negation"
    assert objection(["twenty-one"], ["twenty-two"]) == "number"


VOCABULARY = sorted({w for text in [ALLOWED, *REFUSED.values()] for w in words(text)})
phrases = st.lists(st.sampled_from(VOCABULARY) | st.text(min_size=1), min_size=1, max_size=4)


@given(phrases, phrases)
def test_the_verdict_is_the_same_in_both_directions(a, b):
    objection = guards_for("en").objection
    assert (objection(a, b) is None) == (objection(b, a) is None)
    assert objection(a, a) is None


def test_regions_share_their_languages_lists():
    assert guards_for("en-GB") is guards_for("EN_us") is not None
    assert guards_for("fr") is None


def test_a_language_needs_only_the_lists_that_it_has(tmp_path):
    (tmp_path / "negations.txt").write_text("pas, jamais\n", "utf-8")
    (tmp_path / "antonyms.txt").write_text("avant | après\n", "utf-8")
    objection = Guards(tmp_path).objection
    assert objection(["peut"], ["peut", "pas"]) == "negation"
    assert objection(["avant"], ["après"]) == "antonym"
    assert objection(["vélo"], ["bicyclette"]) is None


def test_few_known_antonyms_pass(shared_data):
    rows = (shared_data / "language/antonyms-en.tsv").read_text("utf-8").splitlines()[1:]
    passed = [r for r in rows if not guards_for("en").objection(*map(words, r.split("\t")[:2]))]
    assert len(passed) < 0.03 * len(rows)


def test_no_one_sided_not_passes_in_a_real_table(shared_data):
    guards = guards_for("en")
    with gzip.open(shared_data / "language/meteor/paraphrase-en-mutual.tsv.gz", "rt") as file:
        sides = [[cell.split() for cell in row.split("\t")[:2]] for row in file if "never" in row]
    assert len(sides) > 50
    for a, b in sides:
        if ("never" in a) != ("never" in b):
            assert guards.objection(a, b)
