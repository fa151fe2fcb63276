"""Runs a real OmegaT on a screen of its own. Keys are real; Probe.java reads the panes."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from pprint import pformat
from types import SimpleNamespace

from paramatch.client import Client

PLUGIN = Path(__file__).resolve().parents[2] / "omegat-plugin"
PATIENCE_SECONDS = 60
QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
CLASS_PATH_VARIABLE = "PARAMATCH_OMEGAT_CLASSPATH"
PICTURES_VARIABLE = "PARAMATCH_OMEGAT_PICTURES"
PREFERENCES = {
    "automatically_check_version": "false",
    "mt_auto_fetch": "false",
    "taas_lookup": "false",
    "first_time_wizard_done": "true",
    "lt_disabled": "true",
    "project_files_show_on_load": "false",
    "tipoftheday_show_on_start": "false",
    "wf_insertBestMatch": "false",
    "team_Author": "translator",
    "screen_x": 0,
    "screen_y": 0,
    "screen_width": 1280,
    "screen_height": 800,
}


def build():
    """The jar, the probe and OmegaT's class path."""
    goals = ["package", "dependency:build-classpath"]
    subprocess.run(["mvn", "-B", "-q", "-DskipTests", *goals], cwd=PLUGIN, check=True)
    return PLUGIN / "target" / "paramatch-omegat.jar"


def libraries():
    """The OmegaT that the plugin was compiled against, or another. The probe needs Gson too."""
    built = (PLUGIN / "target" / "classpath.txt").read_text(encoding="utf-8").split(os.pathsep)
    if other := os.environ.get(CLASS_PATH_VARIABLE):
        return [other, *(jar for jar in built if Path(jar).name.startswith("gson-"))]
    return built


