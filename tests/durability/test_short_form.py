"""The checks assert as they go. These tests also see that each had something to check."""

import pytest

from tests.durability import clients, full_disk, kills


def test_kills_lose_nothing_and_leave_no_half_import(tmp_path):
    tally = kills.run(tmp_path, kills=4)
    assert tally["kills"] == 4
    assert tally["units acknowledged"] > 0


def test_a_full_disk_is_named_and_harms_nothing(tmp_path):
    if not full_disk.can_make_disk():
        pytest.skip("needs unshare, and the right to mount a tmpfs in a user namespace")
    assert full_disk.run(tmp_path).keys() >= {"add", "import", "export"}


def test_eight_clients_get_right_answers_beside_one_that_stops_reading(tmp_path):
    tally = clients.run(tmp_path, requests_each=150)
    assert all(tally[kind] > 0 for kind in ("match", "add", "remove", "import_file"))
