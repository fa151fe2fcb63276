import pytest

from paramatch.memory import Memory
from tests.checking.test_check import shown


@pytest.mark.parametrize(
    ("languages", "source", "target", "lone"),
    [
        ("en fr", "Pay within 5 working days.", "Payez sous 5 jours ouvrables.", None),
        ("en fr", "Pay within 5 business days.", "Payez sous 5 jours de bourse.", None),
        ("en fr", "Pay within 5 working days.", "Payez sous 5 jours.", ("working days", None)),
        ("en fr", "Pay within 5 days.", "Payez sous 5 jours ouvrés.", (None, "jours ouvrés")),
        ("en fr", "Shorten the working day.", "Raccourcissez la journée.", None),
        ("de en", "Binnen 5 Werktagen zahlen.", "Pay within 5 workdays.", None),
        ("de en", "Binnen 5 Werktagen zahlen.", "Pay within 5 days.", ("Werktagen", None)),
        ("en ja", "Pay within 5 business days.", "5 営業日以内に支払います。", None),
        ("en fi", "Pay within 5 working days.", "Maksa 5 työpäivän kuluessa.", None),
    ],
)
def test_working_days_are_not_plain_days(languages, source, target, lone):
    with Memory.temporary(*languages.split(), paraphrases=()) as memory:
        assert shown([memory], source, target) == ([("value", *lone)] if lone else [])
