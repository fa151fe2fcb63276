import shutil

import pytest

from paramatch.memory import Library, match
from paramatch.units import Unit


def units(*numbers):
    return [Unit(f"we start job {number} now", f"tâche {number}") for number in numbers]


def restart(home, text="we start job 0 now"):
    """The targets that a fresh process finds, and how many units it had to index."""
    totals = [0]
    with Library(home) as library:
        memory = library.get("m")
        memory.load(lambda stage, done, total: totals.append(total * (stage == "indexing")))
        return {one.target: one.similarity for one in match([memory], text)}, max(totals)


@pytest.fixture
def snapshot(private_home):
    with Library(private_home) as library:
        memory = library.open("m", "en", "fr", paraphrases=[])
        memory.add(units(1, 2, 3))
        memory.save_snapshot()
        return memory.cache_folder / "index"


ALL = {"tâche 1": 1, "tâche 2": 1, "tâche 3": 1}


def test_only_what_changed_since_is_indexed(private_home, snapshot):
    assert restart(private_home) == (ALL, 0)
    with Library(private_home) as library:
        library.get("m").add(units(4))
    assert restart(private_home) == (ALL | {"tâche 4": 1}, 1)


def test_only_the_removal_of_a_unit_that_it_holds_costs_the_snapshot(private_home, snapshot):
    with Library(private_home) as library:
        memory = library.get("m")
        memory.remove(memory.add(units(4)))
        assert snapshot.exists()
        memory.remove([2])
        memory.save_snapshot(rebuild=False)
        assert not snapshot.exists()
        memory.save_snapshot()
    assert restart(private_home) == ({"tâche 1": 1, "tâche 3": 1}, 0)


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data[:400] + b"\1\2" + data[402:]],
)
def test_a_damaged_one_is_rebuilt(private_home, snapshot, damage):
    snapshot.write_bytes(damage(snapshot.read_bytes()))
    assert restart(private_home) == (ALL, 3)


def test_one_for_other_settings_is_rebuilt(private_home, snapshot):
    with Library(private_home) as library:
        library.open("m", "en", "fr", mask_numbers=False)
    assert restart(private_home) == (dict.fromkeys(ALL, 0.8), 3)


def test_one_that_is_ahead_of_its_store_is_rebuilt(private_home, snapshot, tmp_path):
    store = snapshot.parent.parent / "units.sqlite"
    shutil.copy(store, tmp_path / "older")
    with Library(private_home) as library:
        library.get("m").add(units(4))
        library.get("m").save_snapshot()
    shutil.copy(tmp_path / "older", store)
    assert restart(private_home) == (ALL, 3)


def test_a_changed_table_is_read_again(private_home, snapshot, table):
    rules = table("rules.tsv", ("start", "begin"))
    with Library(private_home) as library:
        library.open("m", "en", "fr", paraphrases=[str(rules)]).save_snapshot()
    assert restart(private_home, "we begin job 0 now") == (ALL, 0)
    table("rules.tsv", ("start", "commence"))
    assert restart(private_home, "we begin job 0 now") == (dict.fromkeys(ALL, 0.8), 0)


def test_a_model_is_kept_and_losing_it_loses_no_unit(private_home, snapshot):
    with Library(private_home) as library:
        library.get("m").learn()
    with Library(private_home) as library:
        library.get("m").load()
        assert library.list()[0].learned_units == 3
    for model in snapshot.parent.glob("*.model"):
        model.write_bytes(b"damaged")
    with Library(private_home) as library:
        assert len(match([library.get("m")], "we start job 0 now")) == 3
        assert library.list()[0].learned_units == 0
