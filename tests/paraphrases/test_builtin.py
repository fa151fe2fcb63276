import pytest

from paramatch.paraphrases.guards import guards_for
from paramatch.paraphrases.rules import DATA
from paramatch.paraphrases.tables import BUILTIN, read_rules
from paramatch.text.tokens import Tokenizer


@pytest.fixture(scope="module")
def rules():
    return set(read_rules(BUILTIN, Tokenizer("en"), language="en-GB"))


def has(rules, pair):
    return tuple(tuple(side.split()) for side in pair.split("/")) in rules


@pytest.mark.parametrize(
    "pair",
    [
        *("colour/color", "organized/organised", "centres/centers", "travelled/traveled"),
        *("buy/purchase", "prior to/before", "set out in/laid down in", "don't/do not"),
        *("date of filing/filing date", "business days/working days"),
    ],
)
def test_it_knows(rules, pair):
    assert has(rules, pair)


@pytest.mark.parametrize(
    "pair",
    [
        *("four/for", "prise/prize", "filled/filed", "bank/shore", "annul/revoke"),
        *("provision/proviso", "actions/shares", "deposits/sight deposits"),
    ],
)
def test_it_leaves_out(rules, pair):
    assert not has(rules, pair)


def test_the_guards_object_to_none_of_it(rules):
    assert [rule for rule in rules if guards_for("en").objection(*rule)] == []


def test_other_languages_have_none():
    assert list(read_rules(BUILTIN, Tokenizer("fr"), language="fr")) == []


def test_it_stays_under_five_megabytes():
    assert sum(path.stat().st_size for path in DATA.glob("en/*")) < 5_000_000
