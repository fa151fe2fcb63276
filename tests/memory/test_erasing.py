"""Removed text is on no disk."""

import random
import re
import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from paramatch.memory import Library, Settings, TermChange, compacting, concordance, schema, upkeep
from paramatch.memory.vector_store import VectorStore
from paramatch.units import Unit
from tests.memory.test_following import eventually


@pytest.fixture(autouse=True)
def sqlite_without_secure_delete(monkeypatch):
    def connect(*arguments, real=sqlite3.connect, **options):
        connection = real(*arguments, **options)
        connection.execute("PRAGMA secure_delete = OFF")
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect)


def on_disk(*folders):
    """Leaving out the files that Windows locks, which hold no text."""
    paths = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return b"".join(p.read_bytes() for p in paths if not p.name.endswith(("-shm", ".lock")))


@pytest.mark.parametrize(
    "removal",
    [
        lambda memory: memory.remove([1]),
        lambda memory: memory.editor.delete([1]),
        lambda memory: memory.remove_keyed(["the secret segment"]),
        lambda memory: memory.add([Unit("a", "b")], keys=["the secret segment"]),
        lambda memory: memory.replace(1, Unit("a", "b", origin="other.tmx")),
    ],
)
def test_a_removed_unit_is_gone_at_once(library, tmp_path, removal):
    memory = library.open("m", "en", "fr", paraphrases=[])
    memory.add([Unit("a", "secret " * 2800, origin="secret.tmx")], keys=["the secret segment"])
    memory.add([Unit("another", "autre")])
    for side in ("source", "target"):
        concordance([memory], "a", side)
    memory.save_snapshot()
    snapshots = list(memory.cache_folder.iterdir())
    assert (len(snapshots), b"secret" in on_disk(library.home)) == (3, True)
    removal(memory)
    memory.save_snapshot(rebuild=False)
    assert not any(path.exists() for path in snapshots)
    library.backup("m", tmp_path / "backup")
    assert b"secret" not in on_disk(library.home, tmp_path)


def test_an_unfollowed_folder_leaves_neither_text_nor_path(library, table):
    memory = library.open("m", "en", "fr", paraphrases=[])
    memory.follow([table("secret client/a.tsv", ("secret", "x")).parent])
    memory.follow([])
    assert b"secret" not in on_disk(library.home)


def test_what_lingers_from_moving_rows_between_pages_goes_at_the_next_pause(library, monkeypatch):
    monkeypatch.setattr(upkeep, "QUIET_SECONDS", 0.01)
    rng = random.Random(0)
    memory = library.open("m", "en", "fr", paraphrases=[])
    for turn in range(4):
        texts = (f"[{turn}:{at}]" + "x" * rng.choice([9, 300, 3000]) for at in range(400))
        memory.add(Unit(rng.choice(["a", "b"]), text) for text in texts)
        ids = [at for at, _ in memory.units()]
        for at in rng.sample(ids, 5):
            memory.replace(at, replace(memory.unit(at), notes=["n" * 4000]))
        memory.remove(rng.sample(ids, len(ids) // 2))
        memory.editor.replace_term(TermChange("a", "c", "source"))
        with upkeep.Upkeep(library, learn=False):
            eventually(lambda: compacting.seconds_due(memory.folder) is None)
        kept = {unit.target.partition("x")[0].encode() for _, unit in memory.units()}
        assert set(re.findall(rb"\[\d+:\d+\]", on_disk(library.home))) == kept


def test_the_vector_of_a_removed_unit_is_overwritten(library):
    memory = library.open("m", "en", "fr", paraphrases=[])
    ids = memory.add(Unit(source, "x") for source in "abc")
    path = memory.cache_folder / "vectors-store-encoder.bin"
    vectors = np.random.default_rng(0).normal(size=(3, 384)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    VectorStore(path, 384).append(ids, vectors)
    for unit_id in ids[:2]:
        memory.remove([unit_id])
    (store := VectorStore(path, 384)).refresh()
    assert [round(store.cosines(vector)[1][at]) for at, vector in enumerate(vectors)] == [0, 0, 1]


def test_what_format_1_left_behind_goes_when_it_is_migrated(private_home, monkeypatch):
    store = private_home / "memories" / "old" / schema.STORE_FILE
    store.parent.mkdir(parents=True)
    with monkeypatch.context() as released:
        released.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
        schema.create(store, "en", "fr", Settings())
    with closing(sqlite3.connect(store)) as old:
        old.executescript(
            "INSERT INTO origin VALUES (1, 'secret.tmx');"
            "INSERT INTO unit (digest, origin, source, target) VALUES (x'00', 1, 'a', 'secret');"
            "DELETE FROM unit WHERE id = 1; UPDATE memory SET last_id = 1, added = 1, removed = 1"
        )
    assert on_disk(private_home).count(b"secret") == 3
    with Library(private_home) as library:
        assert library.list()[0].source_lang == "en"
        assert b"secret" not in on_disk(private_home)
