"""What the daemon and its clients agree on: the version, the limits and the error codes."""

from typing import Any

from paramatch import errors

VERSION = 1

MAX_MESSAGE_BYTES = 16 << 20
MAX_BRACKETS = 1_000_000
MAX_BATCH = 1000
MAX_CONNECTIONS = 128
MAX_UNITS = 100_000
MAX_RESULTS = 10_000
MAX_MEMORIES = 1000

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INTERNAL_ERROR = -32603

CODES: dict[type[errors.ParamatchError], int] = {
    errors.InvalidValueError: -32602,
    errors.UnknownMemoryError: -32001,
    errors.FileError: -32002,
    errors.LimitError: -32003,
    errors.ConflictError: -32004,
    errors.StorageError: -32005,
    errors.MissingResourceError: -32006,
    errors.CancelledError: -32800,  # as in the Language Server Protocol
}


def to_wire(error: errors.ParamatchError) -> dict[str, Any]:
    """The JSON-RPC error object that stands for an exception."""
    code = next((code for kind, code in CODES.items() if isinstance(error, kind)), INTERNAL_ERROR)
    wire: dict[str, Any] = {"code": code, "message": str(error)}
    match error:
        case errors.InvalidValueError():
            wire["data"] = {"parameter": error.name, "cause": error.cause}
        case errors.UnknownMemoryError():
            wire["data"] = {"memory": error.name}
        case errors.FileError():
            wire["data"] = {"path": error.path, "line": error.line, "cause": error.cause}
    return wire


def from_wire(wire: dict[str, Any]) -> errors.ParamatchError:
    """The exception that a JSON-RPC error object stands for."""
    if wire["code"] == METHOD_NOT_FOUND:
        name = wire["data"][:100]
        return errors.ParamatchError(f"there is no method named {name!r}; rpc.discover lists them")
    kind = next((kind for kind, code in CODES.items() if code == wire["code"]), None)
    data = wire.get("data", {})
    match kind:
        case errors.InvalidValueError:
            return errors.InvalidValueError(data["parameter"], data["cause"])
        case errors.UnknownMemoryError:
            return errors.UnknownMemoryError(data["memory"])
        case errors.FileError:
            return errors.FileError(data["path"], data["cause"], data["line"])
        case errors.CancelledError:
            return errors.CancelledError()
    return (kind or errors.ParamatchError)(wire["message"])
