"""The listening socket and its connections, from the first client to a clean stop."""

import asyncio
import errno
import os
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response

from paramatch.errors import DaemonError
from paramatch.memory.upkeep import Activity
from paramatch.protocol import MAX_CONNECTIONS, MAX_MESSAGE_BYTES
from paramatch.server import gate, tmserver
from paramatch.server.connection import READS_AT_ONCE, WRITES_AT_ONCE, Connection
from paramatch.service.calls import Service
from paramatch.service.settings import DaemonSettings
from paramatch.system.address import Address

LOOPBACK = "127.0.0.1"
GRACE_SECONDS = 2
HANDSHAKE_SECONDS = 60  # a tmserver look-up is part of one, and may have to load a memory
_WSAEACCES = 10013
_TAKEN = "another program has it, or it is reserved. Choose another, or 0 for any free one"


class Listener:
    def __init__(self, service: Service, settings: DaemonSettings) -> None:
        self._service = service
        self._settings = settings
        self._token = secrets.token_urlsafe(32)
        self._connections: set[Connection] = set()
        # Threads are made as needed. There can be one for every place, so no client waits.
        self._workers = ThreadPoolExecutor(MAX_CONNECTIONS * (READS_AT_ONCE + WRITES_AT_ONCE))
        self._look_ups = asyncio.Semaphore(READS_AT_ONCE)

    async def run(self, stop: asyncio.Event, on_listening: Callable[[Address], None]) -> None:
        server = await self._listen()
        try:
            port = next(iter(server.sockets)).getsockname()[1]
            on_listening(Address(f"ws://{LOOPBACK}:{port}", self._token, os.getpid()))
            await stop.wait()
        finally:
            await self._close(server)

    def activity(self) -> list[Activity]:
        return [
            activity
            for connection in list(self._connections)
            for call in list(connection.calls)
            if (activity := call.activity)
        ]

    async def _listen(self) -> Server:
        try:
            return await serve(
                self._serve,
                LOOPBACK,
                self._settings.port,
                process_request=self._admit,
                compression=None,  # on loopback it only costs time
                ping_interval=None,  # loopback tells us when a client dies, and pings wake the CPU
                open_timeout=HANDSHAKE_SECONDS,
                close_timeout=GRACE_SECONDS,
                max_size=MAX_MESSAGE_BYTES,
                max_queue=2,
                server_header=None,
            )
        except OSError as error:
            # Windows has no words for its sockets' numbers, and reserves ports by denying them.
            is_taken = error.errno in (errno.EADDRINUSE, errno.EACCES, _WSAEACCES)
            cause = _TAKEN if is_taken else error.strerror
            raise DaemonError(f"cannot listen on port {self._settings.port}: {cause}") from error

    async def _admit(self, socket: ServerConnection, request: Request) -> Response | None:
        refusal = gate.refuse_web_pages(request.headers)
        if not refusal and self._settings.tmserver.enabled and tmserver.is_look_up(request):
            async with self._look_ups:
                return await socket.loop.run_in_executor(
                    self._workers, tmserver.respond, request, self._service, self._settings.tmserver
                )
        refusal = refusal or gate.refuse_strangers(request.headers, self._token)
        if not refusal and len(self._connections) >= MAX_CONNECTIONS:
            refusal = HTTPStatus.SERVICE_UNAVAILABLE, f"The limit is {MAX_CONNECTIONS} connections."
        return socket.respond(refusal[0], f"{refusal[1]}\n") if refusal else None

    async def _serve(self, socket: ServerConnection) -> None:
        connection = Connection(socket, self._service, self._workers)
        self._connections.add(connection)
        try:
            await connection.serve()
        finally:
            self._connections.remove(connection)

    async def _close(self, server: Server) -> None:
        """Let the calls under way answer, but wait long for no client."""
        server.close(close_connections=False)
        connections = list(self._connections)
        for connection in connections:
            connection.stop()

        async def part(connection: Connection) -> None:
            with suppress(TimeoutError):
                async with asyncio.timeout(GRACE_SECONDS):
                    await connection.finish()
                    await connection.socket.close(1001, "the daemon is stopping")
            connection.socket.transport.abort()

        await asyncio.gather(*map(part, connections))
        await asyncio.gather(*(connection.finish() for connection in connections))
        await asyncio.to_thread(self._workers.shutdown)
