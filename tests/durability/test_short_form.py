"""The checks assert as they go. These tests also see that each had something to check."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.durability import clients, full_disk, kills


def test_kills_lose_nothing_and_leave_no_half_import(tmp_path):
    tally = kills.run(tmp_path, kills=4)
    assert tally["kills"] == 4
    assert tally["units acknowledged"] > 0


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_damage_is_reported_and_loses_nothing_that_a_file_still_holds():
    """In a process of its own, which has no other thread when it forks."""
    command = [sys.executable, "-m", "tests.durability", "--only", "damage", "--rounds", "28"]
    report = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    tally = dict(line.strip().split(": ") for line in report.splitlines())
    assert (tally["rounds"], int(tally["repairs"]) > 0) == ("28", True)


def test_a_full_disk_is_named_and_harms_nothing(tmp_path):
    if not full_disk.can_make_disk():
        pytest.skip("needs unshare, and the right to mount a tmpfs in a user namespace")
    assert full_disk.run(tmp_path).keys() >= {"add", "import", "export"}


def test_eight_clients_get_right_answers_beside_one_that_stops_reading(tmp_path):
    tally = clients.run(tmp_path, requests_each=150)
    assert all(tally[kind] > 0 for kind in ("match", "add", "remove", "import_file"))
