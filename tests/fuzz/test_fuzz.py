import pytest

from tests.fuzz.run import fuzz
from tests.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_mutated_files_are_read_rightly_or_refused_clearly(name):
    tried, accepted = fuzz(name, seed=0, goes_on=lambda tried: tried < 700)
    assert tried / 10 < accepted < tried
