"""The fields of the engine's records, from which parameters and flags are made."""

import ast
import dataclasses
import inspect
import sys
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple, get_type_hints

REQUIRED = ...


class RecordField(NamedTuple):
    name: str
    kind: Any
    default: Any
    doc: str | None


def fields_of(record: type) -> list[RecordField]:
    kinds = get_type_hints(record, include_extras=True)
    docs = _docs_in(record.__module__)
    return [
        RecordField(one.name, kinds[one.name], _default(one), docs.get((record.__name__, one.name)))
        for one in dataclasses.fields(record)
        if one.init
    ]


def _default(field: "dataclasses.Field[Any]") -> Any:
    if field.default_factory is not dataclasses.MISSING:
        return field.default_factory()
    return REQUIRED if field.default is dataclasses.MISSING else field.default


@cache
def _docs_in(module: str) -> dict[tuple[str, str], str]:
    """The string under each field, by class and field. Only the source has it."""
    try:
        statements = ast.parse(inspect.getsource(sys.modules[module])).body
    except OSError:
        return {}
    docs = {}
    for record in (one for one in statements if isinstance(one, ast.ClassDef)):
        for pair in pairwise(record.body):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(doc))):
                    docs[record.name, name] = " ".join(doc.split())
    return docs
