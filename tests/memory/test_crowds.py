"""Many units with the same words. A search that lists them all is the oracle."""

import random
from dataclasses import replace

import pytest

from paramatch.matches import MatchOptions
from paramatch.memory import Memory
from paramatch.units import Context, Unit


@pytest.mark.parametrize("penalty", [0, 3])
def test_the_best_of_a_crowd_are_the_first_of_all(tmp_path, penalty):
    rng = random.Random(penalty)
    (tmp_path / "table.tsv").write_text("bolt\tscrew\nsteel bolt\tpin\n", encoding="utf-8")

    def line(nouns):
        a, b, c = (rng.choice(["1", "2", "3", "4", "１", "02", "7.5"]) for _ in range(3))
        noun, tag = rng.choice(nouns), rng.choice(["", "", "", "<x0/>", " "])
        return rng.choice([f"{a} {noun} of {b} by {c}{tag}", f"{a} {noun} of {b}", "Open"])

    def context():
        return rng.choice([None, Context(key=str(rng.randrange(150)))])

    tables = (str(tmp_path / "table.tsv"),)
    with Memory.temporary("en", "fr", paraphrases=tables, penalty=penalty) as memory:
        stored = ["steel bolt"] * 5 + ["Steel bolt"]
        ids = memory.add(Unit(line(stored), f"t{n}", context=context()) for n in range(600))
        memory.remove(rng.sample(ids, 100))
        for _ in range(120):
            text = line(["steel bolt", "STEEL bolt", "steel screw", "pin", "steel nut", "9 bolt"])
            options = MatchOptions(1000, 0.4, "similarity", context=context())
            everything = memory.search(text, options)
            for limit in (1, 5):
                assert memory.search(text, replace(options, limit=limit)) == everything[:limit]
