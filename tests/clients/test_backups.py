import shutil
import time

import pytest

from paramatch import Library, Term
from paramatch.cli.main import main
from paramatch.clients import Projects, backups
from paramatch.clients import TranslatedSegment as Segment
from paramatch.errors import FileError
from paramatch.memory import BackupPolicy
from paramatch.memory.upkeep import Upkeep
from paramatch.service.calls import Service
from tests.clients.folders import targets

DOOR = Segment("Open the door.", "Ouvrez la porte.")
WORDING = Term("door", "huis")


@pytest.fixture
def policy(tmp_path):
    return BackupPolicy(folder=str(tmp_path / "other disk"), generations=2)


@pytest.fixture
def acme(projects, library, job):
    library.open("Law", "en", "fr")
    projects.attach(job, "Acme", ["Law"])
    projects.confirm(job, [DOOR])
    projects.block(job, WORDING)
    projects.dismiss(job, "a finding")


pytestmark = pytest.mark.usefixtures("acme")


def made(library, policy):
    return backups.backups_in(policy.place(library.home))


def make_old(path, day):
    return path.rename(path.with_stem(f"2020-01-0{day}T000000Z"))


def test_one_is_made_a_day_and_the_oldest_go(projects, library, policy):
    for day in (1, 2, 3):
        projects.back_up(policy)
        make_old(made(library, policy)[0], day)
    projects.back_up(policy)
    today, older = made(library, policy)
    assert older.stem == "2020-01-03T000000Z"
    file = today.stat().st_ino
    projects.back_up(policy)
    assert (made(library, policy), today.stat().st_ino) == ([today, older], file)


def test_the_daemon_makes_them(library, policy):
    upkeep = Upkeep(library)
    Service(library.home, library, upkeep=upkeep)
    with upkeep:
        upkeep.backups = policy
        deadline = time.monotonic() + 60
        while not made(library, policy) and time.monotonic() < deadline:
            time.sleep(0.05)
    assert len(made(library, policy)) == 1


@pytest.mark.parametrize("intact", [b"SQLite format", b'"asked"', b"Brochure"])
def test_damage_is_never_copied_and_the_newest_whole_copy_mends_it(
    projects, library, policy, job, intact
):
    before = projects.open(job)
    projects.back_up(policy)
    good = make_old(made(library, policy)[0], 1)
    good.with_stem("2020-01-02T000000Z").write_bytes(good.read_bytes()[:5000])
    file = projects.register.path
    file.write_bytes(file.read_bytes().replace(intact, b"\xff" * len(intact)))
    projects.back_up(policy)
    assert made(library, policy)[1:] == [good]

    assert projects.restore(policy).path == str(good)
    assert projects.open(job) == before
    assert projects.register.dismissed(projects.record(job).owner) == {"a finding"}
    projects.confirm(job, [Segment(DOOR.source, "Ouvre la porte.")])
    assert targets(library, "Acme") == ["Ouvre la porte."]


def test_what_was_chosen_since_stays(projects, policy, job, next_job):
    projects.attach(next_job, "Acme")
    projects.back_up(policy)
    projects.register.path.unlink()
    projects.attach(next_job, "Globex")
    assert [projects.restore(policy).projects for _ in range(2)] == [1, 0]
    assert [projects.open(one).client for one in (job, next_job)] == ["Acme", "Globex"]


def test_a_new_computer_finds_the_memories_by_name(projects, library, policy, job, tmp_path):
    for name in ("Acme", "Law"):
        library.backup(name, tmp_path / name)
    later = Segment("Go.", "Allez.")
    projects.confirm(job, [later])
    projects.back_up(policy)
    with Library(tmp_path / "new") as new:
        for name in ("Acme", "Law"):
            new.restore(tmp_path / name, name)
        there = Projects(new)
        there.restore(policy)
        project = there.confirm(job, [DOOR, later], whole=True)
        assert (project.searched, project.blocked) == (["Acme", "Law"], [WORDING])
        assert targets(new, "Acme") == [later.target, DOOR.target]
        assert there.open(shutil.move(job, tmp_path / "elsewhere")).offer.client == "Acme"


@pytest.mark.parametrize("content", [b"", b"not a database" * 100, None])
def test_another_file_is_refused_and_left_as_it_is(projects, library, policy, tmp_path, content):
    file = tmp_path / "other"
    library.backup("Acme", file) if content is None else file.write_bytes(content)
    before = file.read_bytes()
    with pytest.raises(FileError, match="no backup of projects"):
        projects.restore(policy, file)
    assert file.read_bytes() == before


def test_the_doctor_misses_the_file_and_brings_it_back(projects, library, job, capsys):
    projects.back_up(BackupPolicy())
    library.close()
    projects.register.path.unlink()
    main(["doctor"])
    assert "projects.sqlite is missing" in capsys.readouterr().out
    main(["doctor", "--repair"])
    assert "1 project came back" in capsys.readouterr().out
    main(["project", "restore"])
    main(["project", "show", str(job)])
    assert "client: Acme" in capsys.readouterr().out
