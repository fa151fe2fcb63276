"""One new user, set up once, with one OmegaT in which each test opens a project of its own."""

import itertools
import shutil

import pytest

from tests.omegat import driver
from tests.omegat.projects import write_project

_NUMBERS = itertools.count()
RESET_PREFERENCES = {
    "wf_insertBestMatch": "false",
    "wf_minimalSimilarity": "100",
    "wf_convertNumbers": "false",
    "ext_tmx_fuzzy_match_threshold": "30",
    "ext_tmx_sort_key": "SCORE",
    "paramatch_repair": "true",
    "paramatch_complete": "true",
    "paramatchTakeWord_key": "",
}


@pytest.fixture(scope="session")
def jar():
    if missing := [tool for tool in ("mvn", "Xvfb", "xdotool") if not shutil.which(tool)]:
        pytest.fail(f"these tests need {', '.join(missing)}")
    return driver.build()


@pytest.fixture(scope="session")
def account(jar, tmp_path_factory):
    account = driver.Account(tmp_path_factory.mktemp("user"))
    try:
        account.paramatch("setup", "--jar", jar)
        account.paramatch("stop")  # the plugin is to start it
        account.prefer()
        yield account
    finally:
        account.paramatch("stop")


@pytest.fixture(scope="session")
def running_omegat(account):
    with driver.display() as screen, driver.OmegaT(account, screen) as omegat:
        omegat.until(lambda seen: "connected" in seen.title, driver.PATIENCE_SECONDS * 2)
        yield omegat


@pytest.fixture
def omegat(running_omegat):
    for key, value in RESET_PREFERENCES.items():
        running_omegat.ask("prefer", key, value)
    logged = running_omegat.log.stat().st_size
    yield running_omegat
    running_omegat.ask("close")
    log = running_omegat.log.read_bytes()[logged:].decode(errors="replace")
    assert "at paramatch.omegat." not in log


@pytest.fixture
def job(omegat, tmp_path):
    """Writes a project and opens it."""

    def open_job(segments, tms=None, name=None, **options):
        project = write_project(
            tmp_path / (name or f"job{next(_NUMBERS)}"), segments, tms, **options
        )
        omegat.open(project)
        return project

    return open_job
