import os

import pytest

from paramatch.errors import FileError
from paramatch.system.home import home

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs file modes")


def test_the_data_folder_is_closed_to_others(private_home):
    private_home.chmod(0o755)
    assert home().stat().st_mode & 0o777 == 0o700


def test_a_folder_of_all_users_is_refused_and_left_open(private_home):
    private_home.chmod(0o1777)
    with pytest.raises(FileError, match="shared by all users"):
        home()
    assert private_home.stat().st_mode & 0o777 == 0o777
