"""From JSON values to a method's arguments, by its signature and the engine's own records."""

import inspect
import operator
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from functools import cache, partial, reduce
from types import UnionType
from typing import Annotated, Any, Union, cast, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, Field, create_model

from paramatch.matches import MatchOptions, OtherUnit
from paramatch.memory import Settings
from paramatch.protocol import MAX_RESULTS
from paramatch.service import values
from paramatch.service.fields import REQUIRED, fields_of
from paramatch.service.values import Strict, checked
from paramatch.units import Context, Unit

# The fields that take something else than their type says. Any other string is a `Text`.
NARROWER: dict[type, dict[str, Any]] = {
    MatchOptions: {
        "limit": values.Limit,
        "min_similarity": Annotated[float, Field(ge=0, le=1)],
        "metric": values.Name | None,
        "embeddings": values.Name | None,
    },
    Context: dict.fromkeys(("previous", "next", "key"), values.LongText | None),
    OtherUnit: {"penalty": values.Percent},
    Settings: {"paraphrases": tuple[values.Table, ...], "penalty": values.Percent},
    Unit: {
        **dict.fromkeys(("source_lang", "target_lang"), values.Language | None),
        **dict.fromkeys(("created", "changed"), values.Moment | None),
        **dict.fromkeys(
            ("source_codes", "target_codes"), dict[values.LongText, values.LongText] | None
        ),
        "notes": list[values.LongText] | None,
        "properties": dict[values.LongText, values.LongText | list[values.LongText]] | None,
    },
}

Fields = dict[str, Any]


class Flat:
    """Marks a record whose fields stand among the method's own parameters."""


@dataclass(frozen=True)
class ChangesTo:
    """Marks a dictionary of some of a record's fields: those that the client gave."""

    record: type


class Parameters:
    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        kinds = get_type_hints(function, include_extras=True)
        fields: Fields = {}
        self._named: list[str] = []
        self._flat: dict[str, Callable[[Strict], Any]] = {}
        for one in list(inspect.signature(function).parameters.values())[1:]:
            kind = kinds[one.name]
            if Flat in getattr(kind, "__metadata__", ()):
                inner, self._flat[one.name] = _shape(_changes(kind) or get_args(kind)[0])
                fields |= inner
            else:
                default = REQUIRED if one.default is one.empty else one.default
                fields[one.name] = accepting(kind), default
                self._named.append(one.name)
        title = "".join(word.title() for word in name.split(".")) + "Params"
        self.model: type[Strict] = create_model(title, __base__=Strict, **fields)

    def arguments(self, params: Any) -> dict[str, Any]:
        given = checked(self.model, params)
        arguments = {name: getattr(given, name) for name in self._named}
        return arguments | {name: make(given) for name, make in self._flat.items()}


def accepting(kind: Any) -> Any:
    """The type that checks a JSON value, and makes of it a value of this kind."""
    origin, inner = get_origin(kind), get_args(kind)
    if changes := _changes(kind):
        return _object(changes)
    if isinstance(kind, type) and is_dataclass(kind):
        return _object(cast(Any, kind))
    if origin is Annotated:
        base = inner[0] if inner[0] is str else accepting(inner[0])
        return Annotated[base, *inner[1:]]
    if origin in (Union, UnionType):
        return reduce(operator.or_, map(accepting, inner))
    if origin is list:
        return Annotated[list[accepting(inner[0])], Field(fail_fast=True)]  # type: ignore[misc]
    if origin is tuple:
        is_pair = inner[-1] is not ...
        length = Field(min_length=2, max_length=2) if is_pair else Field(max_length=MAX_RESULTS)
        return Annotated[accepting(list[inner[0]]), length, AfterValidator(tuple)]  # type: ignore[valid-type]
    return values.Text if kind is str else kind


def _changes(kind: Any) -> ChangesTo | None:
    marks = getattr(kind, "__metadata__", ())
    return next((mark for mark in marks if isinstance(mark, ChangesTo)), None)


@cache
def _object(wanted: type | ChangesTo) -> Any:
    fields, make = _shape(wanted)
    record = wanted.record if isinstance(wanted, ChangesTo) else wanted
    model = create_model(f"Given{record.__name__}", __base__=Strict, **fields)
    return Annotated[model, AfterValidator(make)]


def _shape(wanted: type | ChangesTo) -> tuple[Fields, Callable[[Strict], Any]]:
    """The fields to accept, and the function that makes the argument of them."""
    record = wanted.record if isinstance(wanted, ChangesTo) else wanted
    declared = fields_of(record)
    fields: Fields = {}
    for name, kind, default, doc in declared:
        kind = accepting(NARROWER.get(record, {}).get(name, kind))
        if isinstance(wanted, ChangesTo):
            kind, default = kind | None, None
        fields[name] = kind, Field(default, description=doc)
    if isinstance(wanted, ChangesTo):
        return fields, partial(_given, {one.name: one.default is None for one in declared})
    return fields, lambda given: record(
        **{name: getattr(given, name) for name in given.model_fields_set & fields.keys()}
    )


def _given(may_be_null: dict[str, bool], given: Strict) -> dict[str, Any]:
    """Null is a change only for a field whose default it is."""
    return {
        name: value
        for name in given.model_fields_set & may_be_null.keys()
        if (value := getattr(given, name)) is not None or may_be_null[name]
    }
