"""Rounds of changes, a kill during a long task, and damage to random blocks of what is on disk."""

import itertools
import random
import re
import sqlite3
import sys
from collections import Counter
from contextlib import closing

from paramatch.errors import DamagedError
from paramatch.memory import Library, concordance, match
from paramatch.units import Unit
from tests.durability import interruptions
from tests.durability.interruptions import TASKS, Killer, texts
from tests.durability.kills import EXACT
from tests.durability.texts import sentence, translation, word

UNITS = 300
BLOCK_BYTES = 4096

_TEXT = re.compile(rb"(sa[a-z ]+)(SA[A-Z ]+)")
_ROW_BYTES_BEFORE_TEXT = 48
"""At most this: its length, id, types and digest."""


def spoil(data, rng):
    size = rng.choice([512, BLOCK_BYTES, BLOCK_BYTES, 4 * BLOCK_BYTES])
    at = rng.randrange(len(data)) // size * size
    size = min(size, len(data) - at)
    kind = rng.choices(["zeros", "noise", "bit", "cut"], [4, 4, 3, 1])[0]
    if kind == "bit":
        at = rng.choice([m.start() for m in re.finditer(rb"[^\0]", data[at:])][:size] or [0]) + at
        return data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :]
    if kind == "cut":
        return data[:at]
    return data[:at] + (bytes(size) if kind == "zeros" else rng.randbytes(size)) + data[at + size :]


def rows_left_whole(before, after):
    """Told from the bytes alone, without paramatch or SQLite."""
    for found in _TEXT.finditer(before):
        span = slice(found.start() - _ROW_BYTES_BEFORE_TEXT, found.end())
        if before[span] == after[span] and translation(found[1]) == found[2]:
            yield found[1].decode()


def rows_of_backup(data, scratch):
    scratch.write_bytes(data)
    with closing(sqlite3.connect(scratch)) as backup:
        query = "SELECT id, source, target, created_by FROM unit"
        return backup.execute(query).fetchall(), backup.execute(
            "SELECT settings FROM memory"
        ).fetchall()


