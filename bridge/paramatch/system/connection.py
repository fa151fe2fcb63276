"""A connection to the daemon, which sends and receives plain JSON values."""

import itertools
import threading
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Self

from pydantic_core import PydanticSerializationError, from_json, to_json
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import connect

from paramatch import protocol
from paramatch.errors import CancelledError, DaemonError, InvalidValueError, LimitError
from paramatch.progress import Progress, silent
from paramatch.system import address
from paramatch.system import home as data_folder

CONNECT_SECONDS = 10


class DaemonConnection:
    """It makes one call at a time, and raises the engine's own errors."""

    def __init__(self, home: str | PathLike[str] | None = None) -> None:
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
