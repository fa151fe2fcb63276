"""What a method is, and what it works with. There is no socket here, so commands use it too."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

from paramatch.errors import FileError
from paramatch.memory import Library, Memory
from paramatch.memory.upkeep import Activity
from paramatch.progress import Progress, silent
from paramatch.server.values import Strict, checked

RequestId = str | int | float | None


class Pace(Enum):
    """How long a method may take, which decides where it runs."""

    INSTANT = auto()  # never waits: runs on the event loop
    READ = auto()  # never queues behind a change
    WRITE = auto()  # may wait for an import
    LONG = auto()  # also sends progress


@dataclass(slots=True)
class Service:
    home: Path
    library: Library
    activity: Callable[[], list[Activity]] = list
    stop: Callable[[], None] = field(default=lambda: None)


class Call:
    """One request's view of the service."""

    def __init__(self, service: Service, progress: Progress = silent) -> None:
        self.service = service
        self.library = service.library
        self._progress = progress

    def begin(self) -> None:
        """Raises if the call was cancelled while it waited for its turn."""

    def progress(self, stage: str, done: int, total: int) -> None:
        self._progress(stage, done, total)

    def loaded(self, name: str) -> Memory:
        memory = self.library.get(name)
        if not memory.loaded:
            self.load(memory)
        return memory

    def load(self, memory: Memory) -> None:
        memory.load(self.progress)

    def cancel(self, request_id: RequestId) -> bool:
        """Ask another call of the same client to stop, and say whether there was one."""
        return False


@dataclass(frozen=True, slots=True)
class Method:
    name: str
    pace: Pace
    stage: str
    """What a long call reports at once. One that is seldom long has none."""
    params: type[Strict]
    result: Any
    function: Callable[[Call, Any], Any]

    def run(self, call: Call, params: Any) -> Any:
        values = checked(self.params, params)
        call.begin()
        if self.stage:
            call.progress(self.stage, 0, 0)
        try:
            return self.function(call, values)
        except OSError as error:
            path = error.filename or getattr(values, "path", "the data folder")
            raise FileError(path, error.strerror or "cannot be used") from error


METHODS: dict[str, Method] = {}

Function = TypeVar("Function", bound=Callable[[Call, Any], Any])


def method(name: str, pace: Pace, stage: str = "") -> Callable[[Function], Function]:
    """Offer a function to clients. Its annotations and docstring make its reference."""

    def register(function: Function) -> Function:
        hints = get_type_hints(function)
        METHODS[name] = Method(name, pace, stage, hints["params"], hints["return"], function)
        return function

    return register
