"""One client's requests: run side by side, reported on, cancelled and answered."""

import asyncio
import time
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from paramatch.errors import CancelledError, LimitError
from paramatch.memory import Memory
from paramatch.memory.upkeep import Activity
from paramatch.protocol import CODES, MAX_MESSAGE_BYTES
from paramatch.server import messages
from paramatch.service.calls import Call, RequestId, Service
from paramatch.service.registry import Pace

# Reads and writes have their own places, so that no match queues behind an import.
READS_AT_ONCE = 8
WRITES_AT_ONCE = 16
MAX_UNANSWERED = 1000
MAX_BATCH_REPLY_BYTES = 64 << 20
PROGRESS_SECONDS = 0.1
SELDOM_SECONDS = 1.0
"""How long a call that is usually quick waits before it reports."""


class RemoteCall(Call):
    """A call whose progress goes to its client, and which that client may cancel."""

    def __init__(self, connection: "Connection", request: messages.Request) -> None:
        super().__init__(connection.service)
        self.request = request
        method = messages.METHODS.get(request.method)
        self.pace = method.pace if method else Pace.INSTANT
        self.cancelled = False
        self.activity: Activity | None = None
        self._connection = connection
        self._subject = ""
        self._next_report = 0.0 if method and method.stage else time.monotonic() + SELDOM_SECONDS

    def begin(self, subject: str) -> None:
        self._subject = subject
        if self.cancelled:
            raise CancelledError

    def progress(self, stage: str, done: int, total: int) -> None:
        if self.cancelled:
            raise CancelledError
        if (now := time.monotonic()) < self._next_report:
            return
        self._next_report = now + PROGRESS_SECONDS
        self.activity = Activity(self._subject, stage, done, total)
        if self.request.wants_reply:
            place = {"id": self.request.id, "memory": self._subject}
            self._connection.report({**place, "stage": stage, "done": done, "total": total})

    def load(self, memory: Memory) -> None:
        """Loading outlives the search that began it, or an impatient client would never finish."""

        def watch(stage: str, done: int, total: int) -> None:
            if self._connection.stopping:
                raise CancelledError
            self.activity = Activity(memory.name, stage, done, total)

        watch("loading", 0, 0)
        memory.load(watch)
        self.activity = None

    def cancel(self, request_id: RequestId) -> bool:
        calls = [call for call in self._connection.calls if call.request.id == request_id]
        for call in calls:
            call.cancelled = True
        return any(call is not self for call in calls)


class Connection:
    def __init__(self, socket: ServerConnection, service: Service, workers: Executor) -> None:
        self.service = service
        self.socket = socket
        self.calls: set[RemoteCall] = set()
        self.stopping = False
        self._workers = workers
        self._loop = asyncio.get_running_loop()
        self._reads = asyncio.Semaphore(READS_AT_ONCE)
        self._writes = asyncio.Semaphore(WRITES_AT_ONCE)
        self._tasks: set[asyncio.Task[None]] = set()
        self._unanswered_bytes = 0
        self._answered = asyncio.Event()

    async def serve(self) -> None:
        """Answer until the client leaves, then see its remaining calls to their end."""
        with suppress(ConnectionClosed):
            while True:
                await self._accept(await self.socket.recv(decode=False))
                while self._is_full():
                    self._answered.clear()
                    await self._answered.wait()
        for call in self.calls:
            call.cancelled |= call.pace is not Pace.WRITE and call.request.wants_reply
        await self.finish()

    def stop(self) -> None:
        self.stopping = True
        for call in self.calls:
            call.cancelled |= call.pace is Pace.LONG

    async def finish(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks)

    def report(self, progress: dict[str, Any]) -> None:
        """Send progress from a worker, which must never wait for a client."""
        self._loop.call_soon_threadsafe(self._offer, messages.notification("progress", progress))

    def _offer(self, message: str) -> None:
        if not self.socket.transport.get_write_buffer_size():
            broadcast([self.socket], message)

    def _is_full(self) -> bool:
        """A client that outruns its replies is made to wait, so it costs bounded memory."""
        return (
            max(len(self.calls), len(self._tasks)) > MAX_UNANSWERED
            or self._unanswered_bytes > MAX_MESSAGE_BYTES
        )

    async def _accept(self, message: bytes) -> None:
        try:
            parsed = messages.parse(message)
        except messages.RefusedError as refusal:
            return await self._send(refusal.reply)
        is_batch = isinstance(parsed, list)
        if is_batch:
            members = [self._register(request) for request in parsed]
        else:
            members = [self._register(parsed, message)]
        self._unanswered_bytes += len(message)
        task = self._loop.create_task(self._answer(members, is_batch, len(message)))
        self._tasks.add(task)
        return None

    def _register(self, parsed: Any, text: bytes | None = None) -> RemoteCall | bytes:
        """The call to make, or the reply that refuses it."""
        try:
            request = messages.request_of(parsed, text)
        except messages.RefusedError as refusal:
            return refusal.reply
        call = RemoteCall(self, request)
        call.cancelled = self.stopping
        self.calls.add(call)
        return call

    async def _answer(self, members: list[RemoteCall | bytes], is_batch: bool, size: int) -> None:
        pace = Pace.INSTANT
        for member in members:
            if isinstance(member, RemoteCall) and member.pace.value > pace.value:
                pace = member.pace
        try:
            if pace is Pace.INSTANT:
                await self._send(_run(members, is_batch))
                return
            # The place is kept until the reply is sent, so unread replies cannot pile up.
            async with self._reads if pace is Pace.READ else self._writes:
                reply = await self._loop.run_in_executor(self._workers, _run, members, is_batch)
                await self._send(reply)
        finally:
            self.calls.difference_update(members)
            self._tasks.discard(asyncio.current_task())
            self._unanswered_bytes -= size
            self._answered.set()

    async def _send(self, reply: bytes | None) -> None:
        if reply is not None:
            with suppress(ConnectionClosed):
                await self.socket.send(reply, text=True)


def _run(members: list[RemoteCall | bytes], is_batch: bool) -> bytes | None:
    replies, size = [], 0
    for member in members:
        reply: bytes | None
        if isinstance(member, bytes):
            reply = member
        elif size > MAX_BATCH_REPLY_BYTES and member.request.wants_reply:
            cause = f"the batch's replies passed the limit of {MAX_BATCH_REPLY_BYTES >> 20} MB"
            reply = messages.RefusedError(CODES[LimitError], cause, member.request.id).reply
        else:
            reply = messages.answer(member.request, member)
            member.activity = None
        if reply is not None:
            replies.append(reply)
            size += len(reply)
    if not replies:
        return None
    return b"[%b]" % b",".join(replies) if is_batch else replies[0]
