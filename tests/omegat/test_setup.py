"""A user's first day and last. The other tests also run on what `setup` put in an empty folder."""

import zipfile

import pytest

from tests.omegat import driver
from tests.omegat.projects import write_project
from tests.omegat.test_matches import LOOKALIKE, REWORDED, TMS

pytestmark = pytest.mark.omegat


def files_outside_the_data(account):
    files = (path for path in account.folder.rglob("*") if path.is_file())
    return {path.name for path in files if not path.is_relative_to(account.data)}


def test_setup_again_upgrades_and_undo_keeps_only_the_memories(jar, tmp_path):
    account = driver.Account(tmp_path / "user")
    try:
        account.paramatch("setup", "--jar", jar, "--config-dir", account.folder / "portable")
        installed = {"paramatch-omegat.jar", "paramatch.json", "paramatch.desktop"}
        assert files_outside_the_data(account) == installed
        account.call("memory.open", name="mine", source_lang="en", target_lang="fr")
        first_daemon = account.daemon_pid()

        assert "portable" in account.paramatch("setup", "--jar", jar)
        assert account.daemon_pid() != first_daemon

        account.paramatch("setup", "--undo")
        assert files_outside_the_data(account) == set()
        assert not (account.data / "daemon.json").exists()
        account.paramatch("start")
        assert [memory["name"] for memory in account.call("memory.list")["memories"]] == ["mine"]
    finally:
        account.paramatch("stop")


def test_the_last_translation_is_stored_as_omegat_quits(jar, tmp_path):
    account = driver.Account(tmp_path / "user")
    try:
        account.paramatch("setup", "--jar", jar)
        account.prefer()
        with driver.display() as screen, driver.OmegaT(account, screen) as omegat:
            omegat.open(write_project(tmp_path / "job", ["Goodbye"]))
            omegat.name_client("Acme")
            omegat.type("Au revoir")
            omegat.quit()
        assert account.targets("Acme") == ["Au revoir"]
    finally:
        account.paramatch("stop")


def test_the_plugin_steps_aside_where_omegats_internals_differ(jar, tmp_path):
    account = driver.Account(tmp_path / "user")
    account.prefer()
    (account.config / "plugins").mkdir()
    with (
        zipfile.ZipFile(jar) as built,
        zipfile.ZipFile(account.config / "plugins" / jar.name, "w") as altered,
    ):
        for name in built.namelist():  # as if OmegaT had renamed the method
            altered.writestr(name, built.read(name).replace(b"setFoundResult", b"setOtherResult"))
    with driver.display() as screen, driver.OmegaT(account, screen) as omegat:
        assert omegat.until(lambda seen: seen.dialogs).dialogs == ["paramatch"]
        omegat.ask("close")  # with no window manager, the main window may have covered it
        omegat.until(lambda seen: not seen.dialogs)
        omegat.open(write_project(tmp_path / "job", [REWORDED], TMS), state="off")
        seen = omegat.until(lambda seen: seen.matches)
        assert (seen.first, seen.dialogs, seen.title) == (LOOKALIKE[1], [], "paramatch: off")
