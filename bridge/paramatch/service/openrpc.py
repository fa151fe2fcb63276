"""The OpenRPC document, made from the methods' own types."""

from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter

from paramatch import __version__
from paramatch.protocol import CODES
from paramatch.service.registry import METHODS, Method, Pace

Json = dict[str, Any]
_SCHEMAS = "#/components/schemas/"


@cache
def document() -> Json:
    types: list[tuple[str, Literal["validation", "serialization"], TypeAdapter[Any]]] = []
    for method in METHODS.values():
        types.append((method.name, "validation", TypeAdapter(method.parameters.model)))
        types.append((method.name, "serialization", TypeAdapter(method.result)))
    roots, shared = TypeAdapter.json_schemas(types, ref_template=_SCHEMAS + "{model}")
    schemas = _as_draft_7(shared["$defs"])
    params = {name: roots[name, "validation"]["$ref"].removeprefix(_SCHEMAS) for name in METHODS}
    return {
        "openrpc": "1.3.2",
        "info": {"title": "paramatch", "version": __version__},
        "methods": [
            _describe(method, schemas[params[name]], roots[name, "serialization"])
            for name, method in sorted(METHODS.items())
        ],
        "components": {
            "schemas": {
                name: each for name, each in schemas.items() if name not in params.values()
            },
            "errors": {
                kind.__name__: {"code": code, "message": kind.__doc__ or kind.__name__}
                for kind, code in CODES.items()
            },
        },
    }


def _describe(method: Method, params: Json, result: Json) -> Json:
    required = params.get("required", [])
    described = [
        {"name": name, "required": name in required, "schema": schema}
        for name, schema in params["properties"].items()
    ]
    return {
        "name": method.name,
        "summary": method.function.__doc__ or method.name,
        "paramStructure": "by-name",
        "params": sorted(described, key=lambda param: not param["required"]),
        "result": {"name": "result", "schema": result},
        "x-progress": method.pace is Pace.LONG,
    }


def _as_draft_7(schema: Any) -> Any:
    """OpenRPC's JSON Schema is older than pydantic's, and spells a tuple otherwise."""
    if isinstance(schema, list):
        return [_as_draft_7(item) for item in schema]
    if isinstance(schema, dict):
        return {"items" if k == "prefixItems" else k: _as_draft_7(v) for k, v in schema.items()}
    return schema
