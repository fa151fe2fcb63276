"""The manual's examples are run, and its reference is checked against the code."""

import doctest
import json
import re
import shlex
from pathlib import Path

import jsonschema
import pytest
from websockets.http11 import MAX_LINE_LENGTH

from paramatch import protocol
from paramatch.cli.main import COMMANDS, main
from paramatch.memory import Library, Memory
from paramatch.memory.library import MAX_NAME_CHARS
from paramatch.server.connection import MAX_BATCH_REPLY_BYTES
from paramatch.service.settings import DaemonSettings, read_settings
from paramatch.system import daemon
from paramatch.units import MAX_SEGMENT_CHARS
from tests.server.running import exchange, listening, open_socket

DOCS = Path(__file__).resolve().parents[2] / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, kind):
    found = re.findall(rf"^```{kind}\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)
    assert found
    return found


def table_rows(name, heading):
    """The cells of every table whose first heading is this."""
    tables = re.findall(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", page(name), re.MULTILINE)
    lines = "".join(tables).splitlines()
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines]


def quoted(cell):
    return re.findall(r"`([^`]+)`", cell)


@pytest.fixture
def reference(client):
    return client.call("rpc.discover")


def test_the_methods_are_those_of_rpc_discover(reference):
    def spelt(param):
        if param["required"]:
            return param["name"]
        default = param["schema"]["default"]
        return param["name"] + ("?" if default is None else f"={json.dumps(default)}")

    schemas = reference["components"]["schemas"]
    documented = {quoted(row[0])[0]: row for row in table_rows("protocol", "Method")}
    assert sorted(documented) == [method["name"] for method in reference["methods"]]
    for method in reference["methods"]:
        name, params, result = documented[method["name"]]
        assert ("⏳" in name) == method["x-progress"], name
        assert sorted(quoted(params)) == sorted(map(spelt, method["params"])), name
        if kind := method["result"]["schema"].get("$ref", "").rpartition("/")[2]:
            assert result == kind or quoted(result) == list(schemas[kind]["properties"]), name


def test_the_objects_and_errors_are_those_of_rpc_discover(reference):
    schemas = reference["components"]["schemas"]
    for name, fields in table_rows("protocol", "Object"):
        for schema in filter(None, (schemas.get(name), schemas.get(f"Given{name}"))):
            assert quoted(fields) == list(schema["properties"]), name
        assert name in schemas or f"Given{name}" in schemas
    codes = {error["code"] for error in reference["components"]["errors"].values()}
    standard = {-32700, -32600, -32601, -32603}
    assert {int(row[0]) for row in table_rows("protocol", "Code")} == codes | standard


def test_replies_fit_the_schemas_of_rpc_discover(reference, client):
    methods = {method["name"]: method for method in reference["methods"]}
    for name, params in [
        ("match", {"memories": ["m"], "text": "Close the blue door now."}),
        ("concordance", {"memories": ["m"], "text": "door"}),
        ("memory.units", {"memory": "m"}),
        ("memory.list", {}),
    ]:
        schema = {**methods[name]["result"]["schema"], "components": reference["components"]}
        jsonschema.Draft7Validator(schema).validate(client.call(name, params))
    for schema in reference["components"]["schemas"].values():
        jsonschema.Draft7Validator.check_schema(schema)


def is_part_of(part, whole):
    if isinstance(part, dict):
        return all(key in whole and is_part_of(part[key], whole[key]) for key in part)
    if isinstance(part, list):
        return len(part) == len(whole) and all(map(is_part_of, part, whole))
    return part == whole


def test_the_protocols_examples(private_home):
    lines = "".join(blocks("protocol", "json rpc")).splitlines()
    with listening(private_home), open_socket(private_home) as socket:
        for sent, expected in zip(lines[::2], lines[1::2], strict=True):
            reply = exchange(socket, sent.removeprefix("-->"))
            assert is_part_of(json.loads(expected.removeprefix("<--")), reply), reply


def test_the_python_examples(private_home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(blocks("python", "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, "python.md", None, 0)
    with listening(private_home):
        assert doctest.DocTestRunner().run(examples).failed == 0
    offers = {row[0]: quoted(row[1]) for row in table_rows("python", "In `paramatch.memory`")}
    for kind in (Library, Memory):
        assert set(offers[f"`{kind.__name__}`"]) <= set(dir(kind))


def test_the_command_examples(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    Path("contracts.tsv").write_text(blocks("commands", "tsv contracts.tsv")[0], encoding="utf-8")
    try:
        for example in "".join(blocks("commands", "console")).split("$ paramatch ")[1:]:
            command, _, expected = example.partition("\n")
            assert main(shlex.split(command)) == 0
            printed = re.sub(r" +\n", "\n", capsys.readouterr().out)
            assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), (
                printed
            )
    finally:
        daemon.stop()
    listed = {name for row in table_rows("commands", "Commands") for name in quoted(row[0])}
    assert listed == COMMANDS.keys()


def test_the_settings_examples(private_home):
    defaults, shared = blocks("daemon", "toml")
    (private_home / "settings.toml").write_text(defaults, encoding="utf-8")
    assert read_settings(private_home) == DaemonSettings()
    (private_home / "settings.toml").write_text(shared, encoding="utf-8")
    assert read_settings(private_home).tmserver.enabled


def test_the_stated_limits():
    assert [int(row[1].replace(",", "")) for row in table_rows("limits", "What")] == [
        MAX_SEGMENT_CHARS,
        protocol.MAX_MESSAGE_BYTES,
        protocol.MAX_BRACKETS,
        200,  # the JSON parser's own: see test_limits.py
        protocol.MAX_BATCH,
        MAX_BATCH_REPLY_BYTES,
        protocol.MAX_UNITS,
        protocol.MAX_RESULTS,
        protocol.MAX_MEMORIES,
        MAX_NAME_CHARS,
        protocol.MAX_CONNECTIONS,
        MAX_LINE_LENGTH,
    ]
