"""The daemon as a real process, and its settings and log."""

import json
import logging
import os
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from paramatch.cli.main import main
from paramatch.client import Client
from paramatch.errors import DaemonError, FileError
from paramatch.memory import Library
from paramatch.server import logs
from paramatch.service.settings import read_settings
from paramatch.system import address
from paramatch.system import daemon as control
from paramatch.system.priority import lower_thread_priority
from paramatch.units import Unit
from tests.server.running import Daemon, wait_for

SECRET = "Project Nightingale closes on Friday"


@pytest.mark.skipif(os.name != "posix", reason="needs signals and file modes")
def test_a_life_from_start_to_sigterm(private_home, tmp_path, capsys):
    with Daemon(private_home) as daemon, daemon.client() as client:
        published = private_home / "daemon.json"
        assert published.stat().st_mode & 0o777 == 0o600
        assert json.loads(published.read_bytes())["pid"] == daemon.process.pid
        assert (main(["serve"]), main(["serve", "--if-absent"])) == (3, 0)
        assert "already running" in capsys.readouterr().err

        client.open("m", "en", "fr", paraphrases=[])
        client.add("m", [Unit(SECRET, "Secret")])
        client.call("memory.follow", {"memory": "m", "paths": [tmp_path]})
        (tmp_path / "later.tsv").write_text("Cat\tChat\n", encoding="utf-8")
        wait_for(lambda: client.match(["m"], "Cat"))
        with pytest.raises(Exception, match="Nightingale"):
            client.call("match", {SECRET: 1})

        daemon.process.terminate()
        assert daemon.process.wait(60) == 0
    assert not published.exists()
    log = logs.log_path(private_home).read_text(encoding="utf-8")
    assert log.endswith("stopped\n")
    assert "Nightingale" not in log


def test_a_stale_address_is_neither_used_nor_in_the_way(private_home):
    with socket.create_server(("127.0.0.1", 0)) as stranger:
        url = f"ws://127.0.0.1:{stranger.getsockname()[1]}"
        stale = json.dumps({"url": url, "token": "old", "pid": os.getpid()})
        (private_home / "daemon.json").write_text(stale, encoding="utf-8")
        assert (control.is_running(), control.stop()) == (False, False)
        try:
            assert (control.start(), control.start()) == (True, False)
            with Client() as client:
                assert client.url != url
        finally:
            assert control.stop()
        stranger.setblocking(False)
        with pytest.raises(BlockingIOError):
            stranger.accept()
    assert not control.is_running()


def test_start_says_why_the_daemon_did_not(private_home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        (private_home / "settings.toml").write_text(f"port = {port}", encoding="utf-8")
        with pytest.raises(DaemonError, match=f"cannot listen on port {port}: another program"):
            control.start()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_settings_as_notepad_saves_them(private_home, encoding, newline):
    text = 'port = 5\n[tmserver]\nmemories = ["Zoë"]\n'
    (private_home / "settings.toml").write_text(text, encoding=encoding, newline=newline)
    settings = read_settings(private_home)
    assert (settings.port, settings.learn, settings.tmserver.memories) == (5, True, ["Zoë"])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("port = 1\nlearn = no", "line 2"),
        ("prot = 1", "prot: is not a known name"),
        ('port = "1"', "port: should be a valid integer"),
        ("[tmserver]\nenabled = true", "tmserver: needs a secret"),
        ('[tmserver]\nsecret = "short"', "tmserver.secret: should be 16 or more"),
        ("a = " + "[" * 5000, "nested too deeply"),
    ],
    ids=range(6),
)
def test_a_bad_setting_is_named(private_home, text, complaint):
    (private_home / "settings.toml").write_text(text, encoding="utf-8")
    with pytest.raises(FileError, match=f"settings.toml.*{complaint}"):
        read_settings(private_home)


def test_the_log_rotates_and_quotes_no_exception_or_library(private_home, monkeypatch):
    monkeypatch.setattr(logs, "MAX_BYTES", 1000)
    with logs.logging_to(private_home):
        for _ in range(50):
            logging.getLogger("asyncio").error("while handling %s", SECRET)
            try:
                raise KeyError(SECRET)
            except KeyError:
                logging.getLogger("paramatch.server").exception("match failed")
    files = list(logs.log_path(private_home).parent.iterdir())
    assert len(files) == logs.OLD_FILES + 1
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    assert "KeyError" in text
    assert "test_process.py" in text
    assert "Nightingale" not in text


def test_a_start_waits_for_a_command_that_has_the_memories(private_home):
    with ThreadPoolExecutor() as pool:
        try:
            with Library(private_home) as library:
                starting = pool.submit(control.start)
                wait_for(lambda: address.is_waiting(private_home))
                library.open("imported meanwhile", "en", "fr")
            assert starting.result()
            with Client() as client:
                assert [info.name for info in client.memories()] == ["imported meanwhile"]
                assert main(["pause"]) == 0
                assert client.call("server.activity")["paused"]
                assert not client.call("server.pause", {"paused": False})["paused"]
        finally:
            control.stop()


def test_a_thread_that_dies_is_logged_and_reported(private_home):
    with logs.logging_to(private_home) as warnings:
        thread = threading.Thread(target=lambda: {}[SECRET], name="watcher")
        thread.start()
        thread.join()
    log = logs.log_path(private_home).read_text(encoding="utf-8")
    assert "the thread watcher failed" in log
    assert "Nightingale" not in log
    assert "restart the daemon" in warnings[0]


@pytest.mark.skipif(sys.platform != "linux", reason="reads a thread's niceness")
def test_only_the_background_thread_gives_way():
    def niceness():
        return os.getpriority(os.PRIO_PROCESS, threading.get_native_id())

    before = niceness()
    with ThreadPoolExecutor(initializer=lower_thread_priority) as pool:
        assert pool.submit(niceness).result() >= 10
    assert niceness() == before
