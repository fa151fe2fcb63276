"""A method is a function. Its signature checks its parameters, and makes its reference."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, TypeVar, get_type_hints

from paramatch.errors import FileError, LimitError
from paramatch.service.calls import SearchCall
from paramatch.service.parameters import Parameters


class Pace(Enum):
    """How long a method may take, which decides where it runs."""

    INSTANT = auto()  # never waits: runs on the event loop
    READ = auto()  # never queues behind a change
    WRITE = auto()  # may wait for an import
    LONG = auto()  # also sends progress


@dataclass(frozen=True)
class Method:
    name: str
    pace: Pace
    stage: str
    """What a long call reports at once. One that is seldom long has none."""
    function: Callable[..., Any]

    @cached_property
    def parameters(self) -> Parameters:
        return Parameters(self.name, self.function)

    @property
    def result(self) -> Any:
        return get_type_hints(self.function)["return"]

    def run(self, call: SearchCall, params: Any) -> Any:
        given = self.parameters.arguments(params)
        call.begin(given.get("memory") or given.get("name") or given.get("project") or "")
        if self.stage:
            call.progress(self.stage, 0, 0)
        try:
            return self.function(call, **given)
        except OSError as error:
            path = error.filename or given.get("path") or "the data folder"
            raise FileError(path, error.strerror or "cannot be used") from error
        except MemoryError:
            raise LimitError("there is not enough RAM for this: close other programs") from None


METHODS: dict[str, Method] = {}

Function = TypeVar("Function", bound=Callable[..., Any])


def method(name: str, pace: Pace, stage: str = "") -> Callable[[Function], Function]:
    """Offer a function to clients. It takes the call, then the method's parameters."""

    def register(function: Function) -> Function:
        METHODS[name] = Method(name, pace, stage, function)
        return function

    return register
