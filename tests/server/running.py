"""Daemons for tests and benchmarks: one in this process, or a real one beside it."""

import asyncio
import json
import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from paramatch.client import Client
from paramatch.memory import Library
from paramatch.server.listener import Listener
from paramatch.service.calls import Service
from paramatch.service.settings import DaemonSettings
from paramatch.system import address

PATIENCE_SECONDS = 60


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.01)
    return value


def request(method, request_id=1, **params):
    envelope = {"jsonrpc": "2.0", "method": method, "params": params}
    return envelope if request_id is None else {**envelope, "id": request_id}


def open_socket(home, **options):
    """A bare WebSocket to the daemon, for what `Client` would not send."""
    found = address.find(home)
    options.setdefault("additional_headers", {"Authorization": f"Bearer {found.token}"})
    return connect(found.url, proxy=None, max_size=None, ping_interval=None, **options)


def send(socket, message):
    socket.send(message if isinstance(message, str | bytes) else json.dumps(message))


def receive(socket, skip_progress=True):
    while True:
        message = json.loads(socket.recv(PATIENCE_SECONDS))
        if not (skip_progress and "method" in message):
            return message


def exchange(socket, message):
    send(socket, message)
    return receive(socket)


@contextmanager
def listening(home, settings=None):
    """A listener on a thread. It starts at once, and sees what a test patches."""
    ready, loop, stop = threading.Event(), asyncio.new_event_loop(), asyncio.Event()

    def announce(found):
        address.publish(home, found)
        ready.set()

    with address.sole_daemon(home), Library(home) as library:
        service = Service(home, library, stop=lambda: loop.call_soon_threadsafe(stop.set))
        listener = Listener(service, settings or DaemonSettings())
        service.activity = listener.activity
        work = listener.run(stop, announce)
        thread = threading.Thread(target=loop.run_until_complete, args=[work])
        thread.start()
        try:
            assert ready.wait(PATIENCE_SECONDS)
            yield service
        finally:
            service.stop()
            thread.join()
            loop.close()


class Daemon:
    """`paramatch serve` as a child process. `prelude` is Python that it runs first."""

    def __init__(self, home, prelude=""):
        self.home = home
        code = f"{prelude}\nfrom paramatch.cli.main import main\nraise SystemExit(main(['serve']))"
        self.process = subprocess.Popen(
            [sys.executable, "-c", code],
            env={**os.environ, "PARAMATCH_HOME": str(home)},
            stdout=subprocess.PIPE,
        )
        if b"listening" not in self.process.stdout.readline():
            raise RuntimeError(f"the daemon exited with {self.process.wait()}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def client(self):
        return Client(self.home)

    def stop(self):
        with self.client() as client:
            client.call("server.stop")
        return self.process.wait(PATIENCE_SECONDS)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
