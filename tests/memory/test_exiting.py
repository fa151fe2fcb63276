import subprocess
import sys

PROGRAM = """
import sys
import threading
from pathlib import Path

from paramatch.memory import Library, match
from paramatch.units import Unit

memory = Library(Path(sys.argv[1])).open("client", "en", "fr")
memory.add(Unit("Open the file " + "again " * n, "Ouvrez le fichier") for n in range(200))
searching = threading.Barrier(5)


def search():
    searching.wait()
    while True:
        match([memory], "Open the folder " + "again " * 150)


for _ in range(4):
    threading.Thread(target=search, daemon=True).start()
searching.wait()
match([memory], "Open the file")
"""


def test_a_program_may_end_while_its_daemon_threads_search(tmp_path):
    for home in "abc":
        ended = subprocess.run([sys.executable, "-c", PROGRAM, tmp_path / home], timeout=60)
        assert ended.returncode == 0
