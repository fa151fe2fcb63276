import os
import stat

import pytest

from paramatch.atomic import drafting, remove_drafts, replacing
from paramatch.errors import FileError


@pytest.fixture
def path(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / ("n" * 250)


def test_a_failed_write_leaves_the_old_file_and_no_draft(path):
    path.write_bytes(b"old")
    with pytest.raises(FileError, match="No space"), replacing(path) as file:
        file.write(b"new")
        raise OSError(28, "No space left")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"old", [path])


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
@pytest.mark.parametrize(("private", "mode"), [(False, 0o640), (True, 0o600)])
def test_permissions_are_kept_unless_the_file_is_private(path, private, mode):
    path.touch()
    path.chmod(0o640)
    with replacing(path, private=private) as file:
        file.write(b"new")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", mode)


def test_only_the_drafts_of_one_file_are_removed(path):
    with drafting(path) as draft:
        pass
    draft.touch()
    with drafting(path.with_name("other")) as other:
        remove_drafts(path)
        assert (draft.exists(), other.exists()) == (False, True)