@contextmanager
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class Account:
    """A new user: an empty home folder, and none of this session's variables."""

    def __init__(self, folder):
        self.folder = folder
        self.config = folder / ".omegat"
        self.data = folder / ".local" / "share" / "paramatch"
        kept = ("PATH", "PYTHONPATH", "JAVA_HOME")
        self.environment = {name: os.environ[name] for name in kept if name in os.environ}
        self.environment |= {"HOME": str(folder), "LANG": "C.UTF-8"}
        folder.mkdir(parents=True, exist_ok=True)

    def paramatch(self, *arguments):
        command = [sys.executable, "-m", "paramatch", *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    def call(self, method, **parameters):
        with Client(self.data) as client:
            return client.call(method, parameters)

    def memories(self, project):
        """The names of the memories that are searched for a project."""
        return self.call("project.open", project=str(project))["searched"]

    def names(self):
        return [memory["name"] for memory in self.call("memory.list")["memories"]]

    def targets(self, memory):
        return sorted(unit["target"] for unit in self.call("memory.units", memory=memory)["units"])

    def store(self, memory, units, languages=("en", "fr")):
        self.call("memory.open", name=memory, source_lang=languages[0], target_lang=languages[1])
        self.call("memory.add", memory=memory, units=[{"source": s, "target": t} for s, t in units])

    def daemon_pid(self):
        return json.loads((self.data / "daemon.json").read_bytes())["pid"]

    def prefer(self, **preferences):
        lines = [f"<{key}>{value}</{key}>" for key, value in (PREFERENCES | preferences).items()]
        self.config.mkdir(exist_ok=True)
        (self.config / "omegat.prefs").write_text(
            '<?xml version="1.0" encoding="UTF-8" ?>\n<omegat>\n<preference version="1.0">\n'
            + "\n".join(lines)
            + "\n</preference>\n</omegat>\n",
            encoding="utf-8",
        )


class OmegaT:
    def __init__(self, account, screen, java_options=QUICK_START):
        self.account = account
        self.log = account.folder / "omegat.out"
        self._environment = account.environment | {"DISPLAY": screen}
        class_path = os.pathsep.join([str(PLUGIN / "target" / "test-classes"), *libraries()])
        command = ["java", f"-Duser.home={account.folder}", *java_options, "-cp", class_path]
        with self.log.open("ab") as log:
            self._process = subprocess.Popen(
                [*command, "paramatch.probe.Probe"],
                cwd=account.folder,
                env=self._environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.communicate()

    def ask(self, *command):
        print(json.dumps([str(part) for part in command]), file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        assert line, f"OmegaT has quit:\n{self.log.read_text(encoding='utf-8')[-3000:]}"
        reply = json.loads(line)
        assert "result" in reply, reply
        return reply["result"]

    def see(self):
        seen = dict.fromkeys(["project", "segment", "editor", "millis"]) | self.ask("see")
        seen["targets"] = [match["target"] for match in seen["matches"]]
        seen["first"] = next(iter(seen["targets"]), None)
        return SimpleNamespace(**seen)

    def until(self, condition, seconds=PATIENCE_SECONDS):
        """What is on the screen once it meets the condition."""
        deadline = time.monotonic() + seconds
        while not condition(seen := self.see()):
            assert time.monotonic() < deadline, f"waited in vain, and saw {pformat(vars(seen))}"
            time.sleep(0.05)
        return seen

    def open(self, project, state="connected", seconds=PATIENCE_SECONDS):
        self.ask("open", project)
        self.until(lambda seen: seen.project == str(project) and seen.editor is not None, seconds)
        self.focus()
        return self.until(lambda seen: state in seen.title, seconds)

    def go(self, segment):
        self.ask("go", segment)
        return self.until(lambda seen: seen.segment == segment)

    def focus(self):
        """With no window manager, nothing else gives the keyboard back after a dialog."""
        self._xdotool("mousemove", 900, 9, "click", 1)  # an empty part of the menu bar
        self.ask("focus")
        self.until(lambda seen: seen.focused)

    def press(self, *keys):
        self._xdotool("key", *keys)

    def type(self, text):
        self._xdotool("type", "--", text)

    def click(self, words, pane="paramatch.pane"):
        self._xdotool("mousemove", *self.ask("find", pane, words), "click", 1)

    def select(self, words):
        start, end = self.ask("ends", words)
        self._xdotool("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)

    def click_button(self, words):
        """Waits until the pointer is over it, as Swing calls a covered button showing too."""

        def points_at_it(_):
            self._xdotool("mousemove", *self.ask("find", "", words))
            return self.ask("pointed_at", words)

        self.until(points_at_it)
        self._xdotool("click", 1)

    def has_button(self, words):
        return any(text.startswith(words) for text in self.see().buttons)

    def menu(self, item, window=None):
        """Chooses an item, and waits until the window that it opens has the keyboard."""
        self.ask("menu", item)
        return window and self.window(window)

    def window(self, title):
        return self.until(lambda seen: seen.window.startswith(title) and not seen.busy)

    def return_to(self, title):
        """Gives the keyboard back to a window, once those in front of it have closed."""
        self.until(lambda seen: seen.dialogs[-1:] == [title])
        self._xdotool("mousemove", *self.ask("corner", title), "click", 1)
        self.window(title)

    def close_window(self):
        before = self.see()
        self.press("Escape")
        self.until(lambda seen: len(seen.dialogs) < len(before.dialogs))

    def name_client(self, name):
        self.menu("Client of This Project", "Client of this project")
        self.press("ctrl+a")
        self.type(name)
        self.picture("client")
        self.press("Return")
        self.until(lambda seen: not seen.dialogs and seen.title.endswith(f"· {name}"))
        self.focus()

    def screenshot(self, path, window=""):
        self.ask("screenshot", path, window)

    def picture(self, name, window=""):
        """Saves a screenshot, if a folder for them is named."""
        if folder := os.environ.get(PICTURES_VARIABLE):
            time.sleep(0.4)  # nothing tells when the screen has been painted
            self.screenshot(Path(folder) / f"{name}.png", window)

    def quit(self):
        """Saves a project for the first time, and quits."""
        self.press("ctrl+s")
        saved = Path(self.see().project) / "omegat" / "project_save.tmx"
        self.until(lambda _: saved.exists() and self.ask("saved"))
        self.menu("Quit")
        assert self._process.wait(PATIENCE_SECONDS) in (0, 255)  # 6.1 quits with 255

    def _xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.check_output(command, env=self._environment, text=True, timeout=30)
