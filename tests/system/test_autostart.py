"""Linux's entries are run by their real launchers. The others are read back by their rules."""

import json
import os
import plistlib
import re
import shutil
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paramatch.cli.main import main
from paramatch.errors import LimitError
from paramatch.system import autostart, daemon
from paramatch.system.login import launchd, run_key, systemd, xdg
from tests.server.running import wait_for

AWKWARD = 'Zoë\'s 100% "$HOME" `x` \\n %h;' if os.name == "posix" else "Zoë's 100% $HOME"
SYSTEMD = Path("/usr/lib/systemd/systemd")
ISOLATED = ["unshare", "--map-root-user", "--mount", "--pid", "--mount-proc", "--kill-child"]

# A user manager of our own, which sees no other process and only make-believe control groups.
TWO_LOGINS = f"""
set -e
mount -t tmpfs tmpfs /run; mkdir -p /run/systemd/system /run/user
mount -t tmpfs tmpfs /sys/fs/cgroup
export XDG_RUNTIME_DIR=/run/user
paramatch() {{ "$0" -m paramatch "$@"; }}
empty_groups() {{
  for group in . init.scope app.slice app.slice/paramatch.service; do
    mkdir -p /sys/fs/cgroup/systemd/$group; : > /sys/fs/cgroup/systemd/$group/cgroup.procs
  done
}}
log_in() {{
  empty_groups; {SYSTEMD} --user &
  until systemctl --user show-environment > /dev/null 2>&1; do sleep 0.1; done
}}
await_daemon() {{
  last=$pid  # systemd goes on naming a killed daemon for a moment
  until pid=$(systemctl --user show -P MainPID paramatch) && [ "$pid" != "$last" ] &&
    grep -qs "\\"pid\\": $pid}}" "$PARAMATCH_HOME/daemon.json"; do sleep 0.1; done
  empty_groups; echo "$1"
}}
log_in; paramatch autostart enable; await_daemon enabled
kill -9 $pid; await_daemon restarted
systemctl --user exit; wait; test ! -e "$PARAMATCH_HOME/daemon.json"
log_in; await_daemon "logged in"
paramatch autostart status; paramatch autostart disable
"""


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """A user whose every path is awkward, and who has no systemd in this process."""
    folder = tmp_path / AWKWARD
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "Zoë config"))
    monkeypatch.setenv("PARAMATCH_HOME", str(folder / "data"))
    monkeypatch.setattr(systemd, "run_tool", lambda *_: None)
    return folder


@pytest.fixture
def unstarted(monkeypatch):
    monkeypatch.setattr(daemon, "start", lambda: True)
    monkeypatch.setattr(daemon, "wait_until_running", lambda: None)


def can_run_systemd():
    probe = [*ISOLATED, "mount", "-t", "tmpfs", "tmpfs", "/sys/fs/cgroup"]
    return SYSTEMD.exists() and shutil.which("unshare") and not subprocess.run(probe).returncode


def test_systemd_starts_it_at_login_and_after_a_crash(user, tmp_path):
    if not can_run_systemd():
        pytest.skip("needs systemd, unshare and user namespaces")
    (user / "env").symlink_to(sys.prefix)
    python = user / "env" / Path(sys.executable).relative_to(sys.prefix)
    command = [*ISOLATED, "sh", "-c", TWO_LOGINS, python]
    said = subprocess.check_output(command, timeout=120, encoding="utf-8").splitlines()
    assert said[1:4] == ["enabled", "restarted", "logged in"]
    assert "systemd user unit" in said[4]
    assert "will not start" in said[5]
    assert not list(tmp_path.glob("Zoë config/**/paramatch*"))


