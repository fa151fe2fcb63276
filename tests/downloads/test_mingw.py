"""What the compiler of the Windows download gets wrong, too seldom for a run to show it."""

import re

from tests.downloads.building import SOURCE


def test_no_variable_is_thread_local():
    """A thread that ends would corrupt the heap: GCC's bug 80816."""
    sources = [path for path in (SOURCE / "cpp").rglob("*") if path.suffix in (".cpp", ".h")]
    declaration = re.compile(rb"^[^/\n]*\bthread_local\b", re.MULTILINE)
    assert sources
    assert [path.name for path in sources if declaration.search(path.read_bytes())] == []
