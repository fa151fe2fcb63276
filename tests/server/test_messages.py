"""JSON-RPC 2.0, and what a bad parameter gets."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paramatch.memory import Library
from paramatch.protocol import INTERNAL_ERROR
from paramatch.service.methods import method_named
from tests.server.running import exchange, request, send

MATCH = {"memories": ["m"], "text": "Open the file."}
OPEN = {"name": "n", "source_lang": "en", "target_lang": "fr"}
UNIT = {"source": "a", "target": "b"}


def test_a_message_that_is_no_request_gets_the_standard_code(socket):
    for message, code, request_id in [
        ('{"jsonrpc": "2.0", "method": "foobar, "params": "bar", "baz]', -32700, None),
        ("", -32700, None),
        (b"\xff\xfe", -32700, None),
        ('{"jsonrpc": "2.0", "id": NaN, "method": "server.info"}', -32700, None),
        ('{"jsonrpc": "2.0", "id": 1, "method": "\\ud800"}', -32700, None),
        ("[]", -32600, None),
        ("null", -32600, None),
        ({"jsonrpc": "2.0", "method": 1, "params": "bar"}, -32600, None),
        ({"method": "server.info", "id": 3}, -32600, 3),
        ({**request("server.info"), "id": True}, -32600, None),
        ({**request("server.info"), "params": None}, -32600, 1),
        ({**request("server.info"), "extra": 1}, -32600, 1),
        (request("foobar", "x"), -32601, "x"),
        ({**request("match"), "params": [["m"], "text"]}, -32602, 1),
    ]:
        reply = exchange(socket, message)
        assert (reply["error"]["code"], reply["id"]) == (code, request_id), message


@pytest.mark.parametrize("request_id", [0, "é", 1.5, None, 10**30])
def test_the_id_comes_back_as_it_was(socket, request_id):
    reply = exchange(socket, {"jsonrpc": "2.0", "method": "server.info", "id": request_id})
    assert reply["id"] == request_id
    assert reply["result"]["protocol"] == 1


def test_a_batch_runs_in_order_and_each_member_fails_alone(socket):
    replies = exchange(
        socket,
        [
            request("memory.add", None, memory="m", units=[{"source": "New", "target": "Neuf"}]),
            1,
            request("foobar", "unknown"),
            request("match", "found", memories=["m"], text="New"),
        ],
    )
    assert [reply["id"] for reply in replies] == [None, "unknown", "found"]
    assert [reply["error"]["code"] for reply in replies[:2]] == [-32600, -32601]
    assert replies[2]["result"]["matches"][0]["target"] == "Neuf"


def test_notifications_get_no_reply_even_when_they_fail(socket):
    send(socket, request("foobar", None))
    send(socket, [request("server.info", None), request("cancel", None, wrong=1)])
    assert exchange(socket, request("match", 9, **MATCH))["id"] == 9


def test_a_bad_parameter_is_named(socket):
    for method, params, name in [
        ("match", {"memories": ["m"]}, "text"),
        ("match", {**MATCH, "text": 5}, "text"),
        ("match", {**MATCH, "text": "x" * 20_001}, "text"),
        ("match", {**MATCH, "memories": "m"}, "memories"),
        ("match", {**MATCH, "memories": []}, "memories"),
        ("match", {**MATCH, "limit": "5"}, "limit"),
        ("match", {**MATCH, "limit": True}, "limit"),
        ("match", {**MATCH, "limit": 0}, "limit"),
        ("match", {**MATCH, "min_similarity": 70}, "min_similarity"),
        ("match", {**MATCH, "rank": "worst"}, "rank"),
        ("match", {**MATCH, "guards": 1}, "guards"),
        ("match", {**MATCH, "context": "before"}, "context"),
        ("match", {**MATCH, "context": {"prev": "x"}}, "context.prev"),
        ("match", {**MATCH, "metric": "no such"}, "metric"),
        ("match", {"memory": "m", "text": "x"}, "memory"),
        ("memory.add", {"memory": "m", "units": [UNIT, {"source": "c"}]}, "units[1].target"),
        ("memory.add", {"memory": "m", "units": [{**UNIT, "source": " "}]}, "units[0].source"),
        ("memory.add", {"memory": "m", "units": [{**UNIT, "created": "1/2"}]}, "units[0].created"),
        ("memory.remove", {"memory": "m", "ids": [1, 2**70]}, "ids[1]"),
        ("memory.import", {"memory": "m", "path": "relative.tmx"}, "path"),
        ("memory.open", {**OPEN, "target_lang": "French!"}, "target_lang"),
        ("memory.open", {**OPEN, "paraphrases": ["built-in"]}, "paraphrases[0]"),
        ("memory.open", {**OPEN, "settings": {"penalty": -1}}, "settings.penalty"),
        ("memory.open", {**OPEN, "penalty": 1, "settings": {"penalty": 2}}, "penalty"),
        ("cancel", {"id": []}, "id"),
        ("server.info", {"positional": 1}, "positional"),
    ]:
        error = exchange(socket, request(method, **params))["error"]
        assert (error["code"], error["data"]["parameter"]) == (-32602, name), params
        assert error["message"].startswith(f"{name}: ")
    listed = exchange(socket, request("memory.list"))["result"]["memories"]
    assert [(memory["name"], memory["units"]) for memory in listed] == [("m", 2)]


def test_errors_have_stable_codes(socket, tmp_path):
    broken = tmp_path / "broken.tmx"
    broken.write_text("<tmx>\n<body>\n<tu>R&D</tu>", encoding="utf-8")

    def error(method, **params):
        return exchange(socket, request(method, **params))["error"]

    unknown = error("match", memories=["m", "other"], text="x")
    assert (unknown["code"], unknown["data"]) == (-32001, {"memory": "other"})
    damaged = error("memory.import", memory="m", path=str(broken))
    assert (damaged["code"], damaged["data"]["line"]) == (-32002, 3)
    assert error("memory.open", name="m", source_lang="en", target_lang="de")["code"] == -32004


def test_a_fault_shows_neither_its_text_nor_a_traceback(socket, monkeypatch):
    def fail(*_):
        raise KeyError("a confidential segment")

    monkeypatch.setattr(Library, "get", fail)
    error = exchange(socket, request("match", **MATCH))["error"]
    assert error.keys() == {"code", "message"}
    assert error["code"] == -32603
    assert "confidential" not in error["message"]


SCALARS = st.none() | st.booleans() | st.integers() | st.floats(-2, 2) | st.text(max_size=8)
VALUES = st.recursive(
    SCALARS | st.just("m"),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from([*UNIT, "key"]), inner)
    ),
    max_leaves=4,
)
VALID = {
    "match": MATCH,
    "concordance": MATCH,
    "fragments": MATCH,
    "memory.add": {"memory": "m", "units": [UNIT]},
    "memory.remove": {"memory": "m", "ids": [9]},
    "memory.units": {"memory": "m"},
    "paraphrases.list": {"memory": "m"},
    "paraphrases.block": {"memory": "m", "a": "x", "b": "y"},
    "check": {"memories": ["m"], **UNIT},
    "complete": {**MATCH, "prefix": "Ou"},
    "memory.browse": {"memory": "m"},
    "memory.replace": {"memory": "m", "id": 9, "unit": UNIT},
    "memory.preview_term": {"memory": "m", "old": "a", "new": "b"},
    "memory.undo": {"memory": "m", "undo": "a"},
    "quote": {"memories": ["m"], "files": [{"name": "a", "segments": [{"text": "b"}]}]},
    "cancel": {"id": 5},
}


@settings(max_examples=600, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(sorted(VALID)), st.data())
def test_no_value_of_a_parameter_causes_a_fault(socket, method, data):
    names = method_named(method).parameters.model.model_fields.keys() - {"embeddings"}
    params = {**VALID[method], data.draw(st.sampled_from(sorted(names))): data.draw(VALUES)}
    reply = exchange(socket, request(method, **params))
    assert "result" in reply or reply["error"]["code"] != INTERNAL_ERROR
