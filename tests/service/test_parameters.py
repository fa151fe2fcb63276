"""A record is declared once, and reaches parameters, schema and flags from there."""

import argparse
from dataclasses import dataclass, fields
from typing import Annotated, Literal

import pytest

from paramatch import MatchOptions, Term
from paramatch.cli.flags import add_flags, given_flags
from paramatch.errors import InvalidValueError
from paramatch.service.methods import method_named
from paramatch.service.parameters import Flat, Parameters


@dataclass(frozen=True)
class Options:
    depth: int = 2
    """How far to look."""
    mode: bool | Literal["safe"] = True
    terms: tuple[Term, ...] = ()


def search(call, text: str, options: Annotated[Options, Flat]): ...


def test_a_records_fields_are_parameters():
    parameters = Parameters("search", search)
    given = {"text": "a", "mode": "safe", "terms": [{"source": "b", "target": "c"}]}
    assert parameters.arguments(given)["options"] == Options(2, "safe", (Term("b", "c"),))
    depth = parameters.model.model_json_schema()["properties"]["depth"]
    assert (depth["default"], depth["description"]) == (2, "How far to look.")
    for bad, name in [({"mode": "x"}, "mode"), ({"terms": [{"source": "b"}]}, "terms[0].target")]:
        with pytest.raises(InvalidValueError) as refusal:
            parameters.arguments({"text": "a", **bad})
        assert refusal.value.name == name


def test_a_records_fields_are_flags():
    parser = argparse.ArgumentParser()
    parser.add_argument("text")
    add_flags(parser, Options, {})
    assert "how far to look (default: 2)" in parser.format_help()
    for line, expected in [
        ("--mode a", {"mode": True}),
        ("--mode=safe --depth 3 a", {"mode": "safe", "depth": 3}),
        ("a --no-mode", {"mode": False}),
    ]:
        assert given_flags(parser.parse_args(line.split()), Options) == expected


def test_match_takes_every_option_with_its_default():
    parameters = method_named("match").parameters
    assert {field.name for field in fields(MatchOptions)} < parameters.model.model_fields.keys()
    assert parameters.arguments({"memories": ["m"], "text": "a"})["options"] == MatchOptions()
