"""Long calls: progress, cancelling, and never being in another's way."""

import threading

import pytest

from paramatch.client import Client
from paramatch.errors import CancelledError
from paramatch.memory import transfer
from paramatch.server.connection import WRITES_AT_ONCE
from paramatch.units import Unit
from tests.server.running import exchange, open_socket, receive, request, send, wait_for

MATCH = request("match", "match", memories=["m"], text="Open the file.")


class HeldImport:
    """Stands in for a large file: an import that goes on until it is let go."""

    def __init__(self, path):
        self.request = request("memory.import", "import", memory="m", path=str(path))
        self.under_way, self.let_go, self.ended = (threading.Event() for _ in range(3))

    def read_units(self, *_, progress, **__):
        try:
            yield from (Unit(f"Imported {'x' * n}", "Importé") for n in range(300))
            self.under_way.set()
            while not self.let_go.wait(0.005):
                progress("reading", 2, 5)
        finally:
            self.ended.set()

    def start(self, socket):
        send(socket, self.request)
        assert self.under_way.wait(60)


@pytest.fixture
def held(service, monkeypatch, tmp_path):
    held = HeldImport(tmp_path / "large.tmx")
    monkeypatch.setattr(transfer, "read_units", held.read_units)
    yield held
    held.let_go.set()


def units(service):
    return service.library.get("m").info().units


def test_progress_comes_at_once_and_shows_in_the_activity(socket, client, held):
    held.start(socket)
    first, second = (receive(socket, skip_progress=False)["params"] for _ in range(2))
    assert first == {"id": "import", "memory": "m", "stage": "importing", "done": 0, "total": 0}
    assert (second["done"], second["total"]) == (2, 5)
    assert client.call("server.activity")["activity"] == [
        {"memory": "m", "stage": "reading", "done": 2, "total": 5}
    ]
    held.let_go.set()
    assert receive(socket)["result"]["added"] == 300
    assert client.call("server.activity")["activity"] == []


def test_a_match_passes_an_import_and_the_changes_queued_behind_it(socket, held):
    held.start(socket)
    waiting = 2 * WRITES_AT_ONCE
    for n in range(waiting):
        send(
            socket, request("memory.add", n, memory="m", units=[{"source": "a", "target": f"{n}"}])
        )
    assert exchange(socket, MATCH)["result"]["matches"][0]["score"] == 100
    assert exchange(socket, request("memory.list"))["result"]["memories"][0]["units"] == 2
    held.let_go.set()
    assert {receive(socket)["id"] for _ in range(waiting + 1)} == {"import", *range(waiting)}


def test_reading_a_table_can_be_cancelled_and_leaves_no_memory(socket, service, monkeypatch):
    def endless_table(*_, progress, **__):
        while True:
            progress("reading a table", 1, 2)
            yield ("a",), ("b",)

    monkeypatch.setattr("paramatch.memory.rules.read_rules", endless_table)
    monkeypatch.setattr("paramatch.server.connection.SELDOM_SECONDS", 0)
    languages = {"source_lang": "en", "target_lang": "fr"}
    send(socket, request("memory.open", name="new", paraphrases=["builtin"], **languages))
    assert receive(socket, skip_progress=False)["params"]["memory"] == "new"
    assert exchange(socket, request("cancel", None, id=1))["error"]["code"] == -32800
    assert [info.name for info in service.library.list()] == ["m"]


def test_a_cancelled_import_changes_nothing(socket, service, held):
    held.start(socket)
    with open_socket(service.home) as other:
        assert exchange(other, request("cancel", id="import"))["result"] == {"cancelled": False}
    send(socket, request("cancel", "cancel", id="import"))
    replies = {reply["id"]: reply for reply in (receive(socket), receive(socket))}
    assert replies["cancel"]["result"] == {"cancelled": True}
    assert replies["import"]["error"]["code"] == -32800
    assert units(service) == 2


def test_the_client_cancels_when_its_progress_function_says_so(client, service, held, tmp_path):
    def give_up(stage, done, total):
        if done:
            raise CancelledError

    with pytest.raises(CancelledError):
        client.import_file("m", tmp_path / "large.tmx", give_up)
    assert client.memories()[0].units == 2


def test_leaving_cancels_an_import_but_not_an_add(service, held):
    with open_socket(service.home) as socket:
        held.start(socket)
        send(socket, request("memory.add", memory="m", units=[{"source": "a", "target": "b"}]))
    wait_for(lambda: units(service) == 3)


def test_an_import_sent_as_a_notification_outlives_its_client(service, held):
    del held.request["id"]
    with open_socket(service.home) as socket:
        held.start(socket)
    assert not held.ended.wait(0.1)
    held.let_go.set()
    wait_for(lambda: units(service) == 302)


def test_stopping_cancels_a_long_call_and_says_so(socket, service, held):
    held.start(socket)
    with Client(service.home) as client:
        assert client.call("server.stop") == {"stopping": True}
    assert receive(socket)["error"]["code"] == -32800
    assert units(service) == 2