class Rounds:
    def __init__(self, folder, seed):
        self.home = folder / "home"
        self.rng = random.Random(seed)
        self.killer = Killer(self.rng)
        self.tally = Counter()
        self.units = {}
        self.ever = set()
        self._serials = itertools.count()
        with Library(self.home) as library:
            self.folder = library.open("m", "en", "fr", paraphrases=[]).folder
            self.plan_changes()(library)
            interruptions.manual_backup(library).parent.mkdir()
            interruptions.backup(library)

    def plan_changes(self):
        """Returns the function that makes them. They are acknowledged before any kill."""
        gone = self.rng.sample(sorted(self.units), min(len(self.units), self.rng.choice([0, 1, 9])))
        count = max(1, UNITS - len(self.units) + len(gone))
        new = [
            f"{word('s', next(self._serials))} {sentence(self.rng, 'w', 60)}" for _ in range(count)
        ]
        self.units = {source: translation(source) for source in {*self.units, *new} - set(gone)}
        self.ever.update(new)
        self.tally["units acknowledged"] += count

        def change(library):
            memory = library.get("m")
            memory.remove(at for at, source, _ in list(memory.pairs()) if source in gone)
            for part in (new[::2], new[1::2]):
                memory.add(Unit(source, translation(source), created_by="1") for source in part)
            concordance([memory], "a")
            memory.save_snapshot(rebuild=False)

        return change

    def play(self, task):
        if task is interruptions.migration:
            interruptions.add_old_memories(self.home)
        was_killed = self.killer.cuts_short(self.home, self.plan_changes(), task)
        self.tally[f"kills during {task.__name__}"] += was_killed
        units = dict(self.units)
        if self.rng.random() < 0.5:  # as after a restart, with no log left
            with Library(self.home) as library:
                assert texts(library.get("m")) == units, "a kill changed the units"
        spoiled, held = self.damage() if self.rng.random() < 0.8 else ({}, set(units))
        is_reported = False
        if spoiled and self.rng.random() < 0.15:
            was_killed = self.killer.cuts_short(self.home, lambda _: None, interruptions.repair)
            self.tally["kills during repair"] += was_killed
            spoiled, is_reported = {}, True  # to the process that was killed
        with Library(self.home) as library:
            interruptions.check_and_clear(library, task, self.folder.name, units)
            self.check(library, spoiled, held, is_reported)

    def damage(self):
        """Returns each damaged file as it was, and the units that some file still holds."""
        stores = [self.folder / name for name in ("units.sqlite", "units.sqlite-wal")]
        backups = sorted(self.home.glob("backups/*/*.backup"))
        others = sorted({*self.folder.rglob("*")} - {*stores})
        files = {p: p.read_bytes() for p in (*stores, *backups, *others) if p.is_file()}
        files = {path: data for path, data in files.items() if data}
        kinds = {"stores": stores, "backups": backups, "caches and notes": others}
        now = dict(files)
        for kind in self.rng.choices(list(kinds), [3, 2, 1], k=self.rng.randint(1, 4)):
            if paths := [path for path in kinds[kind] if now.get(path)]:
                path = self.rng.choice(paths)
                now[path] = spoil(now[path], self.rng)
                path.write_bytes(now[path])
                self.tally[f"blocks damaged in {kind}"] += 1
        holders = [path for path in (*stores, *backups) if path in files]
        held = {source for path in holders for source in rows_left_whole(files[path], now[path])}
        return {path: data for path, data in files.items() if data != now[path]}, held

    def check(self, library, spoiled, held, is_reported):
        name = self.folder.name
        self.check_answers(library, self.units, may_refuse=True)
        faults = library.verify(name)
        scratch = self.home.parent / "scratch"
        for path, before in spoiled.items():
            if path.suffix == ".backup" and not any(str(path) in fault for fault in faults):
                after = rows_of_backup(path.read_bytes(), scratch)
                assert after == rows_of_backup(before, scratch), "damage to a backup is unreported"
        assert spoiled or is_reported or not faults, "a kill did damage"
        lost = library.repair(name).lost if faults else 0
        assert library.verify(name) == []
        memory = library.get(name)
        found = texts(memory)
        assert all(target == translation(source) for source, target in found.items())
        assert held & self.units.keys() <= found.keys(), "a unit that was still held is lost"
        assert found.keys() <= self.ever, "there are units that nobody added"
        if lost is not None and not is_reported:
            assert found.keys() <= self.units.keys(), "a removed unit is back unreported"
            assert len(self.units) - len(found) == lost, "a loss is unreported"
        self.tally["repairs"] += bool(faults)
        self.tally["repairs that could not tell what had been removed"] += lost is None
        self.tally["units lost that no file held"] += len(self.units.keys() - found.keys())
        self.units = found
        self.check_answers(library, found)
        library.rename(name, "m")
        library.open("m", "en", "fr", paraphrases=[])

    def check_answers(self, library, units, may_refuse=False):
        """Before a repair it may refuse, or miss a damaged unit, but it never answers wrongly."""
        for source in self.rng.sample(sorted(units), min(5, len(units))):
            try:
                memories = [library.get(self.folder.name)]
                found = [*match(memories, source, EXACT), *concordance(memories, source)]
            except DamagedError:
                assert may_refuse
                return
            answers = [(one.source, one.target) for one in found]
            assert set(answers) <= {(source, units[source])}, "a wrong answer"
            assert len(answers) == 2 or may_refuse, "index and store disagree"


def run(folder, rounds, seed=0):
    game = Rounds(folder, seed)
    for task in itertools.islice(itertools.cycle(TASKS), rounds):
        game.play(task)
        game.tally["rounds"] += 1
        if game.tally["rounds"] % 100 == 0:
            print(f"{game.tally['rounds']} rounds passed", file=sys.stderr, flush=True)
    return dict(sorted(game.tally.items()))
