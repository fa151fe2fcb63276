"""Kills the daemon while it adds, imports or writes a snapshot, and checks what is left."""

import itertools
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from paramatch.errors import DaemonError
from paramatch.matches import MatchOptions
from paramatch.memory.library import SNAPSHOT_CHANGES
from paramatch.units import Unit
from tests.durability.texts import sentence, stored_sources, translation, word, write_table
from tests.server.running import Daemon

EXACT = MatchOptions(min_similarity=1, rank="similarity", repair=False)
SAMPLE = 20


class Ledger:
    """What the daemon acknowledged, and what it was asked for but did not live to answer."""

    def __init__(self, folder, seed):
        self.folder = folder
        self.rng = random.Random(seed)
        self.tally = Counter()
        self.checked = {}
        self._serials = itertools.count()
        self._forget_round()

    def _forget_round(self):
        self.added, self.removed = {}, {}
        self.imported, self.unanswered, self.removing = [], [], {}

    def new_sources(self, count):
        return [
            f"{word('s', next(self._serials))} {sentence(self.rng, 'w', 5000)}"
            for _ in range(count)
        ]

    def add_and_remove(self, client):
        sources = self.new_sources(self.rng.choice([1, 1, 1, 20]))
        self.unanswered.append(sources)
        ids = client.add("m", [Unit(source, translation(source)) for source in sources])
        self.unanswered.remove(sources)
        self.added.update(zip(ids, sources, strict=True))
        self.tally["units acknowledged"] += len(ids)
        if self.rng.random() < 0.2:
            unit_id = self.rng.choice(list(self.added))
            self.removing[unit_id] = self.added.pop(unit_id)
            assert client.remove("m", [unit_id]) == 1
            self.removed[unit_id] = self.removing.pop(unit_id)

    def import_file(self, client):
        sources = self.new_sources(SNAPSHOT_CHANGES + self.rng.randrange(1000))
        path = write_table(self.folder / "import.tsv", sources)
        self.unanswered.append(sources)
        assert client.import_file("m", path).added == len(sources)
        self.unanswered.remove(sources)
        self.imported += sources
        self.tally["units acknowledged"] += len(sources)

    def check(self, client):
        new = stored_sources(client, "m", max(self.checked, default=0))
        assert self.added.items() <= new.items(), "an acknowledged unit is lost"
        assert not self.removed.keys() & new.keys(), "a removed unit is back"
        rest = set(new.values()) - {*self.added.values(), *self.removing.values()}
        assert rest >= set(self.imported), "an acknowledged import is lost"
        rest -= set(self.imported)
        for sources in self.unanswered:
            kept = rest.intersection(sources)
            assert len(kept) in (0, len(sources)), "half of a change is there"
            kind = "imports" if len(sources) >= SNAPSHOT_CHANGES else "adds"
            self.tally[f"{kind} cut short, found {'whole' if kept else 'absent'}"] += 1
            rest -= kept
        assert not rest, "there are units that nobody added"
        self.checked |= new
        assert client.memories()[0].units == len(self.checked)

        ids = {source: unit_id for unit_id, source in self.checked.items()}
        doubtful = [sources[end] for sources in self.unanswered for end in (0, -1)]
        doubtful += [*self.removed.values(), *self.removing.values()]
        for among in (list(new.values()), list(ids)):
            doubtful += self.rng.sample(among, min(SAMPLE, len(among)))
        for source in doubtful:
            found = [match.id for match in client.match(["m"], source, EXACT)]
            assert found == ([ids[source]] if source in ids else []), "index and store disagree"
        self._forget_round()


def kill_during(daemon, ledger, *chores):
    def repeat(chore):
        with suppress(DaemonError), daemon.client() as client:
            while True:
                chore(client)

    with ThreadPoolExecutor() as threads:
        work = [threads.submit(repeat, chore) for chore in chores]
        time.sleep(ledger.rng.uniform(0.02, 0.4))
        daemon.kill()
    for each in work:
        each.result()


def kill_during_snapshot(daemon, ledger):
    """A daemon that stops after a large change writes a snapshot, first as a draft."""
    [cache] = (store.parent / "cache" for store in daemon.home.glob("memories/*/*.sqlite"))
    with daemon.client() as client:
        ledger.import_file(client)
        client.call("server.stop")
    while daemon.process.poll() is None and not any(cache.glob("*.part")):
        time.sleep(0.0002)
    time.sleep(ledger.rng.expovariate(1 / 0.001))
    daemon.kill()
    ledger.tally["snapshots cut short"] += any(cache.glob("*.part"))


def run(folder, kills, seed=0):
    ledger = Ledger(folder, seed)
    moments = itertools.cycle(
        [
            lambda daemon: kill_during(daemon, ledger, ledger.add_and_remove),
            lambda daemon: kill_during_snapshot(daemon, ledger),
            lambda daemon: kill_during(daemon, ledger, ledger.import_file),
            lambda daemon: kill_during(daemon, ledger, ledger.add_and_remove, ledger.import_file),
        ]
    )
    while True:
        with Daemon(folder / "home") as daemon, daemon.client() as client:
            client.open("m", "en", "fr", paraphrases=[])
            ledger.check(client)
            if ledger.tally["kills"] == kills:
                assert stored_sources(client, "m") == ledger.checked, "an older unit has changed"
                return dict(ledger.tally)
            next(moments)(daemon)
            ledger.tally["kills"] += daemon.process.returncode != 0
