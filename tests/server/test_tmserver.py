import json
import shutil
import socket
import subprocess
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.parse import quote, urlsplit

import pytest

from paramatch.service.settings import DaemonSettings, TmserverSettings
from paramatch.system import address
from paramatch.units import Context, Unit
from tests.server.running import listening, wait_for

SECRET = "0123456789abcdef"
UNITS = {
    "Open the selected file in a new window": "Ouvrir le fichier choisi dans une nouvelle fenêtre",
    "Open the selected file in a new tab": "Ouvrir le fichier choisi dans un nouvel onglet",
    "Print page 4 of the report": "Imprimer la page 4 du rapport",
    "Is 50% + tax and/or duty due?": "Doit-on 50 % + taxe et/ou droits ?",
    "Prior to delivery": "Avant la livraison",
}


def get(netloc, path, method="GET", **headers):
    with closing(HTTPConnection(netloc, timeout=60)) as connection:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        body = response.read()
    return json.loads(body) if response.status == 200 else response.status


@pytest.fixture(scope="module")
def netloc(tmp_path_factory):
    home = tmp_path_factory.mktemp("tmserver")
    route = TmserverSettings(enabled=True, secret=SECRET, memories=["shared", "absent"])
    with listening(home, DaemonSettings(tmserver=route)) as service:
        units = [Unit(*pair, context=Context(key="k")) for pair in UNITS.items()]
        service.library.open("shared", "en", "fr-FR").add(units)
        service.library.open("private", "en", "fr", paraphrases=()).add([Unit("Cat", "Chat")])
        yield urlsplit(address.find(home).url).netloc


def look_up(netloc, text, query="", pair="en/fr", **headers):
    return get(netloc, f"/tmserver/{SECRET}/{pair}/unit/{quote(text, safe='')}{query}", **headers)


def test_replies_suit_weblate_and_okapi(netloc):
    found = look_up(netloc, "Open the selected file in a new tab", pair="en_US/fr_fr")
    assert [repr(each["quality"]) for each in found] == ["100.0", "87.0"]
    assert len(look_up(netloc, "Open the selected file in a new tab", "?max_candidates=1")) == 1
    assert look_up(netloc, "Open the selected file in a new pane", "?min_similarity=90") == []
    assert look_up(netloc, "", "?source=Prior+to+delivery")[0]["target"] == "Avant la livraison"
    assert get(netloc, f"/tmserver/{SECRET}/languages/") == {
        "sourceLanguages": ["en"],
        "targetLanguages": ["fr", "fr_fr"],
    }


def test_the_target_is_as_stored_and_the_score_is_plain(netloc):
    [found] = look_up(netloc, "Print page 7 of the report")
    assert (found["target"], found["quality"]) == ("Imprimer la page 4 du rapport", 98)
    assert look_up(netloc, "Before delivery") == []


def test_only_the_listed_memories_answer_and_only_to_the_secret(netloc):
    assert look_up(netloc, "Cat") == []
    assert look_up(netloc, "Prior to delivery", pair="en/de") == []
    assert get(netloc, "/tmserver/en/fr/unit/Cat") == 401
    assert look_up(netloc, "Cat", Host="example.com") == 403
    assert look_up(netloc, "Cat", Origin="https://example.com") == 403
    assert look_up(netloc, "Cat", method="DELETE") == 405
    assert look_up(netloc, "Cat", "?min_similarity=high") == 400
    assert get(netloc, f"/tmserver/{SECRET}/en/fr/unit/%ff") == 400
    assert get(netloc, f"/tmserver/{SECRET}/en/fr/store/x") == 404
    assert look_up(netloc, "Cat", "?jsoncallback=f&callback=f") == []


def test_it_is_off_by_default(service):
    netloc = urlsplit(address.find(service.home).url).netloc
    assert get(netloc, "/tmserver//en/fr/unit/Cat") == 401


@pytest.mark.skipif(not shutil.which("tmserver"), reason="needs Debian's translate-toolkit")
def test_replies_agree_with_the_translate_toolkits_own(netloc, tmp_path):
    entries = (f'msgid "{source}"\nmsgstr "{target}"\n\n' for source, target in UNITS.items())
    (tmp_path / "units.po").write_text("".join(entries), encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = f"tmserver -b 127.0.0.1 -p {port} -d tm.db -f units.po -s en -t fr"

    def theirs(text):
        with suppress(ConnectionError):
            return get(f"127.0.0.1:{port}", f"/tmserver/en/fr/unit/{quote(text)}")

    with subprocess.Popen(command.split(), cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(lambda: process.poll() is not None or theirs("x") is not None)
            for text in [*UNITS, "Print page 4 of this report", "Nothing like it"]:
                expected, found = theirs(text), look_up(netloc, text)
                assert [each["target"] for each in found] == [each["target"] for each in expected]
                for ours, reference in zip(found, expected, strict=True):
                    assert all(type(ours[key]) is type(reference[key]) for key in reference)
                    assert (ours["quality"] == 100) == (reference["quality"] == 100)
        finally:
            process.kill()
