from contextlib import ExitStack

import pytest

from paramatch.memory import Library, Memory
from paramatch.units import Unit


@pytest.fixture
def library(private_home):
    with Library(private_home) as opened:
        yield opened


@pytest.fixture
def table(tmp_path):
    """Writes pairs as a two-column file, which is a memory or a paraphrase table."""

    def write(name, *pairs):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{a}\t{b}\n" for a, b in pairs), encoding="utf-8")
        return path

    return write


@pytest.fixture
def memory_of(table):
    with ExitStack() as memories:

        def make(*sources, rules=(), language="en", **settings):
            tables = [str(table("rules.tsv", *rules))] if rules else []
            memory = Memory.temporary(language, "sv", **{"paraphrases": tables, **settings})
            memories.enter_context(memory)
            memory.add(
                source if isinstance(source, Unit) else Unit(source, f"target {number}")
                for number, source in enumerate(sources)
            )
            return memory

        yield make
