import pytest

from paramatch import Library
from paramatch.clients import Projects
from tests.clients.folders import write_project


@pytest.fixture
def library(private_home):
    with Library(private_home) as library:
        yield library


@pytest.fixture
def projects(library):
    return Projects(library)


@pytest.fixture
def job(tmp_path):
    return write_project(tmp_path / "Brochure")


@pytest.fixture
def next_job(tmp_path):
    return write_project(tmp_path / "Manual")
