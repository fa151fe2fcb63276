"""A flag for each plain field of a record, so that the record alone declares it."""

import argparse
from collections.abc import Collection, Mapping
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from paramatch.service.fields import RecordField, fields_of

_METAVARS = {int: "N", float: "X"}


def add_flags(
    group: argparse._ActionsContainer,
    record: type,
    helps: Mapping[str, str],
    skip: Collection[str] = (),
    metavar: str = "NAME",
) -> None:
    """`helps` takes the place of a field's docstring. Lists and records get no flag."""
    for field in fields_of(record):
        if field.name not in skip:
            _add_flag(group, field, helps.get(field.name, field.doc or ""), metavar)


def given_flags(args: argparse.Namespace, record: type) -> dict[str, Any]:
    values = {field.name: getattr(args, field.name, None) for field in fields_of(record)}
    return {name: value for name, value in values.items() if value is not None}


def _add_flag(
    group: argparse._ActionsContainer, field: RecordField, text: str, metavar: str
) -> None:
    flag = "--" + field.name.replace("_", "-")
    kinds = get_args(field.kind) if get_origin(field.kind) in (Union, UnionType) else [field.kind]
    words = [word for kind in kinds if get_origin(kind) is Literal for word in get_args(kind)]
    kind = next(kind for kind in kinds if kind is not NoneType)
    text = (text[:1].lower() + text[1:]).removesuffix(".").replace("%", "%%")
    if field.default not in (None, ""):
        shown = ("no", "yes")[field.default] if kind is bool else field.default
        text += f" (default: {shown})"
    if kind is bool:
        group.add_argument(flag, action=argparse.BooleanOptionalAction, help=text)
        # An optional value would take the text that follows the flag, so each is a flag itself.
        for word in words:
            group.add_argument(f"{flag}={word}", dest=field.name, action="store_const", const=word)
    elif words:
        group.add_argument(flag, choices=words, help=text)
    elif kind in (int, float, str):
        group.add_argument(flag, type=kind, metavar=_METAVARS.get(kind, metavar), help=text)