@pytest.mark.skipif(
    not (shutil.which("gio") and shutil.which("desktop-file-validate")),
    reason="needs gio and desktop-file-validate",
)
def test_a_desktop_runs_the_xdg_entry(user, unstarted, capsys):
    assert (main(["autostart", "status"]), main(["autostart", "enable"])) == (1, 0)
    entry = autostart.status()
    assert (entry.kind, entry.is_current) == (xdg.KIND, True)
    assert subprocess.check_output(["desktop-file-validate", entry.place]) == b""
    try:
        subprocess.run(["gio", "launch", entry.place], check=True, stdout=subprocess.DEVNULL)
        wait_for(daemon.is_running)
        capsys.readouterr()
        main(["status", "--json"])
        assert json.loads(capsys.readouterr().out)["home"] == str(user / "data")
    finally:
        daemon.stop()
    assert (autostart.disable(), autostart.disable(), autostart.status()) == (True, False, None)


def test_the_launchd_agent(user, unstarted, monkeypatch):
    asked = []
    monkeypatch.setattr(autostart, "_launchers", lambda: [launchd])
    monkeypatch.setattr(launchd, "run_tool", lambda *words: asked.append(words) or "")
    path = Path(autostart.enable().place)
    agent = plistlib.loads(path.read_bytes())
    assert path == user / "Library" / "LaunchAgents" / f"{agent['Label']}.plist"
    assert agent["ProgramArguments"][0] == daemon.command()[0]
    assert agent["ProgramArguments"][-2:] == ["--home", str(user / "data")]
    assert (agent["RunAtLoad"], agent["KeepAlive"]) == (True, {"SuccessfulExit": False})
    assert (asked[-1][1], asked[-1][3]) == ("bootstrap", str(path))
    monkeypatch.setenv("PARAMATCH_HOME", str(user / "moved"))
    assert not autostart.status().is_current
    assert autostart.disable()
    assert not path.exists()


def split_as_windows_does(line):
    """Microsoft's rules for C programs: backslashes matter only before a quote."""
    words, word, is_quoted = [], None, False
    for slashes, letter in re.findall(r"(\\*)(.)", line + " ", re.DOTALL):
        if letter == '"':
            word = (word or "") + slashes[: len(slashes) // 2] + '"' * (len(slashes) % 2)
            is_quoted ^= len(slashes) % 2 == 0
        elif letter not in " \t" or is_quoted:
            word = (word or "") + slashes + letter
        elif word is not None or slashes:
            words.append((word or "") + slashes)
            word = None
    return words


@given(st.lists(st.text('aé \\"%', max_size=6), min_size=1, max_size=4))
def test_windows_splits_the_line_into_the_same_words(words):
    assert split_as_windows_does(run_key.render(words)) == words


def test_the_run_key(tmp_path, unstarted, monkeypatch):
    values = {}

    def query(key, name):
        if (key, name) not in values:
            raise FileNotFoundError
        return values[key, name], 1

    registry = SimpleNamespace(
        HKEY_CURRENT_USER="user",
        REG_SZ=1,
        CreateKey=lambda *key: nullcontext(key),
        OpenKey=lambda *key: nullcontext(key),
        SetValueEx=lambda key, name, _, kind, value: values.update({(key, name): value}),
        DeleteValue=lambda key, name: values.pop((key, name)),
        QueryValueEx=query,
    )
    monkeypatch.setattr(run_key, "_winreg", lambda: registry)
    monkeypatch.delenv("PARAMATCH_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    windowless = tmp_path / "Zoë Ünal" / "pythonw.exe"
    windowless.parent.mkdir()
    windowless.touch()
    windows = SimpleNamespace(platform="win32", executable=windowless.with_name("python.exe"))
    monkeypatch.setattr(daemon, "sys", windows)
    monkeypatch.setattr(autostart, "sys", windows)

    assert autostart.enable() == autostart.status()
    line = values[("user", r"Software\Microsoft\Windows\CurrentVersion\Run"), "paramatch"]
    assert split_as_windows_does(line)[:5] == [str(windowless), "-P", "-m", "paramatch", "serve"]
    assert (autostart.disable(), values) == (True, {})
    with pytest.raises(LimitError, match="260"):
        run_key.install(["x" * 261])
