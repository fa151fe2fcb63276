"""Ends a process in the middle of a long task, and checks that the task is whole or undone."""

import os
import signal
import traceback
import zipfile
from pathlib import Path

from paramatch.memory import BackupPolicy, Library, generations
from paramatch.memory.integrity import verify
from paramatch.progress import silent

FORMATS = Path(__file__).parents[1] / "memory" / "formats"
OLD_MEMORIES = {"format-1.zip": ("Client Été", 3), "format-1-learned.zip": ("Learned", 60)}


class Killer:
    """Forks, since a start would take longer than a round. It learns how long each task takes."""

    def __init__(self, rng):
        self.rng = rng
        self._seconds = {}

    def cuts_short(self, home, before, task):
        """Whether the task was killed. Either way the process ends with its stores open."""
        longest = self._seconds.setdefault(task.__name__, 0.02)
        delay = self.rng.uniform(0.0001, longest)
        if not (child := os.fork()):
            try:
                library = Library(home)
                before(library)
                signal.signal(signal.SIGALRM, signal.SIG_DFL)  # as abrupt as SIGKILL
                signal.setitimer(signal.ITIMER_REAL, delay)
                task(library)
                os._exit(0)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGALRM), f"{task.__name__} failed"
        self._seconds[task.__name__] *= 1.1 if status else 0.7
        return bool(status)


def texts(memory):
    return {unit.source: unit.target for _, unit in memory.units()}


def manual_backup(library):
    return library.home.parent / "manual" / "m.backup"


def learning(library):
    library.get("m").learn()
    library.get("m").save_snapshot()


def backup(library):
    folder = library.catalog.folder("m")
    place = library.home / generations.DEFAULT_FOLDER / folder.id
    generations.write_generation(folder, library.get("m").store, place, silent)
    generations.prune([place], BackupPolicy(generations=2))
    library.backup("m", manual_backup(library))


def restore(library):
    library.restore(manual_backup(library), "restored")


def merge(library):
    library.open("merged", "en", "fr", paraphrases=[])
    library.merge("m", "merged")


def migration(library):
    library.list()


def compaction(library):
    library.get("m").writer.compact(only_if_quick=False)


def repair(library):
    for folder in library.catalog.folders():
        library.repair(folder.id)


TASKS = (learning, backup, restore, merge, backup, migration, compaction)


def add_old_memories(home):
    for name in OLD_MEMORIES:
        with zipfile.ZipFile(FORMATS / name) as archive:
            archive.extractall(home, [x for x in archive.namelist() if x.startswith("memories/")])


def check_and_clear(library, task, own_id, units):
    """Checks what the task left beside the memory itself."""
    names = {folder.name for folder in library.catalog.folders() if folder.id != own_id}
    manual = manual_backup(library)
    assert list(manual.parent.iterdir()) == [manual], "a draft was left"
    assert not list(library.catalog.root.glob("*.unfinished")), "half of a memory was left"
    if task is backup:
        verify(manual, silent)
    if "restored" in names:
        assert library.get("restored").count() == verify(manual, silent).revision.units
    if "merged" in names:
        assert texts(library.get("merged")) in ({}, units), "half of a merge is there"
    if task is migration:
        found = {(name, len(texts(library.get(name)))) for name in names}
        assert found == set(OLD_MEMORIES.values()), "a migration lost units"
    for name in names:
        assert not (faults := library.verify(name)), faults
        library.delete(name)
