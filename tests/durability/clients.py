"""Clients that mix requests on one memory and check every answer, beside one that never reads."""

import json
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from socket import create_connection

from rapidfuzz.distance import Levenshtein
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from paramatch.errors import InvalidValueError
from paramatch.system import address
from paramatch.units import Unit
from tests.durability.texts import sentence, stored_sources, translation, word, write_table
from tests.server.running import Daemon, request

IMPORT_UNITS = 40
UNITS_EACH = 150


class Translator:
    """Its words are its own, so it knows each right answer whatever the others do."""

    def __init__(self, daemon, folder, number, imports):
        self.daemon = daemon
        self.client = daemon.client()
        self.rng = random.Random(number)
        self.prefix = word("t", number) + "e"
        self.file = folder / f"{number}.tsv"
        self.units = {}
        self.imports = imports
        self.mix = {self.match: 60, self.add: 15, self.remove: 20, self.import_file: 1}
        self.mix |= {self.default_match: 10, self.concordance: 3, self.fragments: 2}
        self.mix |= {self.mistake: 1, self.reconnect: 0.2}

    def work(self, requests):
        tally = Counter()
        for chore in self.rng.choices(list(self.mix), list(self.mix.values()), k=requests):
            chore = chore if self.units else self.add
            chore()
            tally[chore.__name__] += 1
        return tally

    def call(self, method, text, **params):
        return self.client.call(method, {"memories": ["m"], "text": text, **params})

    def any_unit(self):
        return self.rng.choice(list(self.units.items()))

    def match(self):
        query = [
            each if self.rng.random() < 0.8 else word(self.prefix, self.rng.randrange(12))
            for each in self.any_unit()[1]
        ]
        scores = {i: Levenshtein.normalized_similarity(query, w) for i, w in self.units.items()}
        best = sorted(((round(s, 9), i) for i, s in scores.items() if s >= 0.35), reverse=True)[:5]
        options = {"rank": "similarity", "use_paraphrases": False, "min_similarity": 0.35}
        found = self.call("match", " ".join(query), **options)["matches"]
        assert [(round(each["similarity"], 9), each["id"]) for each in found] == best
        for each in found:
            assert each["target"] == translation(" ".join(self.units[each["id"]]))

    def default_match(self):
        unit_id, words = self.any_unit()
        first = self.call("match", " ".join(words))["matches"][0]
        assert (first["id"], first["score"], first["suggestion"]) == (unit_id, 100, first["target"])

    def concordance(self):
        phrase = " ".join(self.any_unit()[1][:3])
        holders = {i for i, words in self.units.items() if f" {phrase} " in f" {' '.join(words)} "}
        assert {hit["id"] for hit in self.call("concordance", phrase, limit=999)["hits"]} == holders

    def fragments(self):
        unit_id, words = self.any_unit()
        found = self.call("fragments", " ".join(["then", *words, "too"]))["fragments"]
        assert found[0]["id"] == unit_id

    def add(self):
        source = sentence(self.rng, self.prefix, 12)
        [unit_id] = self.client.add("m", [Unit(source, translation(source))])
        assert self.units.setdefault(unit_id, source.split()) == source.split()

    def remove(self):
        count = max(1, len(self.units) - UNITS_EACH)
        ids = self.rng.sample(list(self.units), count)
        assert self.client.remove("m", ids) == count
        for unit_id in ids:
            del self.units[unit_id]

    def import_file(self):
        """Each of a file's units starts with its mark, so others can look for half of it."""
        self.see_no_half_import()
        mark = word(self.prefix + "i", self.rng.randrange(50))
        if any(mark in words for words in self.units.values()):
            return
        sources = {f"{mark} {sentence(self.rng, self.prefix, 12)}" for _ in range(IMPORT_UNITS)}
        self.imports[self.prefix] = under_way = mark, len(sources)
        assert self.client.import_file("m", write_table(self.file, sources)).added == under_way[1]
        self.imports[self.prefix] = None
        hits = self.call("concordance", mark)["hits"]
        assert {hit["source"] for hit in hits} == sources
        self.units |= {hit["id"]: hit["source"].split() for hit in hits}

    def see_no_half_import(self):
        for prefix, under_way in list(self.imports.items()):
            if under_way:
                hits = len(self.call("concordance", under_way[0])["hits"])
                assert hits in (0, under_way[1]) or self.imports[prefix] is not under_way

    def mistake(self):
        try:
            self.call("match", "text", limit=-1)
        except InvalidValueError as error:
            assert error.name == "limit"
        else:
            raise AssertionError("a bad limit was taken")

    def reconnect(self):
        self.client.close()
        self.client = self.daemon.client()
        self.default_match()


@contextmanager
def client_that_stops_reading(daemon, folder):
    """It asks for an import and for 400 MB of replies, and reads nothing after the handshake."""
    with daemon.client() as client:
        client.open("bulky", "en", "fr", paraphrases=[])
        client.add("bulky", [Unit(f"{word('b', n)} " * 2000, "x" * 10_000) for n in range(40)])
    found = address.find(daemon.home)
    protocol = ClientProtocol(uri := parse_uri(found.url))
    handshake = protocol.connect()
    handshake.headers["Authorization"] = f"Bearer {found.token}"
    protocol.send_request(handshake)
    with create_connection((uri.host, uri.port)) as socket:
        socket.sendall(b"".join(protocol.data_to_send()))
        while not protocol.events_received():
            protocol.receive_data(socket.recv(4096))
        sources = [word("unread", n) for n in range(1000)]
        path = str(write_table(folder / "unread.tsv", sources))
        pages = [request("memory.units", n, memory="bulky") for n in range(500)]
        for each in [*pages, request("memory.import", "import", memory="m", path=path)]:
            protocol.send_text(json.dumps(each).encode())
        socket.sendall(b"".join(protocol.data_to_send()))
        yield sources


def work_together(translators, requests_each):
    with ThreadPoolExecutor(len(translators)) as threads:
        return sum(threads.map(lambda each: each.work(requests_each), translators), Counter())


def run(folder, requests_each):
    with Daemon(folder / "home") as daemon, daemon.client() as client:
        client.open("m", "en", "fr", paraphrases=["learned"])
        imports = {}
        translators = [Translator(daemon, folder, number, imports) for number in range(8)]
        with client_that_stops_reading(daemon, folder) as unread:
            tally = work_together(translators, requests_each)
            expected = [" ".join(words) for each in translators for words in each.units.values()]
            assert sorted(stored_sources(client, "m").values()) == sorted(expected + unread)
            assert daemon.stop() == 0
        for each in translators:
            each.client.close()
    return dict(tally)
