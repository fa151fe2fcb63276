import random

import pytest

from paramatch.memory import Memory
from tests.learning.conftest import sentence


@pytest.fixture(scope="session")
def units():
    chance = random.Random(1)
    return [sentence(chance) for _ in range(400)]


@pytest.fixture(scope="session")
def learned(units):
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        memory.add(units)
        memory.learn()
        yield memory


@pytest.fixture
def empty():
    with Memory.temporary("en", "fr", name="client", paraphrases=()) as memory:
        yield memory
