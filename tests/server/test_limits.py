"""Past each limit comes a refusal, from a daemon whose memory is capped, and it goes on."""

import sys
import zipfile
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from paramatch import protocol
from paramatch.errors import DaemonError, FileError, InvalidValueError, LimitError
from paramatch.server import connection
from paramatch.units import MAX_SEGMENT_CHARS, Unit
from tests.server.running import Daemon, exchange, open_socket, request

CAP = "import resource; resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))"


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    home = tmp_path_factory.mktemp("capped")
    with Daemon(home, CAP if sys.platform == "linux" else "") as daemon, daemon.client() as client:
        client.open("m", "en", "fr", paraphrases=[])
        client.add("m", [Unit("Open the file.", "Ouvrez le fichier.")])
        yield daemon
        assert client.match(["m"], "Open the file.")[0].score == 100
        assert client.memories()[0].units == 1


@pytest.fixture
def socket(daemon):
    with open_socket(daemon.home) as socket:
        yield socket


def test_message_size(daemon, socket):
    padding = " " * (protocol.MAX_MESSAGE_BYTES - 2)
    assert exchange(socket, f"[{padding}]")["error"]["code"] == -32600
    with pytest.raises(ConnectionClosed):
        exchange(socket, f"[{padding} ]")
    with daemon.client() as client, pytest.raises(LimitError, match="16 MB"):
        client.add("m", [Unit("a" * 20_000, "b")] * 1000)


def test_batch_size(socket):
    batch = [request("server.info")] * protocol.MAX_BATCH
    assert len(exchange(socket, batch)) == protocol.MAX_BATCH
    assert exchange(socket, [*batch, batch[0]])["error"]["code"] == -32003
    densest = "[" + "[]," * (protocol.MAX_MESSAGE_BYTES // 3 - 2) + "[]]"
    assert exchange(socket, densest)["error"]["code"] == -32003


def test_nesting(socket):
    assert exchange(socket, "[" * 200 + "]" * 200)[0]["error"]["code"] == -32600
    for depth in (202, 1_000_000):
        error = exchange(socket, "[" * depth + "]" * depth)["error"]
        assert (error["code"], "nested past the limit" in error["message"]) == (-32700, True)


def test_segment_length_and_list_lengths(daemon):
    with daemon.client() as client:
        assert client.match(["m"], "a " * (MAX_SEGMENT_CHARS // 2)) == []
        with pytest.raises(InvalidValueError, match=f"text: .* {MAX_SEGMENT_CHARS}"):
            client.match(["m"], "a" * (MAX_SEGMENT_CHARS + 1))
        with pytest.raises(InvalidValueError, match=f"ids: .* {protocol.MAX_UNITS}"):
            client.remove("m", range(2, protocol.MAX_UNITS + 3))
        with pytest.raises(InvalidValueError, match="values are wrong"):
            client.call("match", dict.fromkeys(map(str, range(100_000))))


def test_connections(daemon):
    with ExitStack() as stack, pytest.raises(DaemonError, match="128 connections"):
        for _ in range(protocol.MAX_CONNECTIONS):  # the fixture holds one
            stack.enter_context(daemon.client())


def test_unpacked_size_and_entities(daemon, tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "large.zip", "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("large.tsv", "w") as member,
    ):
        member.writelines([b"a\tb\n" * (1 << 18)] * 40)
    (tmp_path / "private.txt").write_text("private", encoding="utf-8")
    (tmp_path / "entity.tmx").write_text(
        f'<!DOCTYPE tmx [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]><tmx><body>'
        '<tu><tuv lang="en"><seg>&e;</seg></tuv><tuv lang="fr"><seg>x</seg></tuv></tu>'
        "</body></tmx>",
        encoding="utf-8",
    )
    with daemon.client() as client:
        with pytest.raises(LimitError, match="unpacks"):
            client.import_file("m", tmp_path / "large.zip")
        with pytest.raises(FileError, match="ntit"):
            client.import_file("m", tmp_path / "entity.tmx")


def test_a_batch_stops_when_its_replies_pass_their_limit(service, monkeypatch):
    monkeypatch.setattr(connection, "MAX_BATCH_REPLY_BYTES", 10)
    with open_socket(service.home) as socket:
        first, second = exchange(socket, [request("memory.list", n) for n in (1, 2)])
    assert "result" in first
    assert (second["id"], second["error"]["code"]) == (2, -32003)
