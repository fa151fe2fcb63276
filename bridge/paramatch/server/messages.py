"""JSON-RPC messages: text to requests, and a request to the text of its reply."""

import inspect
import logging
from collections.abc import Callable
from typing import Any, NamedTuple

from jsonrpcserver import Error, Result, Success, dispatch_to_serializable
from pydantic_core import PydanticSerializationError, from_json, to_json

from paramatch import protocol
from paramatch.errors import InvalidValueError, LimitError, ParamatchError
from paramatch.service.calls import Call, RequestId
from paramatch.service.methods import all_methods
from paramatch.service.registry import Method

log = logging.getLogger(__name__)

METHODS = all_methods()

_MEMBERS = {"jsonrpc", "method", "params", "id"}
_FAULT = "paramatch met a fault of its own; `paramatch doctor` says where the log is"


class Request(NamedTuple):
    """What a connection must know to queue, report on and cancel a call, and its whole text."""

    method: str
    id: RequestId
    wants_reply: bool
    text: str


class RefusedError(Exception):
    """No method can be called. `reply` says why."""

    def __init__(self, code: int, message: str, request_id: RequestId = None) -> None:
        self.reply = _encode_error({"code": code, "message": message}, request_id)


def parse(message: bytes) -> Any:
    """A message's JSON: a list is a batch."""
    # Each list or object takes some thirty times the room of its two brackets.
    if message.count(b"[") + message.count(b"{") > protocol.MAX_BRACKETS:
        cause = f"the message has more than the limit of {protocol.MAX_BRACKETS:,} [ and {{"
        raise RefusedError(protocol.CODES[LimitError], cause)
    try:
        parsed = from_json(message, allow_inf_nan=False, cache_strings="keys")
    except ValueError as error:
        cause = str(error).replace("recursion limit exceeded", "nested past the limit")
        raise RefusedError(protocol.PARSE_ERROR, f"the message is not JSON: {cause}") from None
    if parsed == []:
        raise RefusedError(protocol.INVALID_REQUEST, "the batch is empty")
    if isinstance(parsed, list) and len(parsed) > protocol.MAX_BATCH:
        cause = f"the batch has more than the limit of {protocol.MAX_BATCH} requests"
        raise RefusedError(protocol.CODES[LimitError], cause)
    return parsed


def request_of(request: Any, text: bytes | None) -> Request:
    """Check a parsed request, whose own `text` is at hand unless it came in a batch."""
    request_id = None
    if not isinstance(request, dict):
        cause = "a request should be an object"
    elif isinstance(request.get("id"), bool | list | dict):
        cause = "id should be a string or a number"
    else:
        request_id = request.get("id")
        if request.get("jsonrpc") != "2.0":
            cause = 'jsonrpc should be "2.0"'
        elif not isinstance(request.get("method"), str):
            cause = "method should be a string"
        elif not isinstance(request.get("params", {}), dict | list):
            cause = "params should be an object"
        elif not request.keys() <= _MEMBERS:
            cause = "a request has only jsonrpc, method, params and id"
        else:
            # A number too large for a float was parsed as infinite, and must stay a number.
            text = text or to_json(request, inf_nan_mode="constants")
            return Request(request["method"], request_id, "id" in request, text.decode())
    raise RefusedError(protocol.INVALID_REQUEST, cause, request_id)


def answer(request: Request, call: Call) -> bytes | None:
    """Run a request. A notification gives None."""
    # `request_of` has done the work of jsonrpcserver's schema, which costs more than a search.
    reply = dispatch_to_serializable(
        request.text, _HANDLERS, context=call, deserializer=from_json, validator=lambda _: None
    )
    try:
        return None if reply is None else to_json(reply, inf_nan_mode="null")
    except PydanticSerializationError:
        log.exception("the reply to %s cannot be encoded", request.method)
        return _encode_error({"code": protocol.INTERNAL_ERROR, "message": _FAULT}, request.id)


def notification(name: str, params: dict[str, Any]) -> str:
    return to_json({"jsonrpc": "2.0", "method": name, "params": params}).decode()


def _encode_error(error: dict[str, Any], request_id: RequestId) -> bytes:
    return to_json({"jsonrpc": "2.0", "error": error, "id": request_id}, inf_nan_mode="null")


def _handler(method: Method) -> Callable[..., Result]:
    def handle(*arguments: Any, **params: Any) -> Result:
        call, *positional = arguments
        try:
            if positional:
                raise InvalidValueError("params", "should be an object of named values")
            return Success(method.run(call, params))
        except ParamatchError as error:
            # An error's message may quote a segment, so the log gets only its kind.
            log.info("%s was refused: %s", method.name, type(error).__name__)
            return Error(**protocol.to_wire(error))
        except Exception:
            log.exception("%s failed", method.name)
            return Error(protocol.INTERNAL_ERROR, _FAULT)

    # jsonrpcserver asks for it at every call, and working it out takes as long as a search.
    handle.__signature__ = inspect.signature(handle)  # type: ignore[attr-defined]
    return handle


_HANDLERS = {name: _handler(method) for name, method in METHODS.items()}
