"""Fills the daemon's disk, and checks each kind of write before and after there is room."""

import errno
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from paramatch.errors import FileError, StorageError
from paramatch.units import Unit
from tests.durability.texts import sentence, stored_sources, translation, word, write_table
from tests.server.running import Daemon

DISK_MB = 24
# A user namespace lets anyone mount a tmpfs, which no other process sees.
_MOUNT = f'mount -t tmpfs -o size={DISK_MB}m tmpfs "$0" && exec "$@"'
_IN_NAMESPACE = ["unshare", "--map-root-user", "--mount", "sh", "-c", _MOUNT]


def can_make_disk():
    with tempfile.TemporaryDirectory() as folder:
        command = [*_IN_NAMESPACE, folder, "true"]
        return bool(shutil.which("unshare")) and subprocess.run(command).returncode == 0


def run(folder):
    disk = folder / "disk"
    disk.mkdir()
    check = [sys.executable, "-m", __name__, disk, folder]
    root = Path(__file__).resolve().parents[2]
    refusals = subprocess.check_output([*_IN_NAMESPACE, disk, *check], cwd=root, encoding="utf-8")
    return dict(line.split(": ", 1) for line in refusals.splitlines())


def fill(ballast, spare=0):
    with ballast.open("ab", buffering=0) as file:
        try:
            for _ in range(DISK_MB * 16 + 1):
                file.write(bytes(1 << 16))
            raise AssertionError("this is not the small disk")
        except OSError as error:
            assert error.errno == errno.ENOSPC
    os.truncate(ballast, ballast.stat().st_size - spare)


def refused(name, attempt):
    try:
        attempt()
    except (StorageError, FileError) as error:
        assert "disk is full" in str(error) or "No space left" in str(error), str(error)
        print(f"{name}: {error}")
    else:
        raise AssertionError(f"{name} succeeded on a full disk")


def check(disk, roomy):
    rng = random.Random(0)
    sources = [f"{word('s', n)} {sentence(rng, 'w', 5000)}" for n in range(13_001)]
    old = write_table(roomy / "old.tsv", sources[:3000])
    large = write_table(roomy / "large.tsv", sources[3000:-1])
    unit = Unit(sources[-1], translation(sources[-1]))
    ballast, exported, backup = disk / "ballast", disk / "export.tmx", disk / "backup"

    def writes(client):
        return {
            "add": lambda: client.add("m", [unit]),
            "import": lambda: client.import_file("m", large),
            "remove": lambda: client.remove("m", [1]),
            "create": lambda: client.open("new", "en", "fr"),
            "export": lambda: client.export("m", exported),
            "backup": lambda: client.call("memory.backup", {"memory": "m", "path": backup}),
            "restore": lambda: client.call("memory.restore", {"name": "copy", "path": backup}),
        }

    def assert_whole(client):
        assert [(info.name, info.units) for info in client.memories()] == [("m", 3000)]
        assert list(stored_sources(client, "m").values()) == sources[:3000]
        assert client.match(["m"], sources[0])[0].score == 100
        assert all(m.score < 100 for new in sources[3000::5000] for m in client.match(["m"], new))
        assert (exported.read_bytes(), backup.read_bytes()) == earlier_files

    with Daemon(disk / "home") as daemon, daemon.client() as client:
        client.open("m", "en", "fr", paraphrases=[])
        client.import_file("m", old)
        for name in ("export", "backup"):
            writes(client)[name]()
        earlier_files = exported.read_bytes(), backup.read_bytes()
        fill(ballast)
        for name, attempt in writes(client).items():
            refused(name, attempt)
        assert_whole(client)
        fill(ballast, spare=300_000)
        refused("import that fills it", writes(client)["import"])
        assert_whole(client)
        fill(ballast)

    with Daemon(disk / "home") as daemon, daemon.client() as client:  # killed, and still no room
        assert_whole(client)
        fill(ballast)
        refused("import after a crash", writes(client)["import"])
        ballast.unlink()
        for attempt in writes(client).values():
            attempt()
        assert client.match(["m"], sources[-1])[0].score == 100
        fill(ballast)
        assert daemon.stop() == 0  # with no room for its snapshot

    ballast.unlink()
    with Daemon(disk / "home") as daemon, daemon.client() as client:
        for memory in ("m", "copy"):
            assert sorted(stored_sources(client, memory).values()) == sorted(sources[1:])


if __name__ == "__main__":
    check(*map(Path, sys.argv[1:]))
