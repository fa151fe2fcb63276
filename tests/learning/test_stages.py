import re
from pathlib import Path

import pytest

LEARNING = Path(__file__).parents[2] / "cpp" / "learning"


@pytest.mark.skipif(not LEARNING.is_dir(), reason="the C++ source is not beside the tests")
def test_a_stage_includes_only_those_before_it():
    cmake = (LEARNING / "CMakeLists.txt").read_text(encoding="utf-8")
    stages = [*re.search(r"set\(STAGES([^)]*)", cmake)[1].split(), "bindings"]
    included = {
        (path.parent.name, stage)
        for path in LEARNING.glob("*/*")
        for stage in re.findall(r'#include "learning/(\w+)/', path.read_text(encoding="utf-8"))
    }
    assert included
    assert [pair for pair in included if stages.index(pair[1]) > stages.index(pair[0])] == []
