"""A small typed client for the daemon."""

import itertools
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from pydantic_core import PydanticSerializationError, from_json, to_json
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import connect

from paramatch import protocol
from paramatch.errors import CancelledError, DaemonError, InvalidValueError, LimitError
from paramatch.matches import Fragment, Hit, Match, MatchOptions, Side
from paramatch.progress import Progress, silent
from paramatch.system import address
from paramatch.system import home as data_folder
from paramatch.units import Unit

if TYPE_CHECKING:
    from pydantic import TypeAdapter

    from paramatch.memory import ImportResult, MemoryInfo

AnyPath = str | PathLike[str]
Result = TypeVar("Result")

CONNECT_SECONDS = 10


class Client:
    """One connection, making one call at a time. It raises the engine's own errors."""

    def __init__(self, home: AnyPath | None = None) -> None:
        found = address.find(data_folder.home() if home is None else Path(home))
        if found is None:
            raise DaemonError("the daemon is not running; `paramatch start` starts it")
        try:
            self._socket = connect(
                found.url,
                additional_headers={"Authorization": f"Bearer {found.token}"},
                proxy=None,
                compression=None,
                ping_interval=None,
                max_size=None,
                open_timeout=CONNECT_SECONDS,
            ).__enter__()
        except InvalidStatus as error:
            cause = error.response.body.decode(errors="replace").strip()
            raise DaemonError(f"the daemon refused the connection: {cause}") from error
        except (OSError, WebSocketException) as error:
            raise DaemonError("the daemon does not answer; run `paramatch doctor`") from error
        self.url = found.url
        self._ids = itertools.count(1)
        self._turn = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._socket.close()

    def call(
        self, method: str, params: Mapping[str, Any] | None = None, progress: Progress = silent
    ) -> Any:
        """Any method's result, as plain JSON values.

        If `progress` raises `CancelledError`, the daemon is asked to stop. The call then raises
        that error, or returns if it was too far on.
        """
        with self._turn:
            request_id = next(self._ids)
            try:
                self._send(method, params or {}, id=request_id)
                return self._await(request_id, progress)
            except ConnectionClosed as error:
                raise DaemonError("the daemon stopped before it answered") from error

    def open(self, name: str, source_lang: str, target_lang: str, **settings: Any) -> "MemoryInfo":
        from paramatch.memory import MemoryInfo

        params = {"name": name, "source_lang": source_lang, "target_lang": target_lang}
        return _typed(MemoryInfo, self.call("memory.open", {**params, "settings": settings}))

    def memories(self) -> "list[MemoryInfo]":
        from paramatch.memory import MemoryInfo

        return _typed(list[MemoryInfo], self.call("memory.list")["memories"])

    def add(self, memory: str, units: Iterable[Unit]) -> list[int]:
        return list(self.call("memory.add", {"memory": memory, "units": list(units)})["ids"])

    def remove(self, memory: str, ids: Iterable[int]) -> int:
        return int(self.call("memory.remove", {"memory": memory, "ids": list(ids)})["removed"])

    def import_file(
        self, memory: str, path: AnyPath, progress: Progress = silent
    ) -> "ImportResult":
        from paramatch.memory import ImportResult

        params = {"memory": memory, "path": Path(path).absolute()}
        return _typed(ImportResult, self.call("memory.import", params, progress))

    def export(self, memory: str, path: AnyPath, progress: Progress = silent) -> int:
        params = {"memory": memory, "path": Path(path).absolute()}
        return int(self.call("memory.export", params, progress)["units"])

    def match(
        self, memories: Sequence[str], text: str, options: MatchOptions | None = None
    ) -> list[Match]:
        params = {"memories": memories, "text": text, **(asdict(options) if options else {})}
        return _typed(list[Match], self.call("match", params)["matches"])

    def concordance(
        self, memories: Sequence[str], text: str, side: Side = "source", limit: int = 50
    ) -> list[Hit]:
        params = {"memories": memories, "text": text, "side": side, "limit": limit}
        return _typed(list[Hit], self.call("concordance", params)["hits"])

    def fragments(self, memories: Sequence[str], text: str, limit: int = 10) -> list[Fragment]:
        params = {"memories": memories, "text": text, "limit": limit}
        return _typed(list[Fragment], self.call("fragments", params)["fragments"])

    def _send(self, method: str, params: Mapping[str, Any], **envelope: int) -> None:
        try:
            message = to_json({"jsonrpc": "2.0", "method": method, "params": params, **envelope})
        except PydanticSerializationError as error:
            raise InvalidValueError("params", f"cannot be sent as JSON: {error}") from error
        if len(message) > protocol.MAX_MESSAGE_BYTES:
            limit = protocol.MAX_MESSAGE_BYTES >> 20
            raise LimitError(f"the request is over the limit of {limit} MB; send it in parts")
        self._socket.send(message, text=True)

    def _await(self, request_id: int, progress: Progress) -> Any:
        while True:
            message = from_json(self._socket.recv(decode=False), cache_strings="keys")
            if "method" in message:
                news = message["params"]
                if message["method"] == "progress" and news["id"] == request_id:
                    try:
                        progress(news["stage"], news["done"], news["total"])
                    except CancelledError:
                        self._send("cancel", {"id": request_id})
                        progress = silent
            elif message["id"] in (request_id, None):  # others answer calls that were interrupted
                if "error" in message:
                    raise protocol.from_wire(message["error"])
                return message["result"]


def _typed(kind: type[Result], value: Any) -> Result:
    return cast(Result, _adapter(cast(Any, kind)).validate_python(value))


@cache
def _adapter(kind: Any) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
