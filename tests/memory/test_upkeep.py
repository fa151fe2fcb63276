import os
import subprocess
import sys
import threading
import time

import pytest

from paramatch.errors import ConflictError, LimitError
from paramatch.memory import Library, budget, chores, connections, match, modelling, upkeep
from paramatch.units import Unit
from tests.memory.test_following import eventually

MANY_MEMORIES = """
import resource, sys
from paramatch.memory import Library, match
from paramatch.units import Unit

resource.setrlimit(resource.RLIMIT_NOFILE, (160, 160))
names = [f"m{number}" for number in range(60)]
with Library(sys.argv[1]) as library:
    for name in names:
        library.open(name, "en", "fr", paraphrases=[]).add([Unit("one", name)])
with Library(sys.argv[1]) as library:
    print(sum(info.units for info in library.list()))
    print(sum(match([library.get(name)], "one")[0].target == name for name in names))
"""

KILLED_EXPORT = """
import os, sys
from paramatch.memory import Library
from paramatch.units import Unit

memory = Library(sys.argv[1]).open("m", "en", "fr", paraphrases=[])
memory.add([Unit("one", "un")])
memory.export(sys.argv[2], lambda *progress: os._exit(0))
"""


def run(script, *arguments):
    return subprocess.check_output([sys.executable, "-c", script, *arguments], text=True).split()


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such limit")
def test_more_memories_than_files_can_be_open(private_home):
    assert run(MANY_MEMORIES, private_home) == ["60", "60"]


def test_a_start_opens_only_the_stores_that_follow_something_and_are_in_use(private_home, table):
    with Library(private_home) as library:
        library.open("plain", "en", "fr")
        for name in ("current", "finished"):
            library.open(name, "en", "fr", paraphrases=[]).follow([table(f"{name}.tsv")])
        library.release("finished")
    with Library(private_home) as library, upkeep.Upkeep(library) as background:
        eventually(lambda: background._watcher._roots)
        assert [memory.name for memory in library.opened()] == ["current"]


def test_an_idle_store_is_closed(library):
    memory = library.open("m", "en", "fr", paraphrases=[])
    memory.add([Unit("one", "un")])
    assert list(memory.folder.glob("*-wal"))
    connections.close_idle(0)
    assert not list(memory.folder.glob("*-wal"))
    assert match([memory], "one")[0].target == "un"


def test_the_least_recently_used_leave_ram_first(library, monkeypatch):
    monkeypatch.setattr(upkeep, "QUIET_SECONDS", 0.01)
    monkeypatch.setattr(budget, "estimated_bytes", lambda memory: 40 << 20)
    memories = [library.open(name, "en", "fr", paraphrases=[]) for name in "abcd"]
    assert budget.over_budget(memories, ram_mb=1) == []  # they are all in use
    for memory, minutes in zip(memories, (5, 20, 10, 0), strict=True):
        memory.loader.last_used -= 60 * minutes
    with upkeep.Upkeep(library, ram_mb=100):
        eventually(lambda: [memory.loaded for memory in memories] == [True, False, False, True])


def test_a_chore_that_fails_is_logged_and_goes_on(monkeypatch, caplog):
    monkeypatch.setattr(chores, "RETRY_SECONDS", 0.01)
    tries = []

    def work():
        tries.append(None)
        if len(tries) == 1:
            raise RuntimeError

    chore = chores.Chore(work)
    chore.schedule(0)
    chore.thread.start()
    eventually(lambda: len(tries) == 2)
    chore.stop()
    assert "work failed" in caplog.text


def test_too_little_ram_for_learning_is_said(library, monkeypatch):
    def learn(*arguments):
        raise MemoryError

    monkeypatch.setattr(modelling.Modeller, "learn", learn)
    monkeypatch.setattr(upkeep, "QUIET_SECONDS", 0.01)
    memory = library.open("m", "en", "fr", paraphrases=[])
    memory.add(Unit(f"open {number}", "ouvrir") for number in range(60))
    with pytest.raises(LimitError, match="not enough RAM to learn from the memory 'm'"):
        memory.learn()
    with upkeep.Upkeep(library):
        eventually(lambda: "not enough RAM" in "".join(memory.info().warnings))


def test_learning_waits_while_it_is_paused(library):
    memory = library.open("m", "en", "fr", paraphrases=[])
    memory.add(Unit(f"open file {number}", f"ouvrir le fichier {number}") for number in range(60))
    background = upkeep.Upkeep(library)
    background.paused = True
    background._renew_caches()
    assert (memory.info().learned_units, memory.info().warnings) == (0, [])
    with background:
        background.paused = False
        eventually(lambda: memory.info().learned_units == 60)


def test_a_backup_waits_for_learning(library, monkeypatch):
    memory = library.open("m", "en", "fr", paraphrases=[])
    memory.add(Unit(f"open file {number}", f"ouvrir le fichier {number}") for number in range(60))
    began, may_end = threading.Event(), threading.Event()
    monkeypatch.setattr(memory, "learn", lambda _: (began.set(), may_end.wait(60)))
    with upkeep.Upkeep(library) as background:
        assert began.wait(60)
        background.backups = upkeep.BackupPolicy()
        time.sleep(0.3)
        during = library.backups("m")
        may_end.set()
        eventually(lambda: library.backups("m"))
    assert during == []


def test_the_draft_of_a_killed_export_is_cleared_at_the_next_start(private_home, tmp_path):
    (out := tmp_path / "out").mkdir()
    run(KILLED_EXPORT, private_home, out / "m.tmx")
    assert len(list(out.iterdir())) == 1
    Library(private_home).close()
    assert list(out.iterdir()) == []


def test_an_owner_may_wait_for_another(private_home):
    first = Library(private_home)
    with pytest.raises(ConflictError):
        Library(private_home)
    threading.Timer(0.2, first.close).start()
    with Library(private_home, wait=60) as second:
        assert second.open("m", "en", "fr").name == "m"
