"""The parameters in a metric's name, as in `ngp:item=lemma,n=3`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from paramatch.errors import InvalidValueError

Value = Any


@dataclass(frozen=True)
class Choice:
    """One of some words. The first is the default."""

    options: tuple[str, ...]

    @property
    def default(self) -> str:
        return self.options[0]

    def read(self, text: str) -> str:
        if text not in self.options:
            raise ValueError(f"one of {', '.join(self.options)}")
        return text


@dataclass(frozen=True)
class Several:
    """Some words joined by `+`, kept in the order of `options`."""

    options: tuple[str, ...]
    default: str = ""

    def read(self, text: str) -> str:
        chosen = text.split("+")
        if not set(chosen) <= set(self.options):
            raise ValueError(f"some of {'+'.join(self.options)}")
        return "+".join(option for option in self.options if option in chosen)


@dataclass(frozen=True)
class Number:
    """Whole if `step` is. Hill climbing moves by `step`."""

    default: float
    low: float
    high: float
    step: float

    def read(self, text: str) -> float:
        whole = isinstance(self.step, int)
        try:
            if self.low <= (value := int(text) if whole else float(text)) <= self.high:
                return value
        except ValueError:
            pass
        raise ValueError(f"a {'whole ' * whole}number from {self.low:g} to {self.high:g}")


Parameter = Choice | Several | Number


def split_name(name: str) -> tuple[str, dict[str, str]]:
    family, _, rest = name.partition(":")
    pairs = (part.partition("=") for part in rest.split(",") if part.strip())
    return family.strip(), {key.strip(): value.strip() for key, _, value in pairs}


def read_parameters(
    family: str, parameters: Mapping[str, Parameter], given: Mapping[str, str]
) -> dict[str, Value]:
    values: dict[str, Value] = {key: parameter.default for key, parameter in parameters.items()}
    for key, text in given.items():
        if key not in parameters:
            known = ", ".join(parameters) or "none"
            raise InvalidValueError("metric", f"{family} has no parameter {key!r}; it has {known}")
        try:
            values[key] = parameters[key].read(text)
        except ValueError as error:
            cause = f"{key} of {family} must be {error}, not {text!r}"
            raise InvalidValueError("metric", cause) from None
    return values


def write_name(
    family: str, parameters: Mapping[str, Parameter], values: Mapping[str, Value]
) -> str:
    changed = [
        f"{key}={value}" for key, value in values.items() if value != parameters[key].default
    ]
    return f"{family}:{','.join(changed)}" if changed else family
